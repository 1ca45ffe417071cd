// The axes of a job's columns.
import { getDifferenceFormat } from "../job/axis-values.ts";
import type { Outcome } from "../job/outcome.ts";
import type { Axis } from "./chart.ts";

export const LOG_SCALE_SUFFIX = " (log scale)";

/** The column's name and unit. The ticks show antilogarithms and dates, so it names neither transformation. */
export function getColumnTitle(outcome: Outcome, axis: "x" | "y"): string {
  const { label } = outcome[axis];
  return outcome.job.log?.includes(axis) ? label.replace(/^log10\((.*)\)$/s, "$1") : label;
}

export function createColumnAxis(outcome: Outcome, axis: "x" | "y"): Axis {
  const isLog = outcome.job.log?.includes(axis);
  const title = getColumnTitle(outcome, axis) + (isLog ? LOG_SCALE_SUFFIX : "");
  return { title, isLog, time: outcome[axis].time };
}

/** Whether x and y, as fitted, could be the same quantity in the same unit. */
export function areAxesComparable(outcome: Outcome): boolean {
  return getDifferenceFormat(outcome) !== undefined;
}
