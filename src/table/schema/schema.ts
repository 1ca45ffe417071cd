// How one block of a source is read. A schema is plain data, so it can be sent to a worker.
import { startsComment } from "../cell.ts";
import { InputError, NoDataError } from "../error.ts";
import { formatLineRange, type LineRange } from "../line-range.ts";
import type { ReadOptions } from "../options.ts";
import type { Span } from "../text/alignment.ts";
import { isTimeKind } from "../time.ts";
import { type Block, getEndLine, getFirstLine } from "./block.ts";
import { type Column, describeColumns, inferFormat } from "./columns.ts";
import { createLabelProfile, type LabelProfile } from "./labels.ts";
import type { SampleRow } from "./sample.ts";
import type { Shape } from "./shape.ts";

export type { Column };

export interface Schema {
  readonly columns: readonly Column[];
  /** Absent unless the source is text. */
  readonly delimiter?: string;
  /** Present for fixed-width text. */
  readonly columnSpans?: readonly Span[];
  readonly shape: Shape;
  /** The first line of the header, or else of the data. */
  readonly firstLine: number;
  readonly headerLine?: number;
  /** The cells of each row of the header, which may be repeated among the data. */
  readonly headerRows: readonly (readonly string[])[];
  readonly dataLine: number;
  /** Infinity if the block may continue past the sample. */
  readonly lastLine: number;
  /** The lines of the sample that are neither the row of names, data, comments nor blank. */
  readonly ignoredLines: readonly number[];
  readonly sampleRows: readonly SampleRow[];
  /** By column index, for the first few columns that could label a row. */
  readonly labelProfiles: ReadonlyMap<number, LabelProfile>;
  /** True for Parquet, which has no comments, blank rows, summary rows or footer. */
  readonly isRecordSet?: boolean;
  /** The block lies inside the previous one, and is read only if its columns are named. */
  readonly isNested?: boolean;
}

interface SampleDescription {
  readonly rows: readonly SampleRow[];
  readonly delimiter?: string;
  /** Whether the sample reaches the end of the source. */
  readonly isComplete: boolean;
}

/** Labels are on the left, and checking more columns would slow down wide tables. */
const MAX_LABEL_COLUMN_COUNT = 3;

/** The schemas of the blocks within `options.rows`, and the one with the most rows. */
export function createSchemas(
  allBlocks: readonly Block[],
  sample: SampleDescription,
  options: ReadOptions,
): { blocks: Schema[]; schema: Schema } {
  const { header, rows: range } = options;
  if (header && !sample.rows.some(({ line }) => line === header))
    throw new NoDataError(`Line ${header} has no column names.`, "header");
  const selected = range ? clipBlocks(allBlocks, range) : allBlocks;
  if (selected.length === 0) {
    if (range) throw new NoDataError(`There are no rows of data in lines ${formatLineRange(range)}.`, "rows");
    throw new NoDataError("There are no rows of data.");
  }
  const lastDataLine = Math.max(...allBlocks.map(({ rows }) => rows[rows.length - 1].line));
  const blocks = selected.map((block) => {
    const lastLine = block.rows[block.rows.length - 1].line;
    return createSchema(block, sample, options, !sample.isComplete && lastLine === lastDataLine);
  });
  const schema = blocks.reduce((largest, block) =>
    block.sampleRows.length > largest.sampleRows.length ? block : largest,
  );
  const { isFirstRowAmbiguous, rows } = selected[blocks.indexOf(schema)];
  if (isFirstRowAmbiguous && !range) {
    const { line } = rows[0];
    throw new InputError(
      `Line ${line} could be a header or a row of data. Give the header line: ${line}, or 0 for none.`,
      "header",
      line,
    );
  }
  return { blocks, schema };
}

/** The schema of a source that declares its columns' names and types. `rows` are its first rows. */
export function createRecordSetSchema(
  declared: readonly Pick<Column, "name" | "kind">[],
  rows: readonly SampleRow[],
): Schema {
  // Text may hold numbers or dates, and integers may be packed dates.
  const columns = declared.map(({ name, kind }, i): Column => {
    const format = inferFormat(rows, i, name);
    const isDeclaredKind = format.kind === "empty" || isTimeKind(kind);
    return {
      name,
      isNamed: !name.startsWith("__index_level_"),
      ...format,
      kind: isDeclaredKind ? kind : format.kind,
    };
  });
  return {
    columns,
    shape: { cellCount: columns.length, valueIndices: [], isWhitespaceDelimited: false },
    firstLine: 1,
    headerLine: 1,
    headerRows: [],
    dataLine: rows[0].line,
    lastLine: Infinity,
    ignoredLines: [],
    sampleRows: rows,
    labelProfiles: new Map(),
    isRecordSet: true,
  };
}

function clipBlocks(blocks: readonly Block[], [first, last]: LineRange): Block[] {
  const clipped = blocks
    .map((block) => ({ ...block, rows: block.rows.filter(({ line }) => line >= first && line <= last) }))
    .filter(({ rows }) => rows.length > 0);
  // A range that starts in a nested block selects it instead of the enclosing one.
  const nested = clipped.findLast((block) => block.isNested && getFirstLine(block) <= first);
  return nested ? [{ ...nested, isNested: false }] : clipped;
}

function createSchema(
  block: Block,
  sample: SampleDescription,
  { rows: range }: ReadOptions,
  isOpenEnded: boolean,
): Schema {
  const { header, rows, shape, columnSpans, isNested } = block;
  const [firstRequested, lastRequested] = range ?? [1, Infinity];
  const lastRow = rows[rows.length - 1];
  const above = sample.rows.findLast(({ line, cells }) => line < rows[0].line && !startsComment(cells[0]));
  // Starting directly below the header includes any row whose quotes could not be parsed, so that it is reported.
  const headerEnd = Math.max(header?.stack.at(-1)?.row.line ?? Infinity, above ? getEndLine(above) : 0);
  const dataLine = Math.max(firstRequested, Math.min(headerEnd + 1, rows[0].line));
  const lastLine = isOpenEnded ? lastRequested : getEndLine(lastRow);
  const isIgnored = ({ line, cells }: SampleRow): boolean =>
    (line < dataLine || line > lastLine) && line !== header?.row.line && !startsComment(cells[0]);
  const columns = describeColumns(block);
  const labelIndices = [...columns.keys()].filter(
    (i) => i === 0 || rows.some(({ kinds }) => kinds[i] === "text"),
  );
  return {
    columns,
    delimiter: sample.delimiter,
    columnSpans: columnSpans?.length === columns.length ? columnSpans : undefined,
    shape,
    firstLine: getFirstLine(block),
    headerLine: header?.row.line,
    headerRows: header?.stack.map(({ row }) => row.cells) ?? [],
    dataLine,
    lastLine,
    ignoredLines: range ? [] : sample.rows.filter(isIgnored).map(({ line }) => line),
    sampleRows: rows,
    labelProfiles: new Map(
      labelIndices.slice(0, MAX_LABEL_COLUMN_COUNT).map((i) => [i, createLabelProfile(rows, i)]),
    ),
    isNested,
  };
}
