import { resolvePoints } from "../../core/input/resolve.ts";
import { type Fit, setSkippedCount } from "../../core/line.ts";
import { validatePointOptions } from "../../core/options/validate-options.ts";
import type { Accessors, Columns, Points } from "../../core/points.ts";
import { requirePoints } from "../closed-form/common.ts";
import { listSignedSlopes } from "./lists.ts";
import { computeMedianLine, createMedianFit, type Ranking } from "./median-line.ts";

/**
 * Theil–Sen: the median of the slopes between pairs of points. It resists up to 29% of outliers.
 *
 * @example
 * fitTheilSen({ x: [0, 1, 2, 3, 4], y: [1, 3, 5, 107, 9] }).slope; // 2
 */
export function fitTheilSen<Row>(points: Points<Row>, options: Accessors<Row> = {}): Fit {
  validatePointOptions(options, "theil-sen");
  const resolved = resolvePoints(requirePoints(points), options);
  return setSkippedCount(createMedianFit(computeMedianLine(resolved, rankTheilSen)), resolved);
}

export function rankTheilSen(sorted: Columns): Ranking {
  return { slopes: listSignedSlopes(sorted), sign: 1 };
}
