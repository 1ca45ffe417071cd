// Tests for scatter that changes along the line in a way that makes the classical intervals too narrow.
import { computeNormalTail } from "./distributions.ts";
import { type FourthMoments, getPowerSum } from "./fourth-moments.ts";

import type { ResidualModel, Residuals } from "./residual-model.ts";

/** A point's error has the standard deviation (`base` + `rate`·z)/√w. */
export interface ScatterModel {
  readonly base: number;
  readonly rate: number;
  /** Restricted, and up to a constant. */
  readonly logLikelihood: number;
}

export interface ScatterEvidence {
  /** The mean over the alternatives. Under equal scatter it exceeds k with a probability below 1/k. */
  readonly likelihoodRatio: number;
  /** The most likely alternative. */
  readonly best?: ScatterModel;
}

/** The tests read the points themselves up to this count. Above it sums are enough, so a stream can discard them. */
export const MAX_SMALL_SAMPLE = 256;

/** The alternatives σ ∝ t + offset·mean(t), where t is the distance from the dense end of the data. */
const ALTERNATIVE_OFFSETS = [0.75, 0.15, 0.03];
/** The alternatives grow more extreme, so after one with a smaller likelihood ratio than this the rest add nothing. */
const NEGLIGIBLE_RATIO = 0.01;

/**
 * Koenker's (1981) statistic for the covariates w·z, w·z² and w, by which the sandwich differs from the classical
 * variance. Returns a Bonferroni p-value.
 */
export function testScatterByMoments(model: ResidualModel, table: FourthMoments): number {
  const { n, weight } = model.pivot;
  const meanSquare = model.see / n;
  const squareVariance = getPowerSum(table, 0, 4) / n - meanSquare * meanSquare;
  const computeStatistic = (power: number, covariateSum: number): number => {
    const sumOfSquares = getPowerSum(table, 2 * power, 0);
    const spread = sumOfSquares - (covariateSum * covariateSum) / n;
    // A constant covariate leaves only rounding error.
    if (!(spread > 1e-9 * sumOfSquares && squareVariance > 1e-9 * meanSquare * meanSquare)) return 0;
    return (
      (getPowerSum(table, power, 2) - meanSquare * covariateSum) /
      Math.sqrt(spread) /
      Math.sqrt(squareVariance)
    );
  };
  const quadratic = computeStatistic(2, model.szz);
  const largest = model.hasHeight
    ? Math.max(quadratic, Math.abs(computeStatistic(1, 0)), computeStatistic(0, weight))
    : quadratic;
  return 4 * computeNormalTail(largest);
}

/**
 * In a small sample a point of high leverage attracts the line and hides its own error, so tests of residuals have
 * little power. This compares restricted likelihoods of weighted refits.
 */
export function fitScatterModels(model: ResidualModel, residuals: Residuals): ScatterEvidence {
  const { n, weight } = model.pivot;
  const { z } = residuals;
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  for (let i = 0; i < n; i++) {
    min = Math.min(min, z[i]);
    max = Math.max(max, z[i]);
    sum += z[i];
  }
  const mean = sum / n;
  const denseEnd = mean - min <= max - mean ? min : max;
  const rate = 1 / (mean - denseEnd);
  const nullLikelihood = computeLogLikelihood(model, weight, model.szz, model.see);
  let ratioSum = 0;
  let best: ScatterModel | undefined;
  for (const offset of ALTERNATIVE_OFFSETS) {
    const fitted = fitScatterModel(model, residuals, offset - rate * denseEnd, rate);
    if (fitted.logLikelihood > (best?.logLikelihood ?? -Infinity)) best = fitted;
    const ratio = Math.exp(fitted.logLikelihood - nullLikelihood);
    ratioSum += ratio;
    if (ratio < NEGLIGIBLE_RATIO) break;
  }
  return { likelihoodRatio: ratioSum / ALTERNATIVE_OFFSETS.length || 0, best };
}

/** Refits the line with σ ∝ (`base` + `rate`·z)/√w, to estimate the factor. */
function fitScatterModel(
  model: ResidualModel,
  { z, e, w }: Residuals,
  base: number,
  rate: number,
): ScatterModel {
  const { n } = model.pivot;
  let sw = 0;
  let sz = 0;
  let se = 0;
  let szz = 0;
  let sze = 0;
  let see = 0;
  // The factors are at least 0.03 and have a mean below 2, so 64 of them cannot leave the float64 range.
  let product = 1;
  let logProduct = 0;
  for (let i = 0; i < n; i++) {
    const sd = base + rate * z[i];
    const weight = w[i] / (sd * sd);
    sw += weight;
    sz += weight * z[i];
    se += weight * e[i];
    szz += weight * z[i] * z[i];
    sze += weight * z[i] * e[i];
    see += weight * e[i] * e[i];
    product *= sd;
    if (i % 64 === 63) {
      logProduct += Math.log(product);
      product = 1;
    }
  }
  const reciprocalWeight = model.hasHeight ? 1 / sw : 0;
  const spread = szz - sz * sz * reciprocalWeight;
  const residualSum = see - se * se * reciprocalWeight - (sze - sz * se * reciprocalWeight) ** 2 / spread;
  const logLikelihood = computeLogLikelihood(model, sw, spread, residualSum) - logProduct - Math.log(product);
  const factor = Math.sqrt(residualSum / model.degreesOfFreedom);
  return { base: factor * base, rate: factor * rate, logLikelihood };
}

function computeLogLikelihood(
  { hasHeight, degreesOfFreedom }: ResidualModel,
  weight: number,
  spread: number,
  residualSum: number,
): number {
  return -(Math.log(hasHeight ? weight * spread : spread) + degreesOfFreedom * Math.log(residualSum)) / 2;
}
