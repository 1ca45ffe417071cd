// The confidence band of a median method, in closed form. The line's height errs because its slope does, and because
// it is a median.
import { centerX } from "../core/anchor.ts";
import type { Interval } from "../core/interval.ts";
import type { Fit } from "../core/line.ts";
import { computeMedian, selectByRank } from "../core/order.ts";
import type { Columns } from "../core/points.ts";
import { computeIntercepts } from "../fit/slopes/median-line.ts";
import { createLineEstimate, type Envelope, type LineEstimate, type LineOffset } from "./line-estimate.ts";
import { computeConcordances, type RankedResiduals } from "./ranked-residuals.ts";

/** The sign test's limits and the lines at the slope's limits, which are independent under equal scatter. */
export function createRankEnvelope(
  { anchor, slope, n }: Fit,
  points: Columns,
  slopeCI: Interval,
  critical: number,
): Envelope | undefined {
  const rank = Math.round((n + 1 - critical * Math.sqrt(n)) / 2);
  if (rank < 1) return undefined;
  const heights = computeIntercepts(points, slope, anchor.x, anchor.y);
  const median = computeMedian(heights);
  const computeOffset = (limit: number): LineOffset => [
    computeMedian(computeIntercepts(points, limit, anchor.x, anchor.y)) - median,
    limit - slope,
  ];
  return {
    height: [selectByRank(heights, rank - 1) - median, selectByRank(heights, n - rank) - median],
    lines: [computeOffset(slopeCI[0]), computeOffset(slopeCI[1])],
  };
}

/**
 * Adjusts `envelope` for unequal scatter, with the observed variance of Kendall's score in place of the assumed
 * `scoreVariance`, and its observed correlation with the sign test's score.
 */
export function createRankEstimate(
  fit: Fit,
  { height, lines }: Envelope,
  residuals: RankedResiduals,
  scoreVariance: number,
  critical: number,
): LineEstimate {
  const concordances = computeConcordances(residuals);
  let squareSum = 0;
  let productSum = 0;
  for (let i = 0; i < fit.n; i++) {
    squareSum += concordances[i] ** 2;
    productSum += concordances[i] * residuals.signs[i];
  }
  const scale = Math.max(1, Math.sqrt(squareSum / scoreVariance));
  const correlation = productSum / Math.sqrt(squareSum * fit.n) || 0;
  const [low, high] = lines.map(([offset, slope], side): LineOffset => {
    const heightLimit = height[correlation >= 0 ? side : 1 - side];
    return [scale * offset + Math.abs(correlation) * heightLimit + 0, scale * slope];
  });
  const independentFraction = Math.sqrt(1 - correlation ** 2);
  const adjustedHeight: Interval = [independentFraction * height[0] + 0, independentFraction * height[1]];
  const slopeWidth = high[1] - low[1];
  const errors = {
    waistOffset: slopeWidth > 0 ? (low[0] - high[0]) / slopeWidth : centerX(fit.anchor, fit.centroid[0]),
    heightSE: (adjustedHeight[1] - adjustedHeight[0]) / (2 * critical),
    slopeSE: slopeWidth / (2 * critical),
  };
  return createLineEstimate(fit, errors, {
    critical,
    envelopes: [{ height: adjustedHeight, lines: [low, high] }],
  });
}
