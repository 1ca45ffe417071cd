// Table and job → outcome. Points are held up to a bound; past it, a job that needs only sums keeps only those.
import { isWeightRule } from "../core/input/resolve.ts";
import {
  type Accumulator,
  addPoints,
  createAccumulator,
  createAccumulatorInput,
  createJackknife,
} from "../inference/accumulator.ts";
import { createAnalysisInput } from "../inference/input.ts";
import type { Jackknife } from "../inference/jackknife.ts";
import { METHODS } from "../inference/methods.ts";
import type { Table } from "../table/table.ts";
import { findGroupLines, fitGroups, type GroupInput } from "./fit-groups.ts";
import { getMethods, type Job, PER_POINT } from "./job.ts";
import { getAnalyzeOptions } from "./library-options.ts";
import { collectOutcome, type Outcome, type OutcomeStream } from "./outcome.ts";
import { createReadPlan, type ReadPlan } from "./plan.ts";
import type { JobPoints } from "./points.ts";
import { type Pass, type PointGroup, readPoints, retryOnFormatConflict } from "./read.ts";
import { validateJob, validateResolvedJob } from "./validate.ts";

export interface RunOptions extends Pick<Pass, "onProgress" | "keepRows"> {
  /** Allows an outcome with no points, in return for flat memory. */
  readonly mayStream?: boolean;
}

/** Throws an `InputError` for an error in the table or the job. A fit that fails is part of the outcome. */
export async function runJob(table: Table, job: Job, options: RunOptions = {}): Promise<Outcome> {
  return collectOutcome(await streamJob(table, job, options));
}

/** Like `runJob`, but fits each group when it is iterated, so that the reports need not all be in memory. */
export async function streamJob(table: Table, job: Job, options: RunOptions = {}): Promise<OutcomeStream> {
  const plan = createValidatedPlan(table, job);
  return retryOnFormatConflict(table, (resolved) => readAndFit(resolved, plan, options));
}

export function createValidatedPlan(table: Table, job: Job): ReadPlan {
  validateJob(job);
  const plan = createReadPlan(table, job);
  validateResolvedJob(plan.job);
  return plan;
}

export function canStream(job: Job): boolean {
  const needsPoints =
    job.xReplicate !== undefined || job.yReplicate !== undefined || isWeightRule(job.weights);
  return (
    job.kind === "fit" &&
    !needsPoints &&
    getMethods(job).every((method) => METHODS[method].fromMoments(getAnalyzeOptions(job, method)))
  );
}

export function needsSecondPass(job: Job): boolean {
  return getMethods(job).some((method) => METHODS[method].jackknifed);
}

async function readAndFit(table: Table, plan: ReadPlan, options: RunOptions): Promise<OutcomeStream> {
  const { job } = plan;
  const { mayStream, keepRows, onProgress } = options;
  const accumulators: Accumulator[] = [];
  const accumulate = (points: JobPoints, group: number): void => {
    accumulators[group] ??= createAccumulator();
    addPoints(accumulators[group], points);
  };
  const onPoints = mayStream && !keepRows && canStream(job) ? accumulate : undefined;
  const { description, groups } = await readPoints(table, plan, { onPoints, keepRows, onProgress });
  if (job.kind === "lines") return findGroupLines(description, groups);
  if (accumulators.length === 0)
    return fitGroups(
      description,
      groups.map((group) => createHeldInput(group, job)),
    );

  const jackknives =
    needsSecondPass(job) && table.canRepeat
      ? await runJackknifePass(table, plan, accumulators, onProgress)
      : [];
  const inputs = groups.map(
    ({ name, keys }, i): GroupInput => ({
      name,
      keys,
      createInput: (_, settings, cache) =>
        createAccumulatorInput(accumulators[i], settings, jackknives[i], cache),
    }),
  );
  return fitGroups(description, inputs);
}

function createHeldInput({ name, keys, points }: PointGroup, job: Job): GroupInput {
  const hasColumns = PER_POINT.some((option) => points[option]);
  return {
    name,
    keys,
    points,
    createInput(options, settings, cache) {
      const withColumns = hasColumns ? getAnalyzeOptions(job, settings.method, points) : options;
      return createAnalysisInput(points, withColumns, settings, cache);
    },
  };
}

async function runJackknifePass(
  table: Table,
  plan: ReadPlan,
  accumulators: readonly Accumulator[],
  onProgress: Pass["onProgress"],
): Promise<(Jackknife | undefined)[]> {
  const options = getAnalyzeOptions(plan.job, "deming");
  const jackknives = accumulators.map((accumulator) => createJackknife(accumulator, options));
  if (!jackknives.some(Boolean)) return [];
  const onPoints = (points: JobPoints, group: number): void =>
    void jackknives[group]?.addAll(points, points.weights);
  await readPoints(table, plan, { onPoints, onProgress });
  return jackknives;
}
