import { resolvePoints } from "../../core/input/resolve.ts";
import { type Fit, setSkippedCount } from "../../core/line.ts";
import { FIT_OPTIONS } from "../../core/options/method-options.ts";
import { validateOptions } from "../../core/options/validate-options.ts";
import type { Accessors, Columns, Points } from "../../core/points.ts";
import { requirePoints } from "../closed-form/common.ts";
import { listAbsoluteSlopes, listShiftedSlopes } from "./lists.ts";
import { computeMedianLine, createMedianFit, type Ranker, type Ranking } from "./median-line.ts";
import { sortPoints } from "./sweep.ts";
import { computeKendallScore } from "./ties.ts";

/**
 * The options of `fitPassingBablok`.
 *
 * @example
 * const options: PassingBablokOptions = { variant: "equivariant" };
 */
export interface PassingBablokOptions<Row = unknown> extends Accessors<Row> {
  /** `"classic"` (1983, the default) suits slopes near 1; `"equivariant"` (1988) follows any change of units. */
  readonly variant?: "classic" | "equivariant";
}

/**
 * Passing–Bablok: a median of pair slopes that allows for errors in both x and y.
 *
 * @example
 * const { slope, intercept } = fitPassingBablok({ x: [1, 2, 3, 4, 5], y: [1.1, 2.1, 2.9, 4.2, 5.1] });
 */
export function fitPassingBablok<Row>(points: Points<Row>, options: PassingBablokOptions<Row> = {}): Fit {
  validateOptions(options, "passing-bablok", FIT_OPTIONS);
  const rank = getPassingBablokRanker(options.variant);
  const resolved = resolvePoints(requirePoints(points), options);
  return setSkippedCount(createMedianFit(computeMedianLine(resolved, rank)), resolved);
}

export function getPassingBablokRanker(
  variant: PassingBablokOptions["variant"] = FIT_OPTIONS.variant.default,
): Ranker {
  return variant === "classic" ? rankClassic : rankEquivariant;
}

/** The 1983 rule presumes that y rises with x, so falling points are mirrored first. */
function rankClassic(sorted: Columns): Ranking {
  if (computeKendallScore(sorted).score >= 0) return { slopes: listShiftedSlopes(sorted), sign: 1 };
  return { slopes: listShiftedSlopes(sortPoints({ x: sorted.x, y: sorted.y.map((y) => -y) })), sign: -1 };
}

function rankEquivariant(sorted: Columns): Ranking {
  const { score, orderByY } = computeKendallScore(sorted);
  return { slopes: listAbsoluteSlopes(sorted, orderByY), sign: score >= 0 ? 1 : -1 };
}
