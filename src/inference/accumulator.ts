// Analysis of a stream in bounded memory. The report is that of `analyze` on all the points, to rounding.
import { findPositiveIndices, gatherValues } from "../core/gather.ts";
import { isWeightRule, resolvePoints, type WeightRule } from "../core/input/resolve.ts";
import { computeMoments } from "../moments/accumulate.ts";
import {
  type AnalysisCache,
  type AnalysisInput,
  type AnalysisSettings,
  createInputFromPoints,
} from "./input.ts";
import { Jackknife } from "./jackknife.ts";
import { mergeSummaries, type PointSummary, summarizePoints, type WeightedColumns } from "./point-summary.ts";
import type { AnalyzeOptions } from "./report.ts";
import { MAX_SMALL_SAMPLE } from "./unequal-scatter.ts";

export interface Accumulator {
  readonly weightRule?: WeightRule;
  isWeighted: boolean;
  /** The points that are not in `summary`: x, y and any weights, each in an equal part. A small sample stays here. */
  buffer?: Float64Array;
  bufferedCount: number;
  summary?: PointSummary;
}

const MIN_CAPACITY = 16;

export function createAccumulator({ weights }: Pick<AnalyzeOptions, "weights"> = {}): Accumulator {
  const weightRule = isWeightRule(weights) ? weights : undefined;
  return { weightRule, isWeighted: false, buffer: undefined, bufferedCount: 0, summary: undefined };
}

/** `points` are finite, and are not kept. All batches have weights, or none has. */
export function addPoints(accumulator: Accumulator, points: WeightedColumns): void {
  const { weightRule } = accumulator;
  const weights =
    points.weights ?? (weightRule && resolvePoints(points, { weights: weightRule }, "vertical").weights);
  const rows = weights?.includes(0) ? findPositiveIndices(weights) : undefined;
  const select = (values: Float64Array): Float64Array => (rows ? gatherValues(values, rows) : values);
  const batch = { x: select(points.x), y: select(points.y), weights: weights && select(weights) };
  const count = batch.x.length;
  if (count === 0) return;
  accumulator.isWeighted ||= weights !== undefined;
  if (accumulator.bufferedCount > 0 && accumulator.bufferedCount + count > MAX_SMALL_SAMPLE) {
    accumulator.summary = summarizeAll(accumulator);
    accumulator.bufferedCount = 0;
  }
  if (count > MAX_SMALL_SAMPLE) accumulator.summary = addToSummary(accumulator.summary, batch);
  else appendToBuffer(accumulator, batch);
}

function getBufferedPoints(accumulator: Accumulator): WeightedColumns {
  const { buffer = new Float64Array(0), bufferedCount, isWeighted } = accumulator;
  const capacity = getCapacity(accumulator);
  const getColumn = (index: number): Float64Array =>
    buffer.subarray(index * capacity, index * capacity + bufferedCount);
  return { x: getColumn(0), y: getColumn(1), weights: isWeighted ? getColumn(2) : undefined };
}

function getCapacity({ buffer, isWeighted }: Accumulator): number {
  return (buffer?.length ?? 0) / (isWeighted ? 3 : 2);
}

function appendToBuffer(accumulator: Accumulator, points: WeightedColumns): void {
  const count = accumulator.bufferedCount + points.x.length;
  let { buffer } = accumulator;
  let capacity = getCapacity(accumulator);
  if (!buffer || count > capacity) {
    capacity = Math.max(MIN_CAPACITY, 2 ** Math.ceil(Math.log2(count)));
    buffer = new Float64Array(capacity * (accumulator.isWeighted ? 3 : 2));
    if (accumulator.buffer) writeColumns(buffer, capacity, 0, getBufferedPoints(accumulator));
  }
  writeColumns(buffer, capacity, accumulator.bufferedCount, points);
  accumulator.buffer = buffer;
  accumulator.bufferedCount = count;
}

function writeColumns(
  buffer: Float64Array,
  capacity: number,
  start: number,
  { x, y, weights }: WeightedColumns,
): void {
  buffer.set(x, start);
  buffer.set(y, capacity + start);
  if (weights) buffer.set(weights, 2 * capacity + start);
}

function addToSummary(summary: PointSummary | undefined, points: WeightedColumns): PointSummary {
  const added = summarizePoints(points, computeMoments(points, { weights: points.weights }));
  return summary ? mergeSummaries(summary, added) : added;
}

function summarizeAll(accumulator: Accumulator): PointSummary {
  const { summary, bufferedCount } = accumulator;
  return summary && bufferedCount === 0 ? summary : addToSummary(summary, getBufferedPoints(accumulator));
}

/** The state of Deming's second pass. Undefined if the accumulator still has every point. */
export function createJackknife(
  accumulator: Accumulator,
  { varianceRatio }: AnalyzeOptions,
): Jackknife | undefined {
  return accumulator.summary && new Jackknife({ summary: summarizeAll(accumulator).moments }, varianceRatio);
}

/** The weights are those of the accumulator, whatever the options had. */
export function createAccumulatorInput(
  accumulator: Accumulator,
  settings: AnalysisSettings,
  jackknife?: Jackknife,
  cache?: AnalysisCache,
): AnalysisInput {
  const { weightRule, isWeighted, bufferedCount } = accumulator;
  if (!accumulator.summary) {
    const { x, y, weights } = cache?.points ?? getBufferedPoints(accumulator);
    const points = { x, y, weights, weightRule, inputCount: bufferedCount, isXDate: false, isYDate: false };
    return createInputFromPoints(points, settings, cache);
  }
  const summary = summarizeAll(accumulator);
  const weighting = weightRule ?? (isWeighted ? "column" : undefined);
  return { moments: summary.moments, summary, weighting, jackknife };
}
