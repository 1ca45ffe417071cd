// A job's options as the library takes them.
import type { Method, OptionTarget } from "../core/options/descriptor.ts";
import { excludesOutliers } from "../core/options/robust-options.ts";
import type { XValue } from "../core/options/text-option.ts";
import type { AnalyzeOptions } from "../inference/report.ts";
import { parseTimeArgument } from "../table/values/time-argument.ts";
import { DAY_SECONDS } from "../table/values/time-parser.ts";
import { acceptsOption, type Job, type PerPoint, type PerPointName } from "./job.ts";
import { FORWARDED_OPTIONS, getJobOption, type JobOptionName } from "./options.ts";
import { convertCoordinate, type ResolvedJob } from "./points.ts";

/** The options that `target` accepts, in the units of the fitted points. */
export function getLibraryOptions(job: Job, target: OptionTarget, columns: PerPoint = {}): object {
  const entries = (Object.keys(FORWARDED_OPTIONS) as JobOptionName[])
    .filter((name) => job[name] !== undefined && acceptsOption(target, name))
    .filter((name) => name !== "threshold" || isThresholdRead(job, target))
    .map((name) => [name, columns[name as PerPointName] ?? convertValue(job, name)])
    .filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries);
}

export function getAnalyzeOptions(job: Job, method: Method, columns?: PerPoint): AnalyzeOptions {
  return { method, ...getLibraryOptions(job, method, columns) };
}

/** Beside the robust method, the others ignore `threshold` unless they exclude outliers too. */
function isThresholdRead(job: Job, target: OptionTarget): boolean {
  return excludesOutliers(job, target) || !job.method?.includes("robust");
}

function convertValue(job: Job, name: JobOptionName): unknown {
  const value: unknown = job[name];
  const { type, choices = [] } = getJobOption(name);
  switch (type) {
    case "column":
    case "column-or-number":
      // A column's name or a percentage means nothing to the library, which gets the values instead.
      return typeof value === "number" || choices.includes(value as string) ? value : undefined;
    case "x-values":
      return (value as XValue[]).map((x) => convertXValue(job, x));
    case "y-readings":
      return (value as number[][]).map((replicates) => replicates.map((y) => convertCoordinate(job, "y", y)));
    case "point": {
      const [x, y] = value as [XValue, number];
      return [convertXValue(job, x), convertCoordinate(job, "y", y)];
    }
    default:
      return value;
  }
}

function convertXValue(job: ResolvedJob, x: XValue): number {
  if (typeof x === "number") return convertCoordinate(job, "x", x);
  const value = parseTimeArgument(x);
  // 00:02 is after a first row at 23:58.
  const isNextDay = job.firstClockTime !== undefined && job.firstClockTime - value > DAY_SECONDS / 2;
  return convertCoordinate(job, "x", isNextDay ? value + DAY_SECONDS : value);
}
