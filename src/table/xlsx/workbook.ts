// One sheet of an .xlsx workbook as a table. A line number is a row number.
import { unzipSync } from "fflate";
import { cellRef, readXlsx, streamXlsxRows, type Workbook } from "hucre/xlsx";
import { formatCount, formatList, quoteText } from "../../format/text.ts";
import { InputError, NoDataError } from "../error.ts";
import type { ReadOptions } from "../options.ts";
import { isRecord } from "../schema/sample.ts";
import type { Table } from "../types.ts";
import { openSheet } from "./sheet.ts";

interface SheetEntry {
  readonly name: string;
  readonly isHidden: boolean;
}

/** In bytes. Enough for a full sheet of a million rows and several columns. */
const MAX_COMPRESSED_SIZE = 50e6;
const MAX_UNCOMPRESSED_SIZE = 300e6;
/** The library's limit. */
const MAX_CELL_COUNT = 20e6;

export async function openWorkbook(chunks: AsyncIterable<Uint8Array>, options: ReadOptions): Promise<Table> {
  const bytes = await concatBytes(chunks);
  const entries = await listSheets(bytes).catch(throwAsInputError);
  const sheets = entries.map(({ name }) => name);
  try {
    const table = await (options.sheet === undefined
      ? openDefaultSheet(bytes, entries, options)
      : openNamedSheet(bytes, findSheet(sheets, options.sheet), options));
    return { ...table, sheets };
  } catch (error) {
    if (error instanceof InputError) error.sheets = sheets;
    throw error;
  }
}

async function concatBytes(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const parts: BlobPart[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_COMPRESSED_SIZE) throw createSizeError(`is larger than ${MAX_COMPRESSED_SIZE / 1e6} MB`);
    parts.push(chunk as BlobPart);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** Both libraries list entries through a filter, which here selects none. */
async function listSheets(bytes: Uint8Array): Promise<SheetEntry[]> {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  if (size > MAX_UNCOMPRESSED_SIZE)
    throw createSizeError(`decompresses to more than ${MAX_UNCOMPRESSED_SIZE / 1e6} MB`);
  const entries: SheetEntry[] = [];
  await readXlsx(bytes, {
    sheets({ name, hidden, veryHidden }) {
      entries.push({ name, isHidden: Boolean(hidden || veryHidden) });
      return false;
    },
  });
  return entries;
}

function findSheet(sheets: readonly string[], requested: string): string {
  const name =
    sheets.find((sheet) => sheet.toLowerCase() === requested.toLowerCase()) ?? sheets[Number(requested) - 1];
  if (name !== undefined) return name;
  throw new InputError(
    `There is no sheet ${quoteText(requested)}. The sheets are ${formatList(sheets.map(quoteText))}.`,
    "sheet",
  );
}

/** The first sheet with a table of values, visible sheets before hidden ones. Otherwise the first with any rows. */
async function openDefaultSheet(
  bytes: Uint8Array,
  entries: readonly SheetEntry[],
  options: ReadOptions,
): Promise<Table> {
  let fallback: Table | undefined;
  let firstError: InputError | undefined;
  for (const { name } of entries.toSorted((p, q) => Number(p.isHidden) - Number(q.isHidden))) {
    try {
      const table = await openNamedSheet(bytes, name, options);
      if (table.schema.sampleRows.filter(isRecord).length >= 2) return table;
      fallback ??= table;
    } catch (error) {
      // Only a sheet with no data is passed over: another sheet must not replace one that failed.
      if (!(error instanceof NoDataError)) throw error;
      firstError ??= error;
    }
  }
  if (fallback) return fallback;
  throw firstError ?? new InputError("The workbook has no sheets.");
}

async function openNamedSheet(bytes: Uint8Array, name: string, options: ReadOptions): Promise<Table> {
  const { sheets, dateSystem } = await readSheet(bytes, name).catch((error: Error) => {
    if (!error.message.includes("missing worksheet file")) return throwAsInputError(error);
    throw new NoDataError(`The sheet ${quoteText(name)} is a chart, and has no cells.`, "sheet");
  });
  return openSheet(sheets[0], dateSystem === "1904", options);
}

async function readSheet(bytes: Uint8Array, name: string): Promise<Workbook> {
  const options = { sheets: [name], readStyles: true };
  try {
    return await readXlsx(bytes, options);
  } catch (error) {
    // The library counts cells that have a style and no value in the extent of a sheet.
    if (!(error instanceof Error && error.message.includes(`over the ${MAX_CELL_COUNT} limit`))) throw error;
    return readXlsx(bytes, { ...options, range: await findValueRange(bytes, name) });
  }
}

async function findValueRange(bytes: Uint8Array, sheet: string): Promise<string> {
  let [lastRow, lastColumn] = [0, 0];
  for await (const { index, values } of streamXlsxRows(bytes, { sheet })) {
    const column = values.findLastIndex((value) => value !== null);
    if (column >= 0) [lastRow, lastColumn] = [index, Math.max(lastColumn, column)];
  }
  if ((lastRow + 1) * (lastColumn + 1) > MAX_CELL_COUNT)
    throw createSizeError(`spans more than ${formatCount(MAX_CELL_COUNT)} cells`);
  return `A1:${cellRef(lastRow, lastColumn)}`;
}

function throwAsInputError(error: unknown): never {
  if (error instanceof InputError) throw error;
  throw new InputError("This is not an .xlsx workbook, or it is damaged. Save it again, as .xlsx or CSV.");
}

function createSizeError(predicate: string): InputError {
  return new InputError(`The workbook ${predicate}. Save the sheet as CSV, which may be of any size.`);
}
