// The forward search (Atkinson and Riani, 2000): grows a set of inliers until a gap separates it from the rest.
import { GAP_MARGIN, MIN_GAP_SQUARED } from "./constants.ts";
import type { Consensus, Model, NoiseEstimator } from "./estimator.ts";
import { computeComplement } from "./indices.ts";

/** Adds every point that the model of the inliers could have produced, and refits, until none is left. */
export function runForwardSearch<Fitted extends Model>(
  estimator: NoiseEstimator<Fitted>,
  start: Consensus<Fitted>,
): Consensus<Fitted> {
  const { pointCount, sampleSize } = estimator;
  // The inliers are at the front of `order`, and the other points follow.
  const order = new Int32Array(pointCount);
  order.set(start.inliers);
  order.set(computeComplement(start.inliers, pointCount), start.inliers.length);
  const scores = new Float64Array(pointCount - start.inliers.length);
  let { model } = start;
  let size = start.inliers.length;
  for (let previousSize = -1; size > previousSize;) {
    previousSize = size;
    model = estimator.fit(order.subarray(0, size)) ?? model;
    const others = order.subarray(size);
    if (others.length === 0) break;
    estimator.computeSquaredScores(model, others, scores);
    let nearest = Infinity;
    for (let k = 0; k < others.length; k++) if (scores[k] < nearest) nearest = scores[k];
    // The nearest points enter first, because each one narrows the gap that the next must exceed.
    const gap = computeSquaredGap(size, pointCount, sampleSize);
    const limit = Math.min(gap, Math.max(MIN_GAP_SQUARED, 2 * nearest));
    for (let k = 0; k < others.length; k++) {
      if (scores[k] > limit) continue;
      const index = others[k];
      others[k] = order[size];
      order[size++] = index;
    }
  }
  return { model, inliers: order.subarray(0, size) };
}

/** The log-likelihood cost of stating which `inlierCount` of the points are inliers. */
export function computeLabelCost(inlierCount: number, pointCount: number): number {
  const computeTerm = (count: number): number => count && count * Math.log(pointCount / count);
  return computeTerm(inlierCount) + computeTerm(pointCount - inlierCount);
}

/**
 * The t² that all other points must exceed to be outliers. Beyond it, a separate variance for them gains more
 * likelihood than the labels cost.
 */
function computeSquaredGap(inlierCount: number, pointCount: number, parameterCount: number): number {
  const freedom = inlierCount - parameterCount;
  if (freedom <= 0) return Infinity;
  const otherCount = pointCount - inlierCount;
  const cost = computeLabelCost(inlierCount, pointCount) + GAP_MARGIN;
  // Newton's method, from above, on (f + m)·ln((f + m·t²)/(f + m)) − m·ln t² = 2·cost, in u = ln t².
  const pooled = freedom + otherCount;
  let u = (2 * cost + pooled * Math.log(pooled / otherCount)) / freedom;
  for (let change = Infinity; change > 1e-6; u -= change) {
    const sum = freedom * Math.exp(-u) + otherCount;
    const excess = pooled * Math.log(sum / pooled) + freedom * u - 2 * cost;
    change = excess / ((pooled * otherCount) / sum - otherCount);
  }
  return Math.exp(u);
}
