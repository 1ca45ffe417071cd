// The result of a job.

import type { FitErrorCode } from "../core/error.ts";
import type { Method } from "../core/options/descriptor.ts";
import type { Comparison, Report } from "../inference/report.ts";
import type { FoundLines } from "../robust/find-lines.ts";
import type { TableDescription } from "./description.ts";
import type { JobPoints } from "./points.ts";

export interface Failure {
  readonly method: Method | "lines" | "plane";
  readonly fails: FitErrorCode;
  readonly message: string;
}

export interface GroupOutcome {
  /** Absent without `by`. */
  readonly name?: string;
  /** The group's value in each of `byColumns`. */
  readonly keys?: readonly string[];
  /** Absent if they were streamed. `getAnalyzeOptions(job, method, points)` gives what `analyze` got with them. */
  readonly points?: JobPoints;
  /** One for each method of the job. A search for lines has none here, unless it failed. */
  readonly fits: readonly (Report | Failure)[];
  /** With the robust method: the vertical fit of its inliers. */
  readonly inlierFit?: Report;
  readonly found?: FoundLines;
}

/** Its groups may be fitted as they are iterated, and then can be iterated only once. */
export interface OutcomeStream extends TableDescription {
  readonly groups: Iterable<GroupOutcome>;
  /** With `job.compare`: one for each method. */
  readonly comparisons?: readonly Comparison[];
}

export interface Outcome extends OutcomeStream {
  readonly groups: readonly GroupOutcome[];
}

export function collectOutcome(stream: OutcomeStream): Outcome {
  return { ...stream, groups: [...stream.groups] };
}

export function isFailure(fit: Report | Failure): fit is Failure {
  return "fails" in fit;
}

export function hasLine({ groups }: Outcome): boolean {
  return groups.some(hasGroupLine);
}

export function hasGroupLine({ fits, found }: GroupOutcome): boolean {
  return Boolean(found?.lines.length) || !fits.every(isFailure);
}
