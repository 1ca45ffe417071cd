import { createTooFewPointsError } from "../core/error.ts";
import { findPositiveIndices } from "../core/gather.ts";
import { expandToInputRows, resolvePoints } from "../core/input/resolve.ts";
import { setSkippedCount } from "../core/line.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import type { Accessors, Points } from "../core/points.ts";
import { fitWithSigma, type NoisyFit, SEARCH_OPTIONS } from "./result.ts";
import { selectInliers } from "./select-inliers.ts";

/**
 * The options of `fitRobust`.
 *
 * @example
 * const options: RobustOptions = { threshold: 0.05, seed: 2 };
 */
export interface RobustOptions<Row = unknown> extends Accessors<Row> {
  /** The largest perpendicular distance of an inlier. Without it, the noise is estimated. */
  readonly threshold?: number;
  /** Selects the random sample. An integer of at most 32 bits; default 1. */
  readonly seed?: number;
}

/**
 * The total least squares fit of the inliers.
 *
 * @example
 * const { slope, sigma, inliers }: RobustFit = fitRobust([[0, 1], [1, 3], [2, 5], [3, 40], [4, 9]]);
 */
export interface RobustFit extends NoisyFit {
  /** 1 for each point that was fitted, and 0 for an outlier or a skipped row. */
  readonly inliers: Uint8Array;
}

/**
 * Total least squares on the points that follow one line. For another method, use `analyze` with
 * `outliers: "exclude"`.
 *
 * @example
 * fitRobust([[0, 1], [1, 3], [2, 5], [3, 40], [4, 9]]).inliers; // Uint8Array [1, 1, 1, 0, 1]
 */
export function fitRobust<Row>(points: Points<Row>, options: RobustOptions<Row> = {}): RobustFit {
  validateOptions(options, "robust", SEARCH_OPTIONS);
  const resolved = resolvePoints(points, options);
  if (resolved.x.length < 2) throw createTooFewPointsError(resolved.x.length);
  const mask = selectInliers(resolved, {
    method: "robust",
    threshold: options.threshold,
    seed: options.seed,
  });
  const fit = setSkippedCount(fitWithSigma(resolved, findPositiveIndices(mask)), resolved);
  return Object.assign(fit, { inliers: expandToInputRows(mask, resolved, 0) });
}
