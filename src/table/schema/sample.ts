// The first rows of a source, with the kind of each cell. The schema is inferred from them.
import { type Cell, formatCell, isMissing } from "../cell.ts";
import type { LineRange } from "../line-range.ts";
import type { ReadOptions } from "../options.ts";
import { DateParser } from "../values/date-parser.ts";
import { NumberParser } from "../values/number-parser.ts";
import { parseTime } from "../values/time-parser.ts";

/** A `"measurement"` is a result that is not a plain number, such as <0.5, 12% or n.d. */
export type CellKind = "number" | "date" | "clock" | "duration" | "measurement" | "text" | "empty";

export interface SampleRow {
  readonly line: number;
  /** Trimmed text. */
  readonly cells: readonly string[];
  readonly sourceCells: readonly Cell[];
  readonly kinds: readonly CellKind[];
  /** The whole line, if the delimiter is whitespace. */
  readonly text?: string;
}

export const SAMPLE_LINE_COUNT = 1000;
/** How far above `rows` a header is searched for. */
const HEADER_SEARCH_LINE_COUNT = 100;

/** Spares most labels the parsers of dates and times. */
const MAY_BE_TIME = /^(?:-?\d|[^\d\s]{3}|[a-z]{2}\W).*\d\d|^\d{4}/i;
const CENSORED = /^[<>≤≥~]=? ?(?:[-+.\d]|[lmu]{0,2}(?:o[dq]|[dqr]l)$)/i;
const WITH_SYMBOL = /^[-+−]?(?:[$€£] ?\d[\d.,]*|\d[\d.,]*\s?[%‰$€£])$/;
const NO_RESULT =
  /^(?:n\.?d\.?|n\.?t\.?|bl[qd]|b[qd]l|lo[qd]|neg(?:ative)?|pending|missing|failed|error|ovrflw|over|[-+]?inf)$/i;

const numberParser = new NumberParser();
const dateParser = new DateParser();

/** The start of the source, and the lines around those that the options name. Ascending and disjoint. */
export function getSampleRanges({ rows, header = 0 }: ReadOptions): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of [0, header, rows?.[0] ?? 0].sort((p, q) => p - q)) {
    const first = Math.max(1, line - HEADER_SEARCH_LINE_COUNT);
    const overlapped = first <= (ranges.at(-1)?.[1] ?? 0) + 1 ? ranges.pop() : undefined;
    ranges.push([overlapped?.[0] ?? first, line + SAMPLE_LINE_COUNT]);
  }
  return ranges;
}

export function createSampleRow(sourceCells: readonly Cell[], line: number, text?: string): SampleRow {
  const cells = sourceCells.map(formatCell);
  const kinds = sourceCells.map((cell, i) => {
    if (typeof cell === "string") return classifyText(cells[i]);
    return typeof cell === "number" || cell.kind === "formula" ? "number" : cell.kind;
  });
  return { line, cells, sourceCells, kinds, text };
}

export function classifyText(text: string): CellKind {
  if (!Number.isNaN(numberParser.parse(text, 0))) return "number";
  if (isMissing(text)) return "empty";
  if (MAY_BE_TIME.test(text)) {
    if (!Number.isNaN(parseTime(text))) return "clock";
    if (!Number.isNaN(dateParser.parse(text, 0))) return "date";
  }
  return CENSORED.test(text) || WITH_SYMBOL.test(text) || NO_RESULT.test(text) ? "measurement" : "text";
}

/** Whether a cell of this kind can be fitted. */
export function isValue(kind: CellKind | undefined): boolean {
  return kind === "number" || kind === "date" || kind === "clock" || kind === "duration";
}

export function isResult(kind: CellKind | undefined): boolean {
  return kind === "measurement" || isValue(kind);
}

export function isNoResultWord(text: string): boolean {
  return NO_RESULT.test(text);
}

/** Whether a row has enough results to be a point. */
export function isRecord({ kinds }: SampleRow): boolean {
  return kinds.some(isValue) && kinds.findIndex(isResult) !== kinds.findLastIndex(isResult);
}
