// Recognises the rows that name the columns of a block and give their units.
import { PHRASE, type Span, splitBySpans } from "../text/alignment.ts";
import { getLabelPattern } from "./labels.ts";
import { classifyText, isNoResultWord, isResult, isValue, type SampleRow } from "./sample.ts";
import { isMistypedNumber, type Shape } from "./shape.ts";

/** A row as one name for each column. */
export interface NameRow {
  readonly row: SampleRow;
  readonly names: readonly string[];
  /** True if the row was not split at the table's delimiter. */
  readonly isResplit?: boolean;
}

export interface Header extends NameRow {
  readonly units?: readonly string[];
  /** Every row of a header that has several, from the top. */
  readonly stack: readonly NameRow[];
}

/** What a header must fit. */
export interface HeaderContext {
  readonly shape: Shape;
  /** Consecutive rows of the block, all of that shape. */
  readonly seedRows: readonly SampleRow[];
  readonly columnSpans?: readonly Span[];
  /** Whether the first column may hold R's row names, which have no cell in the header. */
  readonly hasRowNames: boolean;
}

const COMMENT_PREFIX = /^(?:#+\s*|(?:%+|!|\/\/|;)\s+)(?=.)/;
const COMMENT_MARKER = /^(?:[#%!;]+|\/\/|~A\w*|.+:)$/;
const BRACKETED = /^[([].*[)\]]$/;
const RULE = /^[-=:+_]+$/;
const SI_SYMBOL = /^(?:[fpnuµμmcdhkMG]?(?:[mgslLAVWJNKSTFCΩ]|Hz|Pa|mol|eV|bar|rad|Wh|M|U|a)\^?[23²³]?|1)$/;
const UNIT_WORD =
  /^(?:units?|[hdt]|hrs?|min|secs?|yrs?|mo|deg ?[CFT]?|pp[mbt]|psi|rpm|px|in|ft|lbs?|oz|mi|mph|dB|mmHg|IU|a\.?u\.?|USD|EUR|GBP|pcs|abs|ratio|percent|UTC|TS|RN|degrees?_\w+|(?:h+:)?m+:s+|h+:mm|(?:count|second|minute|hour|day|week|month|year|degree|volt|(?:kilo|centi|milli)?(?:gram|meter|metre))s)$/i;
const COMPOUND_UNIT = /^[^/]{0,5}[/%‰°$€£][^/]{0,5}$/;
/** The column formats below the names in a USGS RDB file. */
const RDB_FORMAT = /^\d+[sdn]$/;

/** The row's cells as names, without a comment prefix, with "x (mm)" joined and a cell for R's row names. */
export function splitNames(row: SampleRow, context: HeaderContext): NameRow {
  const { cellCount, isWhitespaceDelimited } = context.shape;
  let names = [row.cells[0].replace(COMMENT_PREFIX, ""), ...row.cells.slice(1)];
  if (isWhitespaceDelimited) {
    const aligned = splitAlignedNames(row, context);
    if (aligned?.[0] === "" && row.cells[0].startsWith("#")) return { row, names: aligned, isResplit: true };
    if (!names.every((name) => BRACKETED.test(name)))
      names = names
        .join("\t")
        .replace(/\t(?=[([])/g, " ")
        .split("\t");
    // A # that stands over a column of row numbers is that column's name.
    const isRowNumberName = names[0] === "#" && names.length === cellCount && context.hasRowNames;
    if (COMMENT_MARKER.test(names[0]) && !isRowNumberName && (names.length > cellCount || names[0] === "#"))
      names.shift();
    if (aligned && names.length !== cellCount) return { row, names: aligned, isResplit: true };
  } else if (names.length === 1 && cellCount > 1) {
    const words = [/\s{2,}|\t/, /\s+(?![([])/].map((gap) => names[0].split(gap));
    const fitting = words.find(
      ({ length }, i) => length === cellCount && (i === 0 || row.cells[0].startsWith("#")),
    );
    if (fitting) return { row, names: fitting, isResplit: true };
  }
  const lacksRowName = context.hasRowNames && cellCount > 2 && names.length === cellCount - 1;
  return { row, names: lacksRowName ? ["", ...names] : names };
}

function splitAlignedNames({ text }: SampleRow, { columnSpans }: HeaderContext): string[] | undefined {
  const line = text?.replace(/^\s*[#%!]+/, (prefix) => " ".repeat(prefix.length));
  const names = line && columnSpans && splitBySpans(line, columnSpans, PHRASE);
  return names && names.filter(Boolean).length >= 2 ? names : undefined;
}

/** Whether the row has a name, and no result, over the value columns. */
export function fitsAsHeader({ names }: NameRow, { shape, seedRows }: HeaderContext): boolean {
  const { cellCount, valueIndices, isWhitespaceDelimited } = shape;
  if (names.length < Math.min(2, cellCount) || (isWhitespaceDelimited && names.length !== cellCount))
    return false;
  const kinds = names.map(classifyText);
  // A word such as "error" is a name, unless every value column has one.
  const isName = (i: number): boolean => kinds[i] === "text" || isNoResultWord(names[i] ?? "");
  if (valueIndices.some((i) => isResult(kinds[i]) && !isName(i))) return false;
  if (valueIndices.length > 0 && !valueIndices.some((i) => kinds[i] === "text")) return false;
  const nameCount = valueIndices.filter((i) => isName(i) || (i === 0 && names[0] === "")).length;
  return nameCount >= Math.min(2, valueIndices.length) && !hasDataLabel(names, shape, seedRows[0]);
}

/** Whether a label is numbered like that of a row of data, as S1 is like S2. */
function hasDataLabel(names: readonly string[], { valueIndices }: Shape, { cells }: SampleRow): boolean {
  return names.some(
    (name, i) =>
      !valueIndices.includes(i) &&
      /\d/.test(name) &&
      getLabelPattern(name) === getLabelPattern(cells[i] ?? ""),
  );
}

export function isRule(cells: readonly string[]): boolean {
  return cells.every((cell) => cell === "" || RULE.test(cell));
}

export function isUnitRow(cells: readonly string[]): boolean {
  const isUnit = (cell: string): boolean =>
    [BRACKETED, RULE, SI_SYMBOL, UNIT_WORD, COMPOUND_UNIT].some((pattern) => pattern.test(cell)) &&
    !/^[^([]?\d/.test(cell);
  const kinds = cells.map(classifyText);
  const texts = cells.filter((_, i) => kinds[i] === "text");
  return !kinds.some(isValue) && 2 * texts.filter(isUnit).length > texts.length;
}

/** Chooses the row of names: the lowest of `stack`, unless it only qualifies the row above it. */
export function createHeader(stack: readonly NameRow[], { shape }: HeaderContext): Header {
  let index = stack.length - 1;
  for (; index > 0; index--) {
    const [upper, lower] = [stack[index - 1].names, stack[index].names];
    const filled = lower.filter(Boolean);
    const isQualifier =
      isUnitRow(lower) ||
      new Set(filled).size < filled.length ||
      filled.every((name) => RDB_FORMAT.test(name));
    const isIncomplete =
      shape.valueIndices.some((i) => !lower[i]) && shape.valueIndices.every((i) => upper[i]);
    const namesAxes = ["x", "y"].every((axis) => upper.some((name) => name.toLowerCase() === axis));
    if (!isQualifier && !isIncomplete && !namesAxes) break;
  }
  const units = stack.slice(index + 1).find(({ names }) => isUnitRow(names))?.names;
  return { ...stack[index], units, stack };
}

/**
 * Whether the first row of a block with no other header is one with numbers as names:
 * "dose,450", "country,2019,2020", or the ",0,1" that pandas writes.
 */
export function classifyFirstRow(
  rows: readonly SampleRow[],
  { valueIndices }: Shape,
): "header" | "data" | "ambiguous" {
  const [{ cells, kinds }, ...others] = rows;
  if (others.length === 0 || valueIndices.length === 0) return "data";
  const isName = (i: number): boolean => kinds[i] === "text" && !isMistypedNumber(cells[i]);
  if (valueIndices.some(isName) && valueIndices.every((i) => cells[i])) return "header";
  const isYear = (cell = ""): boolean => /^(19|20)\d\d$/.test(cell);
  const namedIndices = valueIndices.filter((i) => i > 0 || cells[0] !== "");
  if (namedIndices.length < 2) return "data";
  if (namedIndices.every((i) => isYear(cells[i]) && !isYear(others[0].cells[i]))) return "header";
  const isSequence = namedIndices.every((i, position) => cells[i] === String(position));
  if (isSequence && cells[0] === "") return "header";

  const isIntegerOverDecimals = (i: number): boolean =>
    /^\d+$/.test(cells[i] ?? "") &&
    2 * others.filter((row) => /[.,]/.test(row.cells[i] ?? "")).length > others.length;
  if (others.length < 3 || !namedIndices.every(isIntegerOverDecimals)) return "data";
  const farCount = namedIndices.filter((i) => isFarFromColumn(+cells[i], others, i)).length;
  if (farCount < (isSequence ? 1 : namedIndices.length)) return "data";
  return isSequence || cells[0] === "" || kinds.includes("text") ? "header" : "ambiguous";
}

function isFarFromColumn(value: number, rows: readonly SampleRow[], columnIndex: number): boolean {
  const values = rows
    .map(({ cells }) => Number(cells[columnIndex]?.replace(",", ".")))
    .filter(Number.isFinite);
  const [min, max] = [Math.min(...values), Math.max(...values)];
  return Math.max(min - value, value - max) > max - min;
}
