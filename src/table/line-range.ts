// Ranges of line numbers, as options give them.
import { quoteText } from "../format/text.ts";
import { InputError } from "./error.ts";

/** Inclusive. `last` is Infinity for a range that runs to the end. */
export type LineRange = readonly [first: number, last: number];

export function toLineRange(lines: number | LineRange): LineRange {
  return typeof lines === "number" ? [lines, lines] : lines;
}

export function parseLineRange(text: string): LineRange {
  const [, first, dash, last] = /^(\d{1,15})(?: *([-–]) *(\d{1,15})?)?$/.exec(text) ?? [];
  const range = [+first, dash ? +(last ?? Infinity) : +first] as const;
  if (range[0] >= 1 && range[0] <= range[1]) return range;
  throw new InputError(`expected a line number or a range such as 5-9, got ${quoteText(text)}.`);
}

export function formatLineRange([first, last]: LineRange): string {
  return first === last ? String(first) : `${first}-${Number.isFinite(last) ? last : ""}`;
}
