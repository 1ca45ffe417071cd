// Finds the extent of a header that has several rows.
import { getEndLine } from "./block.ts";
import { fitsAsHeader, type HeaderContext, isRule, isUnitRow, type NameRow, splitNames } from "./header.ts";
import type { SampleRow } from "./sample.ts";
import { isDataRow } from "./shape.ts";

/** Names, symbols, units and a rule. */
export const MAX_HEADER_ROW_COUNT = 4;

/** The row at `index`, the rows of names directly above it, and the rows of units between it and the data. */
export function collectHeaderRows(
  rows: readonly SampleRow[],
  index: number,
  dataIndex: number,
  context: HeaderContext,
): NameRow[] {
  const stack = [splitNames(rows[index], context)];
  for (let i = index - 1; i >= 0 && stack.length < MAX_HEADER_ROW_COUNT; i--) {
    const upper = splitNames(rows[i], context);
    const lower = stack[0].row;
    const gap = lower.line - getEndLine(upper.row);
    const isSeparated = gap > Math.max(1, rows[i + 2].line - lower.line);
    const isSetting =
      upper.names[0].endsWith(":") || upper.names.filter(Boolean).length > stack[0].names.length;
    if (isSeparated || isSetting || !fitsAsHeader(upper, context)) break;
    stack.unshift(upper);
  }
  return [...stack, ...collectUnitRows(rows.slice(index + 1, Math.max(dataIndex, index + 2)), context)];
}

export function collectUnitRows(rows: readonly SampleRow[], context: HeaderContext): NameRow[] {
  const hasText = ({ kinds }: SampleRow): boolean =>
    context.shape.valueIndices.some((i) => kinds[i] === "text");
  const end = rows.findIndex((row) => !isRule(row.cells) && !(hasText(row) && isUnitRow(row.cells)));
  const unitRows = rows.slice(0, end < 0 ? rows.length : end).filter(({ cells }) => !isRule(cells));
  return unitRows.map((row) => splitNames(row, context));
}

/** The rows below a header, from the first that is not a rule or prose. */
export function dropPreamble(
  rows: readonly SampleRow[],
  stack: readonly NameRow[],
  { shape }: HeaderContext,
): SampleRow[] {
  const below = rows.filter(({ line }) => line > stack[stack.length - 1].row.line);
  const isData = (row: SampleRow): boolean =>
    !isRule(row.cells) &&
    (isDataRow(row, shape, true) || shape.valueIndices.every((i) => row.kinds[i] === "text"));
  return below.slice(Math.max(0, below.findIndex(isData)));
}

/** The consecutive comments that fit as names, at the end of those between two lines. */
export function findCommentHeader(
  comments: readonly SampleRow[],
  afterLine: number,
  beforeLine: number,
  context: HeaderContext,
): NameRow[] {
  const candidates = comments.filter(
    ({ line, cells }) => line > afterLine && line < beforeLine && /[\p{L}\d]/u.test(cells.join("")),
  );
  const stack: NameRow[] = [];
  for (const row of candidates.slice(-MAX_HEADER_ROW_COUNT).reverse()) {
    const nameRow = splitNames(row, context);
    const isDetached = stack.length > 0 && !isAdjacent(row, stack[0].row);
    if (isDetached || nameRow.names.length !== context.shape.cellCount || !fitsAsHeader(nameRow, context))
      break;
    stack.unshift(nameRow);
  }
  return stack;
}

function isAdjacent(upper: SampleRow, lower: SampleRow): boolean {
  return lower.line === getEndLine(upper) + 1;
}
