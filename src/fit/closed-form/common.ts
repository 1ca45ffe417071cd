// What the fits from moments share: their input, their tests for rounding noise, and their result.
import { createCoincidentPointsError, createTooFewPointsError, FitError } from "../../core/error.ts";
import {
  createAnchor,
  createFit,
  type LeastSquaresFit,
  type Mutable,
  setSkippedCount,
} from "../../core/line.ts";
import type { InputPoint, Points, WeightOptions } from "../../core/points.ts";
import { convertUnit } from "../../core/units.ts";
import { validatePoint } from "../../core/validate.ts";
import { computeMoments } from "../../moments/accumulate.ts";
import { CenteredMoments, computeMomentsAbout, getCentroid } from "../../moments/centered-moments.ts";
import type { Moments } from "../../moments/moments.ts";

/**
 * The options of `fitTotal`.
 *
 * @example
 * const options: ThroughOptions = { through: [0, 0], weights: [1, 4, 1] };
 */
export interface ThroughOptions<Row = unknown> extends WeightOptions<Row> {
  /** A point that the line must contain. */
  readonly through?: InputPoint;
}

/** For the moments of a fit that does not keep them. */
export const temporaryMoments = /* @__PURE__ */ new CenteredMoments();

/** `instanceof Moments` would put the class in every bundle. */
export function isMoments(points: unknown): points is Moments {
  return (points as Moments | undefined)?.summary instanceof CenteredMoments;
}

export function resolveMoments<Row>(
  points: Points<Row> | Moments,
  options: WeightOptions<Row>,
  reusable?: CenteredMoments,
): CenteredMoments {
  if (isMoments(points) && (options.x || options.y || options.weights)) {
    throw new FitError("invalid-input", "Pass x, y and weights to Moments.addAll.");
  }
  const moments = isMoments(points) ? points.summary : computeMoments(points, options, reusable);
  if (moments.n < 2) throw createTooFewPointsError(moments.n);
  return moments;
}

/** The moments about the point that the line must contain: `through`, or else the centroid. */
export function getPivotMoments(moments: CenteredMoments, through?: InputPoint): CenteredMoments {
  const pivot =
    through === undefined ? moments : computeMomentsAbout(moments, ...validatePoint("through", through));
  if (pivot.sxx === 0 && pivot.syy === 0) throw createCoincidentPointsError();
  return pivot;
}

/** The relative error that rounding can leave in sums over n points. */
export function estimateRoundingError(n: number): number {
  return 4 * Math.sqrt(n) * Number.EPSILON;
}

/** Pearson's r; exactly 0 when Sxy is only rounding, so that horizontal and vertical lines are exact. */
export function computeCorrelation({ n, sxx, sxy, syy }: CenteredMoments): number {
  const r = sxy / (Math.sqrt(sxx) * Math.sqrt(syy));
  return Math.abs(r) > estimateRoundingError(n) ? Math.max(-1, Math.min(1, r)) : 0;
}

/** Syy − Sxy²/Sxx; exactly 0 when the points lie on a line to within rounding. */
export function getResidualSum({ residual, syy }: CenteredMoments): number {
  return residual > (4 * Number.EPSILON) ** 2 * syy ? residual : 0;
}

/** A weighted sum of squares along the axis whose unit is `unit`, in the user's units. */
export function convertSumOfSquares(sum: number, unit: number, { unitWeight }: CenteredMoments): number {
  return sum * unit * unitWeight * unit;
}

/** The line through the pivot with a slope in the pivot's units; an infinite slope gives a vertical line. */
export function createFitThroughPivot(
  pivot: CenteredMoments,
  slope: number,
  error: number,
  points: CenteredMoments,
): LeastSquaresFit {
  const { x, xLow, y, yLow, unitX, unitY } = pivot;
  const anchor = createAnchor(x * unitX, y * unitY, xLow * unitX, yLow * unitY);
  const fit = createFit(
    convertUnit(slope, unitY, unitX),
    anchor,
    getCentroid(points),
    points.n,
  ) as Mutable<LeastSquaresFit>;
  fit.error = error;
  return setSkippedCount(fit, points);
}

/** For the methods that moments cannot serve. */
export function requirePoints<Row>(points: Points<Row> | Moments): Points<Row> {
  if (!isMoments(points)) return points;
  throw new FitError("invalid-input", "This method requires points, not Moments.");
}
