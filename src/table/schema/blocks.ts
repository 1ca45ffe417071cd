// Splits a sample into blocks of rows with one shape. Each block grows from the longest remaining run of such rows.
import { startsComment } from "../cell.ts";
import { findColumnSpans } from "../text/alignment.ts";
import { isWhitespace } from "../text/split.ts";
import { type Block, getFirstLine } from "./block.ts";
import {
  classifyFirstRow,
  createHeader,
  fitsAsHeader,
  type HeaderContext,
  isUnitRow,
  splitNames,
} from "./header.ts";
import {
  collectHeaderRows,
  collectUnitRows,
  dropPreamble,
  findCommentHeader,
  MAX_HEADER_ROW_COUNT,
} from "./header-rows.ts";
import { mergeBlocks } from "./merge-blocks.ts";
import { isRecord, isResult, isValue, type SampleRow } from "./sample.ts";
import { getShape, isDataRow, matchesShape } from "./shape.ts";

interface Sample {
  readonly comments: readonly SampleRow[];
  readonly delimiter: string | undefined;
  readonly isSeed: (row: SampleRow) => boolean;
}

/** `headerLine` is the line that the user gave for the header, or 0 for none. */
export function findBlocks(allRows: readonly SampleRow[], delimiter?: string, headerLine?: number): Block[] {
  const isComment = createCommentTest(allRows);
  const rows = allRows.filter((row) => !isComment(row) && row.line > (headerLine ?? 0));
  const seedTests = [isRecord, ({ kinds }: SampleRow) => kinds.some(isValue)];
  const isSeed = seedTests.find((test) => rows.some(test));
  if (!isSeed) return createTextBlock(rows, allRows, delimiter, headerLine);
  const blocks = mergeBlocks(
    splitRegion(rows, 0, { comments: allRows.filter(isComment), delimiter, isSeed }),
    rows,
  );
  if (headerLine === undefined) return blocks;
  if (headerLine === 0) return blocks.map((block) => removeHeader(block));
  const headerRow = allRows.find(({ line }) => line === headerLine);
  return headerRow ? [applyHeader(headerRow, blocks[0], rows, delimiter)] : [];
}

/** A row that starts with # is data if it has the shape of the other rows, as with the labels #1 and #2. */
function createCommentTest(rows: readonly SampleRow[]): (row: SampleRow) => boolean {
  const getKey = (row: SampleRow): string => `${row.cells.length} ${getShape(row, false).valueIndices}`;
  if (!rows.some((row) => startsComment(row.cells[0]) && isRecord(row)))
    return (row) => startsComment(row.cells[0]);
  const dataKeys = new Set(rows.filter((row) => isRecord(row) && !startsComment(row.cells[0])).map(getKey));
  const isLabelled = (row: SampleRow): boolean =>
    isRecord(row) && (dataKeys.size === 0 || (/^#[^\s#]/.test(row.cells[0]) && dataKeys.has(getKey(row))));
  return (row) => startsComment(row.cells[0]) && !isLabelled(row);
}

/** A table with no values, so that an error can list its columns. */
function createTextBlock(
  rows: readonly SampleRow[],
  allRows: readonly SampleRow[],
  delimiter: string | undefined,
  headerLine: number | undefined,
): Block[] {
  if (rows.length === 0) return [];
  const shape = { ...getShape(rows[rows.length >> 1], isWhitespace(delimiter)), valueIndices: [] };
  const row = allRows.find(({ line, cells }) =>
    headerLine === undefined ? cells.length === shape.cellCount : line === headerLine,
  );
  const dataRows = rows.filter(({ line }) => line > (row?.line ?? 0));
  const header = row && { row, names: row.cells, stack: [{ row, names: row.cells }] };
  return dataRows.length > 0 ? [{ shape, header, rows: dataRows }] : [];
}

/** The blocks among `rows`, which all lie below `previousLine`. */
function splitRegion(rows: readonly SampleRow[], previousLine: number, sample: Sample): Block[] {
  const [start, end] = findLongestRun(rows, sample);
  if (start === end) return [];
  const context = createContext(rows.slice(start, end), sample.delimiter);
  const comments = sample.comments.filter(({ line }) => line > previousLine);
  const last = findLastRow(rows, end - 1, context, sample);
  const block = growUpward(rows.slice(0, last + 1), start, context, comments);
  const rowsAbove = rows.filter(({ line }) => line < getFirstLine(block));
  return [
    ...splitRegion(rowsAbove, previousLine, sample),
    block,
    ...splitRegion(rows.slice(last + 1), rows[last].line, sample),
  ];
}

/** Of two runs of one length, the later: settings precede data. */
function findLongestRun(rows: readonly SampleRow[], { isSeed }: Sample): [start: number, end: number] {
  const haveSameShape = (p: SampleRow, q: SampleRow): boolean =>
    p.kinds.length === q.kinds.length && p.kinds.every((kind, i) => isResult(kind) === isResult(q.kinds[i]));
  let longest: [number, number] = [0, 0];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    if (!isSeed(rows[start])) continue;
    while (end < rows.length && haveSameShape(rows[start], rows[end])) end++;
    if (end - start >= longest[1] - longest[0]) longest = [start, end];
  }
  return longest;
}

function createContext(seedRows: readonly SampleRow[], delimiter: string | undefined): HeaderContext {
  const shape = getShape(seedRows[0], isWhitespace(delimiter));
  const texts = seedRows.flatMap(({ text }) => text ?? []);
  const firstNumber = Number(seedRows[0].cells[0]);
  const isRowName = ({ cells, kinds }: SampleRow, i: number): boolean =>
    kinds[0] === "text" || (cells[0] === String(firstNumber + i) && firstNumber <= seedRows[0].line);
  return {
    shape,
    seedRows,
    columnSpans: delimiter === " " ? findColumnSpans(texts, shape.cellCount) : undefined,
    // After a comma, a missing name would more likely be caused by a decimal comma.
    hasRowNames: /^\s/.test(delimiter ?? "") && seedRows.every(isRowName),
  };
}

/** The index of the last row of data before the footer or the next header. */
function findLastRow(
  rows: readonly SampleRow[],
  seedEnd: number,
  { shape }: HeaderContext,
  sample: Sample,
): number {
  let last = seedEnd;
  for (let i = seedEnd + 1; i < rows.length; i++) {
    const row = rows[i];
    if (!row.kinds.some(isValue) && startsBlock(rows, i, sample)) break;
    const followsData = last === i - 1;
    if (matchesShape(row, shape)) last = i;
    else if (followsData && isDataRow(row, shape, row.line <= rows[last].line + 1)) last = i;
  }
  return last;
}

function startsBlock(rows: readonly SampleRow[], index: number, sample: Sample): boolean {
  const seed = rows.slice(index + 1, index + 1 + MAX_HEADER_ROW_COUNT).find(sample.isSeed);
  if (!seed) return false;
  const context = createContext([seed], sample.delimiter);
  return fitsAsHeader(splitNames(rows[index], context), context);
}

/** The block that ends with the last of `rows`. */
function growUpward(
  rows: readonly SampleRow[],
  seedStart: number,
  context: HeaderContext,
  comments: readonly SampleRow[],
): Block {
  const { shape, columnSpans } = context;
  let first = seedStart;
  for (let i = seedStart - 1; i >= 0; i--) {
    const row = rows[i];
    const isContiguous = rows[i + 1].line <= row.line + 1;
    if (fitsAsHeader(splitNames(row, context), context)) {
      const stack = collectHeaderRows(rows, i, first, context);
      return {
        shape,
        columnSpans,
        header: createHeader(stack, context),
        rows: dropPreamble(rows, stack, context),
      };
    }
    if (matchesShape(row, shape) || (first === i + 1 && isDataRow(row, shape, isContiguous))) first = i;
    else if (row.kinds.some(isValue)) break;
  }
  const dataRows = rows.slice(first);
  const stack = findCommentHeader(comments, rows[first - 1]?.line ?? 0, dataRows[0].line, context);
  if (stack.length > 0) return { shape, columnSpans, header: createHeader(stack, context), rows: dataRows };
  // With no header above them, rows with no result are a title.
  const results = dataRows.slice(dataRows.findIndex(({ kinds }) => kinds.some(isResult)));
  const firstRowKind = classifyFirstRow(results, shape);
  if (firstRowKind !== "header")
    return { shape, columnSpans, rows: results, isFirstRowAmbiguous: firstRowKind === "ambiguous" };
  const header = createHeader([splitNames(results[0], context)], context);
  return { shape, columnSpans, header, rows: results.slice(1) };
}

/** A first row that has results is then data. */
function removeHeader({ header, rows, ...block }: Block): Block {
  const isData = header?.row.kinds.some(isResult) && !startsComment(header.row.cells[0]);
  return { ...block, rows: header && isData ? [header.row, ...rows] : rows, isFirstRowAmbiguous: false };
}

/** The first block below the row that the user named, with that row as its header. */
function applyHeader(
  headerRow: SampleRow,
  block: Block,
  rows: readonly SampleRow[],
  delimiter: string | undefined,
): Block {
  const seedRows = block.rows.filter((row) => matchesShape(row, block.shape));
  const context = createContext(seedRows.length > 0 ? seedRows : block.rows, delimiter);
  const nameRow = splitNames(headerRow, context);
  const qualifiers = block.header?.stack.filter(
    ({ row }) => row.line > headerRow.line && !row.kinds.some(isResult),
  );
  const stack = [nameRow, ...(qualifiers?.length ? qualifiers : collectUnitRows(rows, context))];
  const units = stack.slice(1).find(({ names }) => isUnitRow(names))?.names;
  const lastLine = block.rows[block.rows.length - 1].line;
  const dataRows = dropPreamble(
    rows.filter(({ line }) => line <= lastLine),
    stack,
    context,
  );
  return { ...block, header: { ...nameRow, units, stack }, rows: dataRows, isFirstRowAmbiguous: false };
}
