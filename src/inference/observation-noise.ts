// The error of one new observation about a vertical fit, for prediction intervals and calibration.
import { getResidualSum } from "../fit/closed-form/common.ts";
import type { CenteredMoments } from "../moments/centered-moments.ts";
import { getStudentCritical } from "./distributions.ts";
import { type FourthMoments, getPowerSum, shiftU } from "./fourth-moments.ts";
import type { AnalysisInput } from "./input.ts";
import type { ErrorSelection } from "./interval-rule.ts";
import type { ObservationNoise } from "./line-estimate.ts";
import type { PointSummary } from "./point-summary.ts";
import type { ResidualModel } from "./residual-model.ts";
import { computeMeanLeverage } from "./sandwich.ts";

export function computeResidualSD(pivot: CenteredMoments, degreesOfFreedom: number): number {
  return Math.sqrt(getResidualSum(pivot) / degreesOfFreedom) * pivot.unitY * Math.sqrt(pivot.unitWeight);
}

/** Undefined for a column of weights, which does not determine the weight of a new observation. */
export function estimateObservationNoise(
  { model, table }: ErrorSelection,
  { weighting, summary }: AnalysisInput,
  level: number,
): ObservationNoise | undefined {
  if (weighting === "column") return undefined;
  const growth = table && summary && estimateGrowth(model, table, summary, level);
  return {
    sd: computeResidualSD(model.pivot, model.degreesOfFreedom),
    ...(weighting && { weightRule: weighting }),
    ...(growth && { growth }),
  };
}

/** Fits var(e) = base² + rate²·t² to the squared residuals, where t is the distance from the end with less scatter. */
function estimateGrowth(
  model: ResidualModel,
  table: FourthMoments,
  { domain }: PointSummary,
  level: number,
): ObservationNoise["growth"] {
  const { pivot, degreesOfFreedom } = model;
  const { n, unitX, unitY } = pivot;
  const weightSum = getPowerSum(table, 0, 0);
  const meanSquare = getPowerSum(table, 0, 2) / weightSum;
  const isIncreasing = getPowerSum(table, 1, 2) >= meanSquare * getPowerSum(table, 1, 0);
  const origin = domain[isIncreasing ? 0 : 1] / unitX - pivot.x - pivot.xLow;
  const shifted = table.slice();
  shiftU(shifted, -origin);
  const [meanT2, meanT4] = [2, 4].map((power) => getPowerSum(shifted, power, 0) / weightSum);
  const covariance = getPowerSum(shifted, 2, 2) / weightSum - meanSquare * meanT2;
  const fittedRateSquared = covariance / (meanT4 - meanT2 * meanT2);
  const baseSquared = Math.max(0, meanSquare - fittedRateSquared * meanT2);
  const rateSquared = Math.min(fittedRateSquared, meanSquare / meanT2);
  if (!(rateSquared > 0)) return undefined;
  // A few distant points may determine the rate. Their residuals are shrunk, and have few degrees of freedom.
  const effectiveDf = Math.min(degreesOfFreedom, Math.round((n * meanT2 * meanT2) / meanT4) + 1);
  const criticalRatio = getStudentCritical(level, effectiveDf) / getStudentCritical(level, degreesOfFreedom);
  const scale = (unitY * criticalRatio) / (1 - computeMeanLeverage(model, table));
  return {
    base: scale * Math.sqrt(baseSquared),
    rate: (scale * Math.sqrt(rateSquared)) / unitX,
    originOffset: origin * unitX + 0,
  };
}
