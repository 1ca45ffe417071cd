// The inliers of y on x, where the noise may grow along the line.
import { findPositiveIndices } from "../core/gather.ts";
import type { Random } from "../core/random.ts";
import {
  MAX_VARIANCE_ROUNDS,
  MIN_UNTIED_FRACTION,
  ONE_SIDED,
  OUTLIER_COST,
  PILOT_SAMPLE_SIZE,
  SIGMA_RATIO,
  VARIANCE_GAIN,
} from "./constants.ts";
import type { Consensus } from "./estimator.ts";
import {
  computeResidual,
  gatherData,
  type RegressionData,
  RegressionEstimator,
  type RegressionLine,
} from "./estimators/regression.ts";
import {
  applyVarianceFunction,
  fitVarianceFunction,
  guessVarianceFunction,
  type VarianceFunction,
} from "./estimators/variance-function.ts";
import { computeLabelCost, runForwardSearch } from "./forward-search.ts";
import { composeIndices, computeComplement, createIndices, createMask, thinIndices } from "./indices.ts";
import { findMajority, findStructure, type Structure, trimClutter } from "./structure.ts";

export interface RegressionStructure extends Structure<RegressionLine> {
  readonly variance?: VarianceFunction;
}

/** `data` is sorted by x. `zeroY` is the normalized value of y = 0. */
export function findRegressionStructure(
  data: RegressionData,
  zeroY: number,
  random: Random,
): RegressionStructure | undefined {
  const constant = findStructure(new RegressionEstimator(data), random);
  if (!constant) return undefined;
  const uncensored = findUncensoredStructure(data, constant, random);
  if (uncensored) return uncensored;
  const variance = selectVarianceFunction(data, constant, zeroY, random);
  if (!variance) return constant;
  const estimator = new RegressionEstimator(applyVarianceFunction(data, variance));
  const majority = findMajority(estimator, random);
  return majority ? { ...trimClutter(estimator, majority), variance } : constant;
}

/** Readings that are tied at a detection limit lie on a horizontal line. The line of the others replaces it. */
function findUncensoredStructure(
  data: RegressionData,
  { model, inliers }: Consensus<RegressionLine>,
  random: Random,
): Consensus<RegressionLine> | undefined {
  const { y } = data;
  const limit = y[inliers[0]];
  if (model.spread > model.sigma || inliers.some((i) => y[i] !== limit)) return undefined;
  const others = computeComplement(inliers, y.length);
  const aboveCount = others.filter((i) => y[i] > limit).length;
  if (others.length < MIN_UNTIED_FRACTION * y.length || aboveCount % others.length > 0) return undefined;
  const estimator = new RegressionEstimator(gatherData(data, others));
  const start = findMajority(estimator, random);
  if (!start) return undefined;
  const result = runForwardSearch(new RegressionEstimator(data), {
    ...start,
    inliers: composeIndices(others, start.inliers),
  });
  return result.inliers.length - start.inliers.length > inliers.length / 2 ? result : undefined;
}

/** The variance function with the shortest description of the points, if it is shorter than that of `constant`. */
function selectVarianceFunction(
  allData: RegressionData,
  constant: Consensus<RegressionLine>,
  zeroY: number,
  random: Random,
): VarianceFunction | undefined {
  const indices = thinIndices(createIndices(allData.x.length), PILOT_SAMPLE_SIZE);
  const data = gatherData(allData, indices);
  const mask = createMask(constant.inliers, allData.x.length);
  const baseline = { model: constant.model, inliers: findPositiveIndices(indices.map((i) => mask[i])) };
  const starts = [fitVarianceFunction(data, baseline, zeroY)];
  // The inliers lack the largest residuals, and may not reveal the function.
  if (baseline.inliers.length < indices.length) {
    const allPoints = { model: constant.model, inliers: createIndices(indices.length) };
    starts.push(
      guessVarianceFunction(data, constant.model, zeroY),
      fitVarianceFunction(data, allPoints, zeroY),
    );
  }
  // The constant inliers must pass for the quiet end. If they are far thinner, the function describes clutter.
  const maxQuietSigma = SIGMA_RATIO ** 2 * Math.max(constant.model.sigma, data.quantizationY.step / 2);
  let best: VarianceFunction | undefined;
  let minLength = computeDescriptionLength(data, baseline) - VARIANCE_GAIN.accepted;
  for (let variance of starts) {
    for (
      let round = 0, previous = { length: Infinity, count: 0 };
      variance && round < MAX_VARIANCE_ROUNDS;
      round++
    ) {
      const weighted = applyVarianceFunction(data, variance);
      const band = findMajority(new RegressionEstimator(weighted), random);
      if (!band) break;
      const length = computeDescriptionLength(weighted, band);
      const isPlausible = band.model.sigma < maxQuietSigma && addsSymmetricResiduals(data, baseline, band);
      if (length < minLength && isPlausible) [best, minLength] = [variance, length];
      const hasChanged = length < previous.length - 1 || band.inliers.length > previous.count;
      variance = hasChanged ? fitVarianceFunction(data, band, zeroY) : undefined;
      previous = { length, count: band.inliers.length };
    }
  }
  return best;
}

/** Noise is symmetric about the line, and a cluster of outliers is not. */
function addsSymmetricResiduals(
  { x, y }: RegressionData,
  before: Consensus<RegressionLine>,
  after: Consensus<RegressionLine>,
): boolean {
  const mask = createMask(before.inliers, x.length);
  const added = after.inliers.filter((i) => !mask[i]);
  const aboveCount = added.filter((i) => computeResidual(after.model, x[i], y[i]) > 0).length;
  return !isOneSided(aboveCount, added.length) || added.length < ONE_SIDED.minCount;
}

/** Whether nearly all of `count` points are on one side, if `sideCount` are on a given side. */
export function isOneSided(sideCount: number, count: number): boolean {
  return Math.min(sideCount, count - sideCount) < ONE_SIDED.maxFraction * count;
}

/** Of normal inliers, and of outliers that are either scale-free or normal clutter. */
function computeDescriptionLength(
  { x, y, rootWeights, quantizationY }: RegressionData,
  { model, inliers }: Consensus<RegressionLine>,
): number {
  const mask = createMask(inliers, x.length);
  // Stating the line to its precision offsets the gain from a point that a large weight pins to it.
  const parameterVariances = [model.heightVariance, model.slopeVariance].filter((variance) => variance > 0);
  let length = computeLabelCost(inliers.length, x.length);
  for (const variance of parameterVariances) length -= Math.log(model.sigma * Math.sqrt(variance));
  let scaleFreeLength = 0;
  let outlierSquares = 0;
  for (let i = 0; i < x.length; i++) {
    // A rounded value that is exactly on the line is known only to within the step.
    const sigma = Math.max(model.sigma / rootWeights[i], quantizationY.step / 2);
    const residual = Math.abs(computeResidual(model, x[i], y[i]));
    if (mask[i]) {
      length += Math.log(Math.sqrt(2 * Math.PI) * sigma) + (residual / sigma) ** 2 / 2;
    } else {
      scaleFreeLength += Math.log(Math.max(residual, sigma)) + OUTLIER_COST;
      outlierSquares += Math.max(residual, sigma) ** 2;
    }
  }
  const outlierCount = x.length - inliers.length;
  if (outlierCount === 0) return length;
  // The variance of the clutter costs as much to state as one more outlier.
  const clutterLength =
    (outlierCount * Math.log((2 * Math.PI * Math.E * outlierSquares) / outlierCount)) / 2 + OUTLIER_COST;
  return length + Math.min(scaleFreeLength, clutterLength);
}
