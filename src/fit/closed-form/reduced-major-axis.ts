import { createVerticalLineError, FitError } from "../../core/error.ts";
import type { LeastSquaresFit } from "../../core/line.ts";
import { validatePointOptions } from "../../core/options/validate-options.ts";
import type { Points, WeightOptions } from "../../core/points.ts";
import type { CenteredMoments } from "../../moments/centered-moments.ts";
import type { Moments } from "../../moments/moments.ts";
import {
  computeCorrelation,
  createFitThroughPivot,
  getPivotMoments,
  getResidualSum,
  resolveMoments,
  temporaryMoments,
} from "./common.ts";

/**
 * The reduced (or standardised) major axis, of slope ±√(Syy/Sxx). It follows a change of units on either axis.
 * E is the weighted sum of each point's vertical distance from the line times its horizontal one.
 *
 * @example
 * fitReducedMajorAxis({ x: [1, 2, 3], y: [10, 30, 20] }).slope; // 10
 */
export function fitReducedMajorAxis<Row>(
  points: Points<Row> | Moments,
  options: WeightOptions<Row> = {},
): LeastSquaresFit {
  validatePointOptions(options, "reduced-major-axis");
  return solveReducedMajorAxis(resolveMoments(points, options, temporaryMoments));
}

export function solveReducedMajorAxis(moments: CenteredMoments): LeastSquaresFit {
  const { sxx, syy, unitX, unitY, unitWeight } = getPivotMoments(moments);
  if (sxx === 0) throw createVerticalLineError();
  const r = computeCorrelation(moments);
  if (r === 0) {
    throw new FitError(
      "no-direction",
      "x and y are uncorrelated, so the reduced major axis could rise or fall. Use another method.",
    );
  }
  const absoluteSlope = Math.sqrt(syy) / Math.sqrt(sxx);
  const error =
    ((2 * getResidualSum(moments)) / (absoluteSlope * (1 + Math.abs(r)))) * unitX * unitWeight * unitY;
  return createFitThroughPivot(moments, Math.sign(r) * absoluteSlope, error, moments);
}
