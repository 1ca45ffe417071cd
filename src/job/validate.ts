// Checks a job before its table is read.
import { FitError } from "../core/error.ts";
import { isWeightRule } from "../core/input/resolve.ts";
import { LIBRARY_OPTIONS } from "../core/options/library-options.ts";
import { validateOutlierOptions } from "../core/options/robust-options.ts";
import type { XValue } from "../core/options/text-option.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import { quoteText } from "../format/text.ts";
import type { TimeKind } from "../table/time.ts";
import { acceptsOption, getMethodsAccepting, getTargets, isOptionUsed, type Job } from "./job.ts";
import { getLibraryOptions } from "./library-options.ts";
import { JOB_OPTIONS, type JobOptionName } from "./options.ts";
import type { ResolvedJob } from "./points.ts";
import { UsageError } from "./usage-error.ts";

/** Throws a `UsageError` for a job that could not succeed on any table, or has an option that nothing would read. */
export function validateJob(job: Job): void {
  for (const name of Object.keys(JOB_OPTIONS) as JobOptionName[]) {
    if (job[name] === undefined || isOptionUsed(job, name)) continue;
    const accepting = getMethodsAccepting(name).join(", ") || "lines";
    const ignoring = job.kind === "fit" ? getTargets(job).join(" and ") : `the ${job.kind} job`;
    throw new UsageError(`This option would be ignored by ${ignoring}. It is for ${accepting}.`, name);
  }
  if (typeof job.rho === "object")
    throw new UsageError("A correlation is a number from -1 to 1, not a percentage.", "rho");
  if (job.compare && job.by === undefined)
    throw new UsageError("A comparison needs a column of groups.", "by");
  for (const target of getTargets(job)) {
    const options = getLibraryOptions(job, target);
    for (const [name, value] of Object.entries(options)) {
      if (job.log && Array.isArray(value) && !value.flat().every(Number.isFinite))
        throw new UsageError("A logarithm needs a value greater than 0.", name);
    }
    try {
      validateOptions(options, target, LIBRARY_OPTIONS);
      validateOutlierOptions(options, target);
    } catch (error) {
      throw error instanceof FitError ? new UsageError(error.message, error.option) : error;
    }
  }
}

/** The checks that depend on the table: the kind of x, and whether a column has the name of a weight rule. */
export function validateResolvedJob(job: ResolvedJob): void {
  const other = getTargets(job).find((target) => target !== "vertical" && acceptsOption(target, "weights"));
  if (other && isWeightRule(job.weights))
    throw new UsageError(`The weights ${job.weights} are for vertical, not ${other}.`, "weights");
  for (const x of job.at ?? []) validateXValue(x, job.xTime?.kind, "at");
  if (job.through) validateXValue(job.through[0], job.xTime?.kind, "through");
}

function validateXValue(x: XValue, kind: TimeKind | undefined, name: JobOptionName): void {
  if (typeof x === "number") {
    // A number counts days since 1970, but one of this size is meant as a year.
    if (kind === "date" && x >= 1800 && x <= 2200)
      throw new UsageError(`x holds dates: write ${x} as a date, such as ${Math.floor(x)}-01-01.`, name);
    return;
  }
  const isDate = /^\d{4}-/.test(x);
  if (isDate ? kind === "date" : kind === "clock" || kind === "duration") return;
  throw new UsageError(
    `${quoteText(x)} is a ${isDate ? "date" : "time"}, but x holds ${kind === undefined ? "numbers" : isDate ? "times" : "dates"}.`,
    name,
  );
}
