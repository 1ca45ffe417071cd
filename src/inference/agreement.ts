// Whether two methods of measuring the same quantity agree (Bland and Altman 1999).
import type { Fit, Mutable } from "../core/line.ts";
import { getResidualSum } from "../fit/closed-form/common.ts";
import { computeVerticalSlope } from "../moments/centered-moments.ts";
import { getNormalCritical, getStudentCritical } from "./distributions.ts";
import type { AnalysisInput } from "./input.ts";
import { containsValue, createInterval } from "./interval.ts";
import type { Agreement, DifferenceStatistics, Intervals } from "./report.ts";

/** A limit within this relative distance of the tested value differs from it only by rounding. */
const ROUNDING_TOLERANCE = 16 * Number.EPSILON;

export function computeAgreement(
  { moments, summary }: AnalysisInput,
  { centroid }: Fit,
  { slopeCI, interceptCI }: Intervals,
  level: number,
): Agreement {
  const { n, weight, x, xLow, y, yLow, sxx, unitX, unitY } = moments;
  const mean = y * unitY - x * unitX + (yLow * unitY - xLow * unitX);
  // The differences scatter about the vertical fit, and drift as its slope departs from 1. Neither part cancels.
  const scatter = Math.sqrt(getResidualSum(moments) / weight) * unitY;
  const drift = Math.sqrt(sxx / weight) * (computeVerticalSlope(moments) * unitY - unitX);
  const agreement: Mutable<Agreement> = describeDifferences(mean, Math.hypot(scatter, drift), n, level);
  if (slopeCI) agreement.slopeContainsOne = containsValue(slopeCI, 1, ROUNDING_TOLERANCE);
  if (interceptCI) {
    const tolerance = ROUNDING_TOLERANCE * Math.abs(centroid[0]) + ROUNDING_TOLERANCE * Math.abs(centroid[1]);
    agreement.interceptContainsZero = containsValue(interceptCI, 0, tolerance);
  }
  const relative = summary?.relativeDifferences;
  if (relative)
    agreement.percent = describeDifferences(
      200 * relative.mean,
      200 * Math.sqrt(relative.variance),
      n,
      level,
    );
  return agreement;
}

/** `rmsDeviation` has the divisor n. */
function describeDifferences(
  mean: number,
  rmsDeviation: number,
  n: number,
  level: number,
): DifferenceStatistics {
  const sd = rmsDeviation * Math.sqrt(n / (n - 1));
  const z = getNormalCritical(level);
  const t = getStudentCritical(level, n - 1);
  const limits = createInterval(mean, z * sd);
  const limitHalfWidth = t * sd * Math.sqrt(1 / n + (z * z) / (2 * (n - 1)));
  return {
    meanDifference: mean,
    meanDifferenceCI: createInterval(mean, (t * sd) / Math.sqrt(n)),
    limits,
    limitsCI: [createInterval(limits[0], limitHalfWidth), createInterval(limits[1], limitHalfWidth)],
  };
}
