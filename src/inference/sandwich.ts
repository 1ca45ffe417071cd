// Standard errors that allow for unequal scatter: HC4 (Cribari-Neto 2004), applied to each method's influence function.
import { convertUnit } from "../core/units.ts";
import { type FourthMoments, getPowerSum } from "./fourth-moments.ts";
import type { LineErrors } from "./line-estimate.ts";
import type { ResidualModel, Residuals } from "./residual-model.ts";
import type { ScatterModel } from "./unequal-scatter.ts";

/** Nearer to a leverage of 1, a residual is only rounding error. */
const MIN_COMPLEMENT = 1e-9;
/** Below this leverage, three terms of each series give 13 digits at a fraction of the cost of `exp` and `log1p`. */
const MAX_SERIES_LEVERAGE = 2e-4;

/**
 * A squared residual is divided by (1 − leverage) to a power of at most 4. `maxExcess` limits that factor to a
 * multiple of the jackknife's, whose power is 2. Undefined if one point alone determines the slope.
 */
export function computeSandwichErrors(
  model: ResidualModel,
  { z, e, w }: Residuals,
  maxExcess: number,
): LineErrors | undefined {
  const { n } = model.pivot;
  let heightSum = 0;
  let productSum = 0;
  let slopeSum = 0;
  for (let i = 0; i < n; i++) {
    const leverage = w[i] * computeUnitLeverage(model, z[i] * z[i]);
    const variance = (w[i] * e[i]) ** 2 * computeInflation(model, leverage, maxExcess);
    heightSum += variance;
    productSum += variance * z[i];
    slopeSum += variance * z[i] * z[i];
  }
  return createErrors(model, heightSum, productSum, slopeSum);
}

/** The large-sample form, in which one typical leverage replaces that of each point. */
export function estimateSandwichErrors(
  model: ResidualModel,
  table: FourthMoments,
  maxExcess: number,
): LineErrors | undefined {
  const mean = computeMeanLeverage(model, table);
  // The farthest points dominate the sum, so the excess over the 4/n of a normal x counts more.
  // √mean bounds every leverage.
  const leverage = Math.min(Math.sqrt(mean), mean + Math.max(0, mean - 4 / model.pivot.n) / 2);
  const inflation = computeInflation(model, leverage, maxExcess);
  const [heightSum, productSum, slopeSum] = [0, 1, 2].map(
    (power) => inflation * getPowerSum(table, power, 2),
  );
  return createErrors(model, heightSum, productSum, slopeSum);
}

/** The sandwich with each point's variance taken from `scatter`, not from its residual. */
export function computeModelErrors(
  model: ResidualModel,
  { z, w }: Residuals,
  { base, rate }: ScatterModel,
): LineErrors | undefined {
  const sums = [0, 0, 0];
  for (let i = 0; i < model.pivot.n; i++) {
    const variance = w[i] * (base + rate * z[i]) ** 2;
    for (let power = 0; power < sums.length; power++) sums[power] += variance * z[i] ** power;
  }
  return createErrors(model, sums[0], sums[1], sums[2]);
}

/** The mean of the leverages, weighted by each point's contribution to Σwz². */
export function computeMeanLeverage({ hasHeight, pivot, szz }: ResidualModel, table: FourthMoments): number {
  const heightPart = hasHeight ? getPowerSum(table, 2, 0) / pivot.weight : 0;
  return (heightPart + getPowerSum(table, 4, 0) / szz) / szz;
}

function computeUnitLeverage({ hasHeight, pivot, szz }: ResidualModel, zSquared: number): number {
  return (hasHeight ? 1 / pivot.weight : 0) + zSquared / szz;
}

/** HC4's factor for a squared residual. */
function computeInflation({ hasHeight, pivot }: ResidualModel, leverage: number, maxExcess: number): number {
  if (leverage > 1 - MIN_COMPLEMENT) return NaN;
  const exponent = Math.min(4, (pivot.n * leverage) / (hasHeight ? 2 : 1));
  if (leverage < MAX_SERIES_LEVERAGE && maxExcess >= 2) {
    const logarithm = exponent * leverage * (1 + leverage * (1 / 2 + leverage / 3));
    return 1 + logarithm * (1 + logarithm * (1 / 2 + logarithm / 6));
  }
  return Math.min(Math.exp(-exponent * Math.log1p(-leverage)), maxExcess / (1 - leverage) ** 2);
}

/** From the sums of (w·e)² times 1, z and z². */
function createErrors(
  { pivot, hasHeight, sensitivity }: ResidualModel,
  heightSum: number,
  productSum: number,
  slopeSum: number,
): LineErrors | undefined {
  const { weight, unitX, unitY } = pivot;
  const ratio = hasHeight && slopeSum > 0 ? productSum / slopeSum : 0;
  const errors = {
    waistOffset: 0 - ratio * (sensitivity / weight) * unitX,
    heightSE: hasHeight ? (Math.sqrt(Math.max(0, heightSum - ratio * productSum)) / weight) * unitY : 0,
    slopeSE: convertUnit(Math.sqrt(Math.max(0, slopeSum)) / Math.abs(sensitivity), unitY, unitX),
  };
  return Number.isFinite(errors.waistOffset + errors.heightSE + errors.slopeSE) ? errors : undefined;
}
