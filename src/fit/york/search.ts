// The global minimum of York's S over the line's angle. S may have several minima, and iterating finds only one.
import { createNoDirectionError } from "../../core/error.ts";
import { estimateRoundingError } from "../closed-form/common.ts";

/** Points and the covariance of their errors, all of a size near 1. */
export interface UncertainPoints {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly xx: Float64Array;
  readonly xy: Float64Array;
  readonly yy: Float64Array;
  /** Whether the line must contain the origin. */
  readonly isThroughOrigin: boolean;
}

/** The best line of one angle. Below, r is a point's distance from it, t its position along it, and λ = W·r. */
export interface AngleEvaluation {
  readonly angle: number;
  /** The line's distance from the origin, along its normal (−sin, cos). */
  readonly offset: number;
  /** S = Σλr. */
  readonly sum: number;
  /** Σλt. */
  readonly momentSum: number;
  /** Σλ² times the errors' covariance between r and t, and times their variance in t. */
  readonly covarianceSum: number;
  readonly varianceSum: number;
  /** Half the second derivative of S by the angle. */
  readonly curvature: number;
}

/** No line beats the one returned by more than this fraction of S. */
const TOLERANCE = 1e-9;
/** Angles closer than this, in radians, are the same. */
const RESOLUTION = 1e-14;
/** A Newton step is trusted only this far. */
const MAX_STEP = 0.3;
/** Below this step S changes by less than its rounding, and only its derivative can still guide. */
const FLAT_STEP = 1e-7;
const MAX_NEWTON_STEPS = 100;
/** Reached only when S is flat to a few parts in a million, where any angle found is as good as another. */
const MAX_SPLITS = 4000;

/** Branch and bound: a range of angles is dropped once a lower bound shows that it holds nothing better. */
export function findBestAngle(
  points: UncertainPoints,
  start: number,
  weights: Float64Array,
): AngleEvaluation {
  const evaluate = (angle: number): AngleEvaluation => evaluateAngle(points, angle, weights);
  let best = minimizeLocally(evaluate(start), evaluate);
  const grid = [best, ...[1, 2, 3].map((k) => evaluate(best.angle + (k * Math.PI) / 4))];
  if (grid.every(({ sum }) => Math.abs(sum - best.sum) < estimateRoundingError(weights.length) * sum)) {
    throw createNoDirectionError();
  }
  grid.push({ ...best, angle: best.angle + Math.PI });
  const ranges = grid.slice(1).map((right, i) => [grid[i], right]);
  // Breadth first, so that the limit on splits cannot skip a part of the circle.
  for (let next = 0; next < ranges.length && next < MAX_SPLITS; next++) {
    const [left, right] = ranges[next];
    const width = right.angle - left.angle;
    if (width < RESOLUTION || computeLowerBound(left, right) >= best.sum * (1 - TOLERANCE)) continue;
    const nearFraction = computeSplitFraction(best);
    const fraction = left.sum === best.sum ? nearFraction : right.sum === best.sum ? 1 - nearFraction : 1 / 2;
    const middle = evaluate(left.angle + fraction * width);
    if (middle.sum < best.sum * (1 - TOLERANCE / 2)) best = minimizeLocally(middle, evaluate);
    ranges.push([left, middle], [middle, right]);
  }
  return best;
}

/**
 * Next to a minimum the lower bound excludes all but a fraction of a range, so the split goes there. The larger the
 * curvature is relative to the bound's gap, the smaller that fraction.
 */
function computeSplitFraction({ varianceSum, curvature }: AngleEvaluation): number {
  return Math.min(1 / 4, Math.max(1e-4, Math.abs((4 * varianceSum) / curvature) || 0));
}

/** Minus half the derivative of S by the angle. */
const getNegativeGradient = ({ momentSum, covarianceSum }: AngleEvaluation): number =>
  momentSum - covarianceSum;

/** Newton's method, with the step halved until S falls. */
function minimizeLocally(
  start: AngleEvaluation,
  evaluate: (angle: number) => AngleEvaluation,
): AngleEvaluation {
  let current = start;
  let limit = MAX_STEP;
  for (let steps = 0; steps < MAX_NEWTON_STEPS; steps++) {
    const negativeGradient = getNegativeGradient(current);
    const length =
      current.curvature > 0 ? Math.min(limit, Math.abs(negativeGradient) / current.curvature) : limit;
    if (length < RESOLUTION / 10) break;
    const next = evaluate(current.angle + (negativeGradient < 0 ? -length : length));
    if (
      next.sum < current.sum ||
      (length < FLAT_STEP && Math.abs(getNegativeGradient(next)) < Math.abs(negativeGradient))
    )
      current = next;
    else if (length < RESOLUTION) break;
    else limit = length / 4;
  }
  return current;
}

/**
 * For any λ (with Σλ = 0 if the offset is free), r²/variance ≥ 2λr − λ²·variance. Summed with the λ of one angle,
 * that is a concave minorant of S which touches it there. Chords of the two ends' functions bound the range between.
 */
function computeLowerBound(left: AngleEvaluation, right: AngleEvaluation): number {
  const leftDrop = left.sum - evaluateMinorant(left, right.angle);
  const rightDrop = right.sum - evaluateMinorant(right, left.angle);
  const lowerEnd = Math.min(left.sum, right.sum);
  if (leftDrop <= 0 || rightDrop <= 0) return lowerEnd;
  const intersection = (left.sum - right.sum + rightDrop) / (leftDrop + rightDrop);
  return Math.min(lowerEnd, left.sum - intersection * leftDrop);
}

function evaluateMinorant(
  { angle, sum, momentSum, covarianceSum, varianceSum }: AngleEvaluation,
  other: number,
): number {
  const [cos, sin] = [Math.cos(other - angle), Math.sin(other - angle)];
  return sum * cos * (2 - cos) - 2 * sin * (momentSum - cos * covarianceSum) - sin * sin * varianceSum;
}

/** A variance normal to the line is 0 along a point's error bar; this floor keeps its weight finite. */
const MIN_VARIANCE = 1e-60;

/** Evaluates one angle, and leaves each point's weight W = 1/(variance of r) in `weights`. */
export function evaluateAngle(
  { x, y, xx, xy, yy, isThroughOrigin }: UncertainPoints,
  angle: number,
  weights: Float64Array,
): AngleEvaluation {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [cc, cs, ss] = [cos * cos, cos * sin, sin * sin];
  let weight = 0;
  let moment = 0;
  for (let i = 0; i < x.length; i++) {
    const uncorrelated = ss * xx[i] + cc * yy[i];
    const w = 1 / (Math.abs(uncorrelated - 2 * cs * xy[i]) + (Number.EPSILON * uncorrelated + MIN_VARIANCE));
    weights[i] = w;
    weight += w;
    moment += w * (cos * y[i] - sin * x[i]);
  }
  const offset = isThroughOrigin ? 0 : moment / weight;
  let sum = 0;
  let momentSum = 0;
  let covarianceSum = 0;
  let varianceSum = 0;
  let sumT = 0;
  let sumTT = 0;
  for (let i = 0; i < x.length; i++) {
    const w = weights[i];
    const r = cos * y[i] - sin * x[i] - offset;
    const t = cos * x[i] + sin * y[i];
    const lambda = w * r;
    const shift = lambda * (cs * (yy[i] - xx[i]) + (cc - ss) * xy[i]);
    const adjustedT = t - 2 * shift;
    sum += lambda * r;
    momentSum += lambda * t;
    covarianceSum += lambda * shift;
    varianceSum += lambda * lambda * (cc * xx[i] + 2 * cs * xy[i] + ss * yy[i]);
    sumT += w * adjustedT;
    sumTT += w * adjustedT * adjustedT;
  }
  return {
    angle,
    offset,
    sum,
    momentSum,
    covarianceSum,
    varianceSum,
    curvature: sumTT - (isThroughOrigin ? 0 : (sumT * sumT) / weight) - varianceSum,
  };
}
