// The contract between a model family and the searches, which know nothing about lines or planes.
import { createIndices, selectAtMost } from "./indices.ts";

/** Every method takes point indices, and reads or writes its other array at the same positions. */
export interface Estimator<Fitted> {
  readonly pointCount: number;
  /** The number of points that determine a model. */
  readonly sampleSize: number;
  /** The model through `sampleSize` points, or `undefined` if they are degenerate. */
  fit(indices: Int32Array): Fitted | undefined;
  /** Absolute residuals. None is less than the resolution of the coordinates. */
  computeDistances(model: Fitted, indices: Int32Array, distances: Float64Array): void;
}

export interface Model {
  /** The standard deviation of the distances of the fitted points. */
  readonly sigma: number;
  /** The standard deviation of the fitted points along the model, in the units of `sigma`. */
  readonly spread: number;
}

/** An estimator that also estimates the noise, as a search without a threshold requires. */
export interface NoiseEstimator<Fitted extends Model> extends Estimator<Fitted> {
  /** The least squares model of any number of points. A membership is the probability of being an inlier. */
  fit(indices: Int32Array, memberships?: Float64Array): Fitted | undefined;
  /** Squared residuals over their prediction variance; 0 where rounding explains the residual. */
  computeSquaredScores(model: Fitted, indices: Int32Array, scores: Float64Array): void;
}

/** A model and the points that support it. */
export interface Consensus<Fitted extends Model = Model> {
  readonly model: Fitted;
  readonly inliers: Int32Array;
}

/** The squared score of every point, by index. */
export function computeAllScores<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  model: Fitted,
): Float64Array {
  const scores = new Float64Array(estimator.pointCount);
  estimator.computeSquaredScores(model, createIndices(scores.length), scores);
  return scores;
}

/** The points whose distance from `model` is at most `threshold`. */
export function selectWithin<Fitted>(
  estimator: Estimator<Fitted>,
  model: Fitted,
  threshold: number,
): Int32Array {
  const indices = createIndices(estimator.pointCount);
  const distances = new Float64Array(indices.length);
  estimator.computeDistances(model, indices, distances);
  return selectAtMost(indices, distances, threshold);
}
