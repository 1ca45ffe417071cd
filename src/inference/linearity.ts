// Passing and Bablok's (1983) cusum test: a curve gives long runs of points on one side of the line.
import { computeKolmogorovPValue } from "./distributions.ts";
import type { RankedResiduals } from "./ranked-residuals.ts";
import type { Linearity } from "./report.ts";

/**
 * The fitted slope absorbs any drift, which leaves this fraction of the variance of a random walk (simulated).
 * The 1983 rule has 0.5, and rejects 8% of straight lines at the 5% level.
 */
const FITTED_VARIANCE = 0.56;
/** In rounded data ties pin the slope, so it absorbs nothing. This many times √n points then lie on the line. */
const PINNING_COUNT = 3;

/** Undefined unless points lie on both sides of the line. */
export function testLinearity({ signs, positions, order }: RankedResiduals): Linearity | undefined {
  const n = signs.length;
  let aboveCount = 0;
  let belowCount = 0;
  for (let i = 0; i < n; i++) {
    if (signs[i] > 0) aboveCount++;
    else if (signs[i] < 0) belowCount++;
  }
  if (aboveCount === 0 || belowCount === 0) return undefined;

  // The scores √(below/above) and −√(above/below), times √(above·below), are integers.
  let sum = 0;
  let maxSum = 0;
  for (let k = 0; k < n - 1; k++) {
    const sign = signs[order[k]];
    if (sign !== 0) sum += sign > 0 ? belowCount : -aboveCount;
    // Points at one position have no order among themselves.
    if (positions[order[k + 1]] !== positions[order[k]]) maxSum = Math.max(maxSum, Math.abs(sum));
  }
  const maxCusum = maxSum / Math.sqrt(aboveCount * belowCount);
  const offLineCount = aboveCount + belowCount;
  const pinnedFraction = Math.min(1, Math.max(0, n - offLineCount - 2) / (PINNING_COUNT * Math.sqrt(n)));
  const varianceFraction = FITTED_VARIANCE + (1 - FITTED_VARIANCE) * pinnedFraction;
  const scale = Math.sqrt(varianceFraction * offLineCount + 1);
  return { maxCusum, pValue: computeKolmogorovPValue(maxCusum / scale) };
}
