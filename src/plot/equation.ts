// The equation of a job's fit, in the terms of the job: logarithms, dates and clock times.
import { type EquationFit, type EquationOptions, formatEquationFrom } from "../format/equation.ts";
import type { Origin } from "../format/linear-relation.ts";
import type { TableDescription } from "../job/description.ts";
import type { FoundLine } from "../robust/find-lines.ts";
import { formatTime, type TimeScale, UNIT_SECONDS } from "../table/time.ts";
import type { Range } from "./range.ts";

type JobTerms = Pick<TableDescription, "job" | "x">;

/** A date is truncated by replacing its end with that of this one. */
const YEAR_START = "0000-01-01T00:00:00.000Z";
/** The lengths of the ends that follow the year, the month, the day, the hour, the minute and the second. */
const END_LENGTHS = [20, 17, 14, 11, 8, 5];

export function formatFitEquation(
  fit: EquationFit & Partial<Pick<FoundLine, "ends">>,
  { job, x: { time } }: JobTerms,
  options: Pick<EquationOptions, "uncertainty" | "solveFor"> = {},
): string {
  const [xName, yName] = ["x", "y"].map((axis) => (job.log?.includes(axis) ? `log₁₀ ${axis}` : axis));
  const domain: Range | undefined = fit.ends ? [fit.ends[0][0], fit.ends[1][0]] : fit.domain;
  const equationOptions = { ...options, xName, yName, domain };
  if (!time || time.kind === "duration" || job.log?.includes("x"))
    return formatEquationFrom(fit, equationOptions);
  if (fit.slope === Infinity) return `x = ${formatTime(fit.anchor.x, time)}`;
  const origin = chooseTimeOrigin(domain ?? [fit.centroid[0], fit.centroid[0]], time);
  return formatEquationFrom(fit, { ...equationOptions, solveFor: "y" }, origin);
}

/** "Slopes are per year", if x is a time. */
export function describeSlopeUnit({ job, x: { time } }: JobTerms): string | undefined {
  return time && !job.log?.includes("x") ? `Slopes are per ${time.unit}` : undefined;
}

/** The start of the year, month, day, hour, minute or second of the middle of `domain`: the first within it. */
function chooseTimeOrigin([low, high]: Range, { kind, unit }: TimeScale): Origin | undefined {
  const middle = new Date(1000 * UNIT_SECONDS[unit] * (low / 2 + high / 2)).toJSON();
  if (!middle) return undefined;
  const starts = END_LENGTHS.map(
    (length) => Date.parse(middle.slice(0, -length) + YEAR_START.slice(-length)) / 1000,
  );
  const seconds = starts.find((start) => start / UNIT_SECONDS[unit] >= low) ?? starts[starts.length - 1];
  return { value: seconds / UNIT_SECONDS[unit], term: `− ${formatTime(seconds, { kind, unit: "second" })}` };
}
