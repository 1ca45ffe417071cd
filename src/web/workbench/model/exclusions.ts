// The field of excluded rows, as a set of lines.
import type { Job } from "../../../job/job.ts";
import { formatLineRange, type LineRange, toLineRange } from "../../../table/line-range.ts";
import { type Fields, parseFields } from "./fields.ts";

/** Undefined if the field's text is invalid. */
export function parseExclusions(fields: Fields): LineRange[] | undefined {
  const { values, problems } = parseFields(fields, ["exclude"]);
  const { exclude = [] }: Pick<Job, "exclude"> = values;
  return problems.length > 0 ? undefined : exclude.map(toLineRange);
}

export function containsLine(ranges: readonly LineRange[], line: number): boolean {
  return ranges.some(([first, last]) => first <= line && line <= last);
}

export function removeLine(ranges: readonly LineRange[], line: number): LineRange[] {
  return ranges
    .flatMap(([first, last]): LineRange[] => [
      [first, Math.min(last, line - 1)],
      [Math.max(first, line + 1), last],
    ])
    .filter(([first, last]) => first <= last);
}

/** Sorts the ranges, and merges those that overlap or are adjacent. */
export function formatExclusions(ranges: readonly LineRange[]): string {
  const merged: [first: number, last: number][] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged.map(formatLineRange).join(", ");
}
