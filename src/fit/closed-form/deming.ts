import { createOptionError } from "../../core/error.ts";
import { type ResolvedPoints, resolvePoints } from "../../core/input/resolve.ts";
import { type LeastSquaresFit, setSkippedCount } from "../../core/line.ts";
import { FIT_OPTIONS } from "../../core/options/method-options.ts";
import { validateOptions } from "../../core/options/validate-options.ts";
import type { Channel, Points, WeightOptions } from "../../core/points.ts";
import { computeMaxMagnitude } from "../../core/units.ts";
import type { Moments } from "../../moments/moments.ts";
import { requirePoints, resolveMoments, temporaryMoments } from "./common.ts";
import { solveDeming } from "./major-axis.ts";
import { solveProportionalDeming, validatePositiveColumn } from "./proportional-errors.ts";

/**
 * The options of `fitDeming`.
 *
 * @example
 * const options: DemingOptions = { varianceRatio: 4, errors: "proportional" };
 */
export interface DemingOptions<Row = unknown> extends WeightOptions<Row> {
  /**
   * var(error in y) / var(error in x): a ratio of variances, not of standard deviations.
   * Default 1, or with replicates their estimate of it.
   */
  readonly varianceRatio?: number;
  /** `"proportional"` is for errors that grow with the level (a constant CV). Default `"constant"`. */
  readonly errors?: "constant" | "proportional";
  /** A second reading of each x. The mean of the two is fitted. */
  readonly xReplicate?: Channel<Row>;
  /** A second reading of each y. The mean of the two is fitted. */
  readonly yReplicate?: Channel<Row>;
}

/**
 * The result of `fitDeming`.
 *
 * @example
 * const { varianceRatio }: DemingFit = fitDeming({ x: [1, 5], y: [2, 6] }, { xReplicate: [2, 4], yReplicate: [4, 8] });
 */
export interface DemingFit extends LeastSquaresFit {
  /** Present if it was estimated from replicates. */
  readonly varianceRatio?: number;
}

/** The points that Deming's fit is applied to: x and y are the means of any replicates. */
export interface DemingPoints extends ResolvedPoints {
  readonly varianceRatio: number;
  readonly isRatioEstimated: boolean;
}

type ErrorModel = Pick<DemingOptions, "varianceRatio" | "errors">;

/**
 * Deming's line, for errors in x and y whose variances have a known ratio δ. E is Σw(y − mx − b)²/(δ + m²).
 *
 * @example
 * fitDeming({ x: [1, 2, 3, 4], y: [1.1, 1.9, 3.2, 3.9] }, { varianceRatio: 4 }).slope;
 */
export function fitDeming<Row>(points: Points<Row> | Moments, options: DemingOptions<Row> = {}): DemingFit {
  validateOptions(options, "deming", FIT_OPTIONS);
  const { varianceRatio, proportional } = resolveDemingOptions(options);
  if (!proportional && options.xReplicate === undefined && options.yReplicate === undefined) {
    return solveDeming(resolveMoments(points, options, temporaryMoments), varianceRatio);
  }
  const data = averageReplicates(resolvePoints(requirePoints(points), options), options);
  const fit = proportional
    ? solveProportionalDeming(data).fit
    : solveDeming(resolveMoments(data, { weights: data.weights }), data.varianceRatio);
  return setSkippedCount(data.isRatioEstimated ? { ...fit, varianceRatio: data.varianceRatio } : fit, data);
}

export function resolveDemingOptions({
  varianceRatio = FIT_OPTIONS.varianceRatio.default,
  errors,
}: ErrorModel): {
  varianceRatio: number;
  proportional: boolean;
} {
  return { varianceRatio, proportional: errors === "proportional" };
}

/** Replaces x and y by the means of their replicates, if any, and determines the variance ratio. */
export function averageReplicates(points: ResolvedPoints, options: ErrorModel): DemingPoints {
  const { varianceRatio, proportional } = resolveDemingOptions(options);
  const { xReplicate, yReplicate } = points;
  const means = { ...points, x: computeMeans(points.x, xReplicate), y: computeMeans(points.y, yReplicate) };
  if (options.varianceRatio !== undefined || (!xReplicate && !yReplicate)) {
    return { ...means, varianceRatio, isRatioEstimated: false };
  }
  const ratio =
    computeDifferenceNorm(points, "y", proportional && means.y) /
    computeDifferenceNorm(points, "x", proportional && means.x);
  if (ratio ** 2 === 0 || ratio ** 2 === Infinity) {
    throw createOptionError(
      "yReplicate",
      "gives a variance ratio outside the float64 range. Rescale x or y.",
    );
  }
  return { ...means, varianceRatio: ratio ** 2, isRatioEstimated: true };
}

export function computeMeans(first: Float64Array, second?: Float64Array): Float64Array {
  return second ? first.map((value, i) => value / 2 + second[i] / 2) : first;
}

/** √Σ(first − second)² over the points of positive weight, with each difference relative to `levels` if given. */
function computeDifferenceNorm(
  points: ResolvedPoints,
  name: "x" | "y",
  levels: Float64Array | false,
): number {
  const option = `${name}Replicate` as const;
  const replicate = points[option];
  if (!replicate) {
    throw createOptionError(option, "is required to estimate the variance ratio, unless the ratio is given.");
  }
  if (levels) validatePositiveColumn(name, levels, points);
  const differences = points[name].map((value, i) =>
    points.weights?.[i] === 0 ? 0 : (value - replicate[i]) / (levels ? levels[i] : 1),
  );
  const scale = computeMaxMagnitude(differences);
  if (scale === 0 && differences.length > 1) {
    throw createOptionError(
      option,
      `equals ${name} in every row, so the variance ratio cannot be estimated.`,
    );
  }
  return scale * Math.sqrt(differences.reduce((sum, difference) => sum + (difference / scale) ** 2, 0));
}
