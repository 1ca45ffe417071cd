// Noise that grows along a line: σ²(x) ∝ 1 + (rate·|x − origin|)^power. Power 1 describes counts, and power 2 a
// constant coefficient of variation above a detection limit (Rocke and Lorenzato, 1995).
import { gatherValues } from "../../core/gather.ts";
import { selectByRank } from "../../core/order.ts";
import { END_BLOCK, SIGMA_RATIO, VARIANCE_GAIN } from "../constants.ts";
import type { Consensus } from "../estimator.ts";
import { countAtMost, createIndices } from "../indices.ts";
import {
  computeResidual,
  type RegressionData,
  RegressionEstimator,
  type RegressionLine,
} from "./regression.ts";

export interface VarianceFunction {
  readonly origin: number;
  /** The distance from `origin` counts on the side of this sign, or on both sides if it is 0. */
  readonly side: number;
  readonly rate: number;
  readonly power: number;
}

function computeRelativeVariance({ origin, side, rate, power }: VarianceFunction, x: number): number {
  const distance = rate * (side === 0 ? Math.abs(x - origin) : Math.max(0, side * (x - origin)));
  return 1 + (power === 1 ? distance : distance * distance);
}

export function applyVarianceFunction(data: RegressionData, variance?: VarianceFunction): RegressionData {
  if (!variance) return data;
  const rootWeights = new Float64Array(data.x.length);
  for (let i = 0; i < rootWeights.length; i++) {
    rootWeights[i] = data.rootWeights[i] / Math.sqrt(computeRelativeVariance(variance, data.x[i]));
  }
  return { ...data, rootWeights };
}

/**
 * The variance function of the inliers, by restricted maximum likelihood over a grid.
 * `undefined` unless it is better than constant variance. `zeroY` is the normalized value of y = 0.
 */
export function fitVarianceFunction(
  data: RegressionData,
  { model: line, inliers: subset }: Consensus<RegressionLine>,
  zeroY: number,
): VarianceFunction | undefined {
  const x = gatherValues(data.x, subset);
  const residuals = new Float64Array(x.length);
  const weights = new Float64Array(x.length);
  let [minX, maxX] = [Infinity, -Infinity];
  for (let k = 0; k < x.length; k++) {
    residuals[k] = computeResidual(line, x[k], data.y[subset[k]]);
    weights[k] = data.rootWeights[subset[k]] ** 2;
    minX = Math.min(minX, x[k]);
    maxX = Math.max(maxX, x[k]);
  }
  const { step, precision } = data.quantizationY;
  const minVariance = (step / 2) ** 2 + precision ** 2;
  const computeCost = (variance: VarianceFunction): number =>
    computeRestrictedCost(x, residuals, weights, minVariance, variance);

  const constantCost = computeCost({ origin: 0, side: 0, rate: 0, power: 1 });
  let best: VarianceFunction | undefined;
  let bestCost = constantCost - VARIANCE_GAIN.candidate;
  for (const { origin, side } of listOrigins(minX, maxX, line, zeroY)) {
    for (const power of [1, 2]) {
      let minCost = constantCost;
      for (let ratio = 2; ratio < 2 ** 24; ratio *= 2) {
        const variance = { origin, side, rate: ratio / (maxX - minX), power };
        const cost = computeCost(variance);
        if (cost < bestCost) [best, bestCost] = [variance, cost];
        if (!(cost < minCost + 1)) break;
        minCost = Math.min(minCost, cost);
      }
    }
  }
  return best;
}

/** A rough function from the lower tertile of the residuals near each origin, unless they are similar. `data` is sorted by x. */
export function guessVarianceFunction(
  data: RegressionData,
  line: RegressionLine,
  zeroY: number,
): VarianceFunction | undefined {
  const { x } = data;
  const distances = new Float64Array(x.length);
  new RegressionEstimator(data).computeDistances(line, createIndices(x.length), distances);
  const size = Math.min(
    x.length >> 1,
    Math.max(END_BLOCK.minCount, Math.round(END_BLOCK.fraction * x.length)),
  );
  const blocks = listOrigins(x[0], x[x.length - 1], line, zeroY).map(({ origin, side }) => {
    const start = Math.max(0, Math.min(x.length - size, countAtMost(x, origin) - (size >> 1)));
    // Points that are tied in x are ordered by y, so a block takes all of them.
    const block = distances.slice(x.indexOf(x[start]), x.lastIndexOf(x[start + size - 1]) + 1);
    return {
      origin,
      side,
      center: x[start + (size >> 1)],
      sigma: selectByRank(block, Math.floor(block.length / 3)),
    };
  });
  blocks.sort((first, second) => first.sigma - second.sigma);
  const [quiet, noisy] = [blocks[0], blocks[blocks.length - 1]];
  const rate = noisy.sigma / quiet.sigma / Math.abs(noisy.center - quiet.center);
  if (noisy.sigma < SIGMA_RATIO * quiet.sigma || !Number.isFinite(rate)) return undefined;
  return { origin: quiet.origin, side: quiet.side, rate, power: 2 };
}

/** Where the noise may be least: at either end, or where the line crosses y = 0. */
function listOrigins(
  minX: number,
  maxX: number,
  line: RegressionLine,
  zeroY: number,
): Pick<VarianceFunction, "origin" | "side">[] {
  const root = line.x + (zeroY - line.y) / line.slope;
  const ends = [
    { origin: minX, side: 1 },
    { origin: maxX, side: -1 },
  ];
  return root > minX && root < maxX ? [...ends, { origin: root, side: 0 }] : ends;
}

/** The negative restricted log-likelihood, up to a constant, with the line and σ profiled out. */
function computeRestrictedCost(
  x: Float64Array,
  residuals: Float64Array,
  weights: Float64Array,
  minVariance: number,
  variance: VarianceFunction,
): number {
  let logProduct = 0;
  let product = 1;
  let sumW = 0;
  let sumU = 0;
  let sumR = 0;
  let sumUU = 0;
  let sumUR = 0;
  let sumRR = 0;
  for (let k = 0; k < x.length; k++) {
    const relativeVariance = computeRelativeVariance(variance, x[k]);
    const weight = weights[k] / relativeVariance;
    const u = x[k] - variance.origin;
    const r = residuals[k];
    sumW += weight;
    sumU += weight * u;
    sumR += weight * r;
    sumUU += weight * u * u;
    sumUR += weight * u * r;
    sumRR += weight * (r * r + minVariance);
    // One logarithm serves many factors.
    product *= relativeVariance;
    if (product < 1e200) continue;
    logProduct += Math.log(product);
    product = 1;
  }
  sumUU -= (sumU * sumU) / sumW;
  sumUR -= (sumU * sumR) / sumW;
  sumRR -= (sumR * sumR) / sumW + (sumUR * sumUR) / sumUU;
  return ((x.length - 2) * Math.log(sumRR) + logProduct + Math.log(product * sumW * sumUU)) / 2;
}
