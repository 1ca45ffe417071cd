// Where clutter reaches the edge of the noise, no gap marks the outliers. The residuals are then a mixture of a
// normal and a locally uniform density (Torr and Zisserman, 2000), fitted by expectation–maximization.
import {
  BAND_SIGMAS,
  FLANK_SIGMAS,
  MAX_EM_STEPS,
  MIN_CUTOFF_SIGMAS,
  MIN_FLANK_COUNT,
  RESIDUAL_EM_TOLERANCE,
  SPARSE_FLANK,
  SUPPORT_SIGMAS,
} from "./constants.ts";
import { type Consensus, computeAllScores, type Model, type NoiseEstimator } from "./estimator.ts";
import { createIndices, selectAtMost } from "./indices.ts";

export interface ResidualMixture<Fitted extends Model> {
  readonly model: Fitted;
  /** The ratio of the inlier density at distance 0 to the clutter density. */
  readonly contrast: number;
}

/** Whether more points lie well outside the band than a heavy tail and a few outliers explain. */
export function hasClutter<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  band: Consensus<Fitted>,
): boolean {
  const { outer } = countFlanks(computeAllScores(estimator, band.model));
  return outer > SPARSE_FLANK.count + SPARSE_FLANK.fraction * band.inliers.length;
}

/** The numbers of points from 3σ to 6σ, and from there to the edge of the flank. */
function countFlanks(scores: Float64Array): { inner: number; outer: number } {
  const [bandLimit, innerLimit, outerLimit] = [BAND_SIGMAS ** 2, (2 * BAND_SIGMAS) ** 2, FLANK_SIGMAS ** 2];
  let inner = 0;
  let outer = 0;
  for (let k = 0; k < scores.length; k++) {
    inner += +(scores[k] > bandLimit) & +(scores[k] <= innerLimit);
    outer += +(scores[k] > innerLimit) & +(scores[k] <= outerLimit);
  }
  return { inner, outer };
}

/** Points for each σ of distance. The inner estimate matters where the clutter ends inside the flank. */
function estimateClutterDensity(scores: Float64Array): number {
  const { inner, outer } = countFlanks(scores);
  return Math.max(
    Math.max(inner, MIN_FLANK_COUNT) / BAND_SIGMAS,
    (inner + outer) / (FLANK_SIGMAS - BAND_SIGMAS),
  );
}

export function fitResidualMixture<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  start: Consensus<Fitted>,
): ResidualMixture<Fitted> {
  const indices = createIndices(estimator.pointCount);
  const scores = new Float64Array(indices.length);
  let { model } = start;
  let inlierCount = start.inliers.length;
  let contrast = 1;
  for (let step = 0; step < MAX_EM_STEPS; step++) {
    estimator.computeSquaredScores(model, indices, scores);
    contrast = (inlierCount * Math.sqrt(2 / Math.PI)) / estimateClutterDensity(scores);
    const next = refitByPosterior(estimator, indices, scores, contrast);
    if (!next.model) break;
    const change =
      Math.abs(next.inlierCount / inlierCount - 1) + Math.abs(next.model.sigma / model.sigma - 1);
    ({ model, inlierCount } = next);
    if (change * Math.sqrt(inlierCount) < RESIDUAL_EM_TOLERANCE) break;
  }
  return { model, contrast };
}

/** Moves a mixture that was fitted on a sample to the points of `estimator`. Its σ stays: duplicates would bias it. */
export function relocateMixture<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  { model, contrast }: ResidualMixture<Fitted>,
): ResidualMixture<Fitted> {
  const scores = computeAllScores(estimator, model);
  const relocated = refitByPosterior(estimator, createIndices(scores.length), scores, contrast).model;
  return { model: { ...model, ...relocated, sigma: model.sigma }, contrast };
}

function refitByPosterior<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  indices: Int32Array,
  scores: Float64Array,
  contrast: number,
): { model: Fitted | undefined; inlierCount: number } {
  const support = selectAtMost(indices, scores, SUPPORT_SIGMAS ** 2);
  const posteriors = new Float64Array(support.length);
  let inlierCount = 0;
  for (let k = 0; k < support.length; k++) {
    posteriors[k] = contrast / (contrast + Math.exp(scores[support[k]] / 2));
    inlierCount += posteriors[k];
  }
  return { model: estimator.fit(support, posteriors), inlierCount };
}

/** The points at which the inlier density exceeds the clutter density. */
export function classifyByMixture<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  { model, contrast }: ResidualMixture<Fitted>,
): Int32Array {
  const scores = computeAllScores(estimator, model);
  return selectAtMost(
    createIndices(scores.length),
    scores,
    Math.max(MIN_CUTOFF_SIGMAS ** 2, 2 * Math.log(contrast)),
  );
}
