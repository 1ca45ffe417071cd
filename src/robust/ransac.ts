// The RANSAC loop (Fischler and Bolles, 1981), with adaptive stopping.
import type { Random } from "../core/random.ts";
import { LOG_MISS_ODDS, MAX_EXHAUSTIVE_SAMPLES } from "./constants.ts";
import type { Estimator } from "./estimator.ts";
import { createIndices } from "./indices.ts";

export interface Score {
  /** Lower is better. */
  readonly cost: number;
  /** The distance within which a point is an inlier. */
  readonly threshold: number;
  /** The inlier fraction that sets the number of iterations. */
  readonly inlierFraction: number;
}

/** Scores one model's distances, which it may reorder. Returns `undefined` unless the model improves on `best`. */
export type Objective = (distances: Float64Array, best: Score | undefined) => Score | undefined;

export interface Hypothesis<Fitted> extends Score {
  readonly model: Fitted;
}

export interface RansacOptions {
  readonly objective: Objective;
  readonly maxIterations: number;
  readonly random: Random;
}

/** The best model through a minimal sample of `indices`, or `undefined` if the objective accepts none. */
export function runRansac<Fitted>(
  estimator: Estimator<Fitted>,
  indices: Int32Array,
  { objective, maxIterations, random }: RansacOptions,
): Hypothesis<Fitted> | undefined {
  const { sampleSize } = estimator;
  if (indices.length < sampleSize) return undefined;
  const isExhaustive = computeLogCombinations(indices.length, sampleSize) <= Math.log(MAX_EXHAUSTIVE_SAMPLES);
  const positions = createIndices(sampleSize);
  const sample = new Int32Array(sampleSize);
  const distances = new Float64Array(indices.length);
  let best: Hypothesis<Fitted> | undefined;
  let requiredCount = maxIterations;
  for (let drawCount = 0, modelCount = 0; ; drawCount++) {
    if (isExhaustive) {
      if (drawCount > 0 && !advanceCombination(positions, indices.length)) return best;
    } else {
      // Degenerate samples do not count as iterations, but must not prolong the search indefinitely.
      if (modelCount >= requiredCount || drawCount >= 2 * maxIterations) return best;
      drawCombination(positions, indices.length, random);
    }
    for (let k = 0; k < sampleSize; k++) sample[k] = indices[positions[k]];
    const model = estimator.fit(sample);
    if (!model) continue;
    modelCount++;
    estimator.computeDistances(model, indices, distances);
    const score = objective(distances, best);
    if (!score) continue;
    best = { ...score, model };
    requiredCount = Math.min(maxIterations, countRequiredSamples(score.inlierFraction, sampleSize));
  }
}

/** The number of samples after which one that holds only inliers has almost certainly been drawn. */
export function countRequiredSamples(inlierFraction: number, sampleSize: number): number {
  return LOG_MISS_ODDS / inlierFraction ** sampleSize;
}

/** The logarithm of the binomial coefficient. */
export function computeLogCombinations(count: number, size: number): number {
  let sum = 0;
  for (let k = 0; k < size; k++) sum += Math.log((count - k) / (k + 1));
  return sum;
}

function drawCombination(positions: Int32Array, count: number, random: Random): void {
  for (let k = 0; k < positions.length; k++) {
    do positions[k] = random.below(count);
    while (positions.indexOf(positions[k]) < k);
  }
}

/** Steps to the next combination in lexicographic order. Returns false after the last. */
function advanceCombination(positions: Int32Array, count: number): boolean {
  const size = positions.length;
  const last = positions.findLastIndex((position, k) => position < count - size + k);
  if (last < 0) return false;
  positions[last]++;
  for (let k = last + 1; k < size; k++) positions[k] = positions[k - 1] + 1;
  return true;
}
