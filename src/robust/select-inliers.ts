// The inliers of one line, for any method.

import { computeResidual, computeSignedDistance } from "../core/anchor.ts";
import { findPositiveIndices, gatherValues } from "../core/gather.ts";
import type { Method } from "../core/options/descriptor.ts";
import type { Columns, Point } from "../core/points.ts";
import { fitTotal } from "../fit/closed-form/total.ts";
import { fitVertical } from "../fit/closed-form/vertical.ts";
import { findConsensus } from "./consensus.ts";
import { CONSENSUS_SAMPLE_SIZE } from "./constants.ts";
import { createPairEstimator } from "./estimators/point-pair.ts";
import { composeIndices, createIndices, createMask, gatherPoints } from "./indices.ts";
import { findLineInliers } from "./line-inliers.ts";
import { computeAxisScales, equalizeScales, normalizeValue, normalizeValues } from "./normalization.ts";
import { samplePoints } from "./sample.ts";

type StatedErrors = Readonly<Record<"sx" | "sy" | "rho", Float64Array>>;

export interface InlierOptions {
  readonly method: Method;
  /** The perpendicular distance for the total and robust methods, and the distance in y for the others. */
  readonly threshold?: number;
  readonly seed?: number;
  /** 1/σ², up to a common factor. A point of weight 0 is not an inlier. */
  readonly weights?: Float64Array;
  /** York's standard errors and their correlation. */
  readonly statedErrors?: StatedErrors;
  readonly through?: Point;
}

/** 1 for each point that follows the line, and 0 for each outlier. The arguments are already validated. */
export function selectInliers(points: Columns, options: InlierOptions): Uint8Array {
  const { weights } = options;
  if (!weights?.includes(0)) return createMask(findInliers(points, options), points.x.length);
  const indices = findPositiveIndices(weights);
  const inliers = findInliers(gatherPoints(points, indices), {
    ...options,
    weights: gatherValues(weights, indices),
  });
  return createMask(composeIndices(indices, inliers), points.x.length);
}

function findInliers(points: Columns, options: InlierOptions): Int32Array {
  const { method, threshold, seed, weights, statedErrors, through } = options;
  if (points.x.length < 2) return createIndices(points.x.length);
  if (threshold !== undefined) return findLineConsensus(points, threshold, options);
  const allowsVertical = method === "total" || method === "deming" || method === "robust";
  const search = findLineInliers(points, { seed, weights, through, allowsVertical });
  if (!statedErrors) return search.inliers;
  // The variance of a residual depends on the slope, which the unweighted search supplies.
  const statedWeights = computeStatedWeights(statedErrors, search.slope);
  return findLineInliers(points, {
    seed,
    weights: statedWeights,
    hasStatedErrors: true,
    through,
    allowsVertical,
  }).inliers;
}

/** The reciprocal variances of the residuals in y. */
function computeStatedWeights({ sx, sy, rho }: StatedErrors, slope: number): Float64Array {
  return sy.map((errorY, i) => {
    const variance = errorY ** 2 + (slope * sx[i]) ** 2 - 2 * slope * rho[i] * sx[i] * errorY;
    return Math.min(1 / Math.max(variance, 0), Number.MAX_VALUE);
  });
}

function findLineConsensus(points: Columns, threshold: number, options: InlierOptions): Int32Array {
  const { method, seed, weights, through } = options;
  const { x, y } = points;
  const isPerpendicular = method === "total" || method === "robust";
  const sampleIndices = samplePoints([x, y], CONSENSUS_SAMPLE_SIZE, seed);
  const scales = computeAxisScales([x, y], sampleIndices);
  const [scaleX, scaleY] = isPerpendicular ? equalizeScales(scales) : scales;
  const estimator = createPairEstimator(
    { x: normalizeValues(x, scaleX), y: normalizeValues(y, scaleY) },
    isPerpendicular,
    through && [normalizeValue(through[0], scaleX), normalizeValue(through[1], scaleY)],
  );
  const distances = new Float64Array(x.length);
  const computeFitDistances = (inliers: Int32Array): Float64Array => {
    const fitOptions = { weights: weights && gatherValues(weights, inliers), through };
    const fit = (isPerpendicular ? fitTotal : fitVertical)(gatherPoints(points, inliers), fitOptions);
    for (let i = 0; i < x.length; i++) {
      distances[i] = Math.abs(
        isPerpendicular ? computeSignedDistance(fit, x[i], y[i]) : computeResidual(fit, x[i], y[i]),
      );
    }
    return distances;
  };
  return findConsensus(estimator, {
    sampleIndices,
    threshold,
    unit: scaleY.spread || 1,
    seed,
    computeFitDistances,
  });
}
