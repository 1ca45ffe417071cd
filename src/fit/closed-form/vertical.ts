import { createVerticalLineError } from "../../core/error.ts";
import { isWeightRule, resolvePoints, type WeightRule } from "../../core/input/resolve.ts";
import { type LeastSquaresFit, setSkippedCount } from "../../core/line.ts";
import { validatePointOptions } from "../../core/options/validate-options.ts";
import type { InputPoint, Points } from "../../core/points.ts";
import { type CenteredMoments, computeVerticalSlope } from "../../moments/centered-moments.ts";
import type { Moments } from "../../moments/moments.ts";
import {
  computeCorrelation,
  convertSumOfSquares,
  createFitThroughPivot,
  getPivotMoments,
  getResidualSum,
  isMoments,
  resolveMoments,
  type ThroughOptions,
  temporaryMoments,
} from "./common.ts";

/**
 * The options of `fitVertical`.
 *
 * @example
 * const options: VerticalOptions = { weights: "1/x^2", through: [0, 0] };
 */
export interface VerticalOptions<Row = unknown> extends Omit<ThroughOptions<Row>, "weights"> {
  /** Multipliers of the squared residuals, or a calibration rule. A field named like a rule takes precedence. */
  readonly weights?: ThroughOptions<Row>["weights"] | WeightRule;
}

/**
 * Ordinary least squares: the line y = mx + b with the least sum of squared vertical distances.
 *
 * @example
 * const rows = [{ date: new Date("2024-01-01"), sales: 10 }, { date: new Date("2024-01-11"), sales: 30 }];
 * const trend = fitVertical(rows, { x: "date", y: "sales" });
 * yAt(trend, new Date("2024-01-06")); // 20
 */
export function fitVertical<Row>(
  points: Points<Row> | Moments,
  options: VerticalOptions<Row> = {},
): LeastSquaresFit {
  validatePointOptions(options, "vertical");
  if (!isWeightRule(options.weights) || isMoments(points)) {
    return solveVertical(
      resolveMoments(points, options as ThroughOptions<Row>, temporaryMoments),
      options.through,
    );
  }
  const resolved = resolvePoints(points, options, "vertical");
  const moments = resolveMoments(resolved, { weights: resolved.weights }, temporaryMoments);
  return setSkippedCount(solveVertical(moments, options.through), resolved);
}

export function solveVertical(moments: CenteredMoments, through?: InputPoint): LeastSquaresFit {
  const pivot = getPivotMoments(moments, through);
  const fit = createFitThroughPivot(
    pivot,
    selectVerticalSlope(pivot),
    convertSumOfSquares(getResidualSum(pivot), pivot.unitY, pivot),
    moments,
  );
  if (pivot.sxx === 0 || fit.slope === Infinity) throw createVerticalLineError();
  return fit;
}

/** In the units of `pivot`. Exactly 0 if the correlation is only rounding error. */
export function selectVerticalSlope(pivot: CenteredMoments): number {
  return computeCorrelation(pivot) === 0 ? 0 : computeVerticalSlope(pivot);
}
