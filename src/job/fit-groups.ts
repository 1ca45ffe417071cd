// Fits each group of a job, from its points or its sums.
import { FitError } from "../core/error.ts";
import type { Method } from "../core/options/descriptor.ts";
import { type Analysis, analyzeInput, runAnalysis } from "../inference/analyze.ts";
import { compareAnalyses } from "../inference/comparison.ts";
import {
  type AnalysisCache,
  type AnalysisInput,
  type AnalysisSettings,
  resolveSettings,
} from "../inference/input.ts";
import type { AnalyzeOptions, Comparison, Report } from "../inference/report.ts";
import type { TableDescription } from "./description.ts";
import { getMethods, type Job } from "./job.ts";
import { getAnalyzeOptions, getLibraryOptions } from "./library-options.ts";
import { type Failure, type GroupOutcome, isFailure, type OutcomeStream } from "./outcome.ts";
import type { JobPoints } from "./points.ts";
import type { PointGroup } from "./read.ts";

export interface GroupInput extends Pick<GroupOutcome, "name" | "keys" | "points"> {
  /** May throw a `FitError`. */
  createInput(options: AnalyzeOptions, settings: AnalysisSettings, cache?: AnalysisCache): AnalysisInput;
}

/** The options of one method, less the per-point ones. */
interface MethodPlan {
  readonly options: AnalyzeOptions;
  readonly settings: AnalysisSettings;
}

export function fitGroups(description: TableDescription, inputs: readonly GroupInput[]): OutcomeStream {
  const { job } = description;
  const methods = getMethods(job);
  const plans: Partial<Record<Method, MethodPlan>> = {};
  const analyze = (input: GroupInput, method: Method, cache?: AnalysisCache): Analysis => {
    plans[method] ??= createMethodPlan(job, method);
    const { options, settings } = plans[method];
    return analyzeInput(input.createInput(options, settings, cache), settings);
  };
  const fitGroup = (input: GroupInput): GroupOutcome => {
    const { name, keys, points } = input;
    const cache = {};
    const fits = methods.map((method) => tryFit(method, () => analyze(input, method, cache).report, points));
    return { name, keys, points, fits, inlierFit: points && fitInliersVertically(job, fits, points) };
  };
  const compare = (method: Method): Comparison =>
    compareAnalyses(
      inputs.map((input) => ({ name: input.name ?? "", analyze: () => analyze(input, method) })),
      getAnalyzeOptions(job, method),
    );
  return {
    ...description,
    groups: inputs.values().map(fitGroup),
    comparisons: job.compare ? methods.map(compare) : undefined,
  };
}

function createMethodPlan(job: Job, method: Method): MethodPlan {
  const options = getAnalyzeOptions(job, method);
  return { options, settings: resolveSettings(options) };
}

export async function findGroupLines(
  description: TableDescription,
  groups: readonly PointGroup[],
): Promise<OutcomeStream> {
  const { findLines } = await import("../robust/find-lines.ts");
  const options = getLibraryOptions(description.job, "lines");
  const findInGroup = (group: PointGroup): GroupOutcome => {
    const found = tryFit("lines", () => findLines(group.points, options), group.points);
    return "fails" in found ? { ...group, fits: [found] } : { ...group, fits: [], found };
  };
  return { ...description, groups: groups.values().map(findInGroup) };
}

/** The robust method is a total fit, which is too steep where y has much larger units than x. */
function fitInliersVertically(job: Job, fits: GroupOutcome["fits"], { x, y }: JobPoints): Report | undefined {
  const robust = fits.find(({ method }) => method === "robust");
  if (!robust || isFailure(robust) || !robust.inliers || robust.line.b === 0) return undefined;
  const { inliers } = robust;
  const points = { x: x.filter((_, i) => inliers[i]), y: y.filter((_, i) => inliers[i]) };
  const options = { method: "vertical", level: job.level, intervals: job.intervals } as const;
  const fit = tryFit("vertical", () => runAnalysis(points, options).report);
  return isFailure(fit) ? undefined : fit;
}

/** The library identifies a point by its index, and the user by its line. */
export function tryFit<Result>(
  method: Failure["method"],
  fit: () => Result,
  points?: JobPoints,
): Result | Failure {
  try {
    return fit();
  } catch (error) {
    if (!(error instanceof FitError)) throw error;
    const line =
      error.option === undefined || error.index === undefined ? undefined : points?.lines[error.index];
    const message = line === undefined ? error.message : `${error.option} on line ${line} ${error.reason}`;
    return { method, fails: error.code, message };
  }
}
