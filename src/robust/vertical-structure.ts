// A regression of y on x cannot represent a vertical line, so the regression of x on y is tried too. Its result
// must not be an artifact of the design: replicates, blanks or the dense end of a skewed x.
import { gatherValues } from "../core/gather.ts";
import { computeMedian } from "../core/order.ts";
import type { Random } from "../core/random.ts";
import {
  BAND_SIGMAS,
  MAX_SKEW_SIGMAS,
  MIN_UNTIED_FRACTION,
  NORMAL_QUARTILE,
  PILOT_SAMPLE_SIZE,
  THIN_SPREAD_SIGMAS,
} from "./constants.ts";
import type { Consensus } from "./estimator.ts";
import {
  computeResidual,
  type RegressionData,
  RegressionEstimator,
  type RegressionLine,
} from "./estimators/regression.ts";
import { computeLabelCost } from "./forward-search.ts";
import { computeComplement, createMask, thinIndices } from "./indices.ts";
import { countLevels } from "./quantization.ts";
import { isOneSided } from "./regression-structure.ts";
import { findStructure, type Structure } from "./structure.ts";

export function swapAxes(data: RegressionData): RegressionData {
  const { x, y, quantizationX, quantizationY, through } = data;
  return {
    ...data,
    x: y,
    y: x,
    quantizationX: quantizationY,
    quantizationY: quantizationX,
    through: through && [through[1], through[0]],
  };
}

/** A structure of `swapAxes(data)`, if it is steep and explains the points better than `regression`. */
export function findVerticalStructure(
  data: RegressionData,
  regression: Consensus<RegressionLine> | undefined,
  random: Random,
): Structure<RegressionLine> | undefined {
  if (regression && isWellConditioned(data, regression)) return undefined;
  const swapped = swapAxes(data);
  const vertical = findStructure(new RegressionEstimator(swapped), random);
  if (!vertical || !regression) return vertical;
  const isSteep = computeCoverage(data.y, vertical.inliers) > 2 * computeCoverage(data.x, vertical.inliers);
  const isBetter = isSteep && computeGain(swapped, vertical) > computeGain(data, regression);
  return isBetter && !isDesignArtifact(data, vertical, regression) ? vertical : undefined;
}

/** Whether the line rises by many σ over the densest half of its inliers. */
function isWellConditioned(data: RegressionData, { model, inliers }: Consensus<RegressionLine>): boolean {
  const pilot = thinIndices(inliers, PILOT_SAMPLE_SIZE);
  const spread = computeMedianDeviation(gatherValues(data.x, pilot));
  const noise = computeRmsResidual(data, model, pilot);
  return Math.abs(model.slope) * spread > 2 * THIN_SPREAD_SIGMAS * noise;
}

function computeMedianDeviation(values: Float64Array): number {
  const center = computeMedian(values.slice());
  return computeMedian(values.map((value) => Math.abs(value - center)));
}

function computeRange(values: Float64Array): number {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  return max - min;
}

/** Unweighted. */
function computeRmsResidual({ x, y }: RegressionData, line: RegressionLine, indices: Int32Array): number {
  let sum = 0;
  for (const i of indices) sum += computeResidual(line, x[i], y[i]) ** 2;
  return Math.sqrt(sum / indices.length);
}

/** The fraction of the range of `values` that the inliers span. */
function computeCoverage(values: Float64Array, inliers: Int32Array): number {
  return computeRange(gatherValues(values, inliers)) / computeRange(values);
}

/** The log-likelihood ratio against y that is uniform over its range. */
function computeGain(data: RegressionData, { model, inliers }: Consensus<RegressionLine>): number {
  const width =
    Math.sqrt(2 * Math.PI * Math.E) * computeRmsResidual(data, model, inliers) + data.quantizationY.precision;
  return (
    inliers.length * Math.log(computeRange(data.y) / width) - computeLabelCost(inliers.length, data.y.length)
  );
}

/** Whether the points that only `regression` accepts are measurements at other values of x. */
function isDesignArtifact(
  data: RegressionData,
  vertical: Consensus<RegressionLine>,
  regression: Consensus<RegressionLine>,
): boolean {
  const { x, y, quantizationX } = data;
  const isTied = computeRange(gatherValues(x, vertical.inliers)) <= quantizationX.precision;
  const accepted = createMask(regression.inliers, x.length);
  const rejected = computeComplement(vertical.inliers, x.length);
  const hasManyUntied = isTied && rejected.length >= MIN_UNTIED_FRACTION * x.length;
  const others = hasManyUntied ? rejected : rejected.filter((i) => accepted[i]);
  if (2 * others.length < rejected.length) return false;

  const { model } = vertical;
  const offsets = Float64Array.from(others, (i) => computeResidual(model, y[i], x[i]) / model.sigma);
  const offset = computeMedian(offsets);
  if (others.length === 1) return Math.abs(offset) < MAX_SKEW_SIGMAS.single;

  if (countLevels(offsets, others.length) <= others.length / 2) return true;

  const height = computeMedianDeviation(gatherValues(y, vertical.inliers)) / NORMAL_QUARTILE;
  const othersY = gatherValues(y, others);
  const noise = computeRmsResidual(data, regression.model, others);
  const isCompactCluster =
    others.length > 2 && computeRange(othersY) < Math.max(height, hasManyUntied ? 0 : noise) / 2;
  if (isCompactCluster) return false;
  const horizontal = { ...regression.model, y: model.x, slope: 0 };
  const followsTrend = 2 * Math.max(noise, height) < computeRmsResidual(data, horizontal, others);
  const rightCount = offsets.filter((value) => value > 0).length;
  const isSecondLevel = computeMedianDeviation(offsets) < BAND_SIGMAS;
  const isSkewedTail = Math.abs(offset) < MAX_SKEW_SIGMAS.several;
  return followsTrend || (isOneSided(rightCount, others.length) && (isTied || isSecondLevel || isSkewedTail));
}
