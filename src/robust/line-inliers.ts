// Without a threshold: the points that follow one line. Each axis is normalized separately, so units do not matter.
import { gatherValues } from "../core/gather.ts";
import type { Columns, Point } from "../core/points.ts";
import { createRandom } from "../core/random.ts";
import { computeMaxMagnitude } from "../core/units.ts";
import { STRUCTURE_SAMPLE_SIZE } from "./constants.ts";
import { findDomain } from "./domain.ts";
import { type RegressionData, RegressionEstimator } from "./estimators/regression.ts";
import { applyVarianceFunction } from "./estimators/variance-function.ts";
import { createIndices, gatherPoints } from "./indices.ts";
import { computeAxisScales, normalizeValue, normalizeValues, normalizeWeights } from "./normalization.ts";
import { detectQuantization } from "./quantization.ts";
import { findRegressionStructure } from "./regression-structure.ts";
import { sampleWithoutCopies } from "./sample.ts";
import { extendStructure, separateClutter } from "./structure.ts";
import { findVerticalStructure, swapAxes } from "./vertical-structure.ts";

export interface LineSearchOptions {
  readonly seed?: number;
  /** Positive; 1/σ² up to a common factor. */
  readonly weights?: Float64Array;
  /** Whether `weights` are exactly 1/σ², so that a point within its stated error is never an outlier. */
  readonly hasStatedErrors?: boolean;
  readonly through?: Point;
  readonly allowsVertical: boolean;
}

/** `slope` is that of the regression of y on x, in the units of the input; 0 if there is none. */
export function findLineInliers(
  points: Columns,
  options: LineSearchOptions,
): { inliers: Int32Array; slope: number } {
  const { x, y } = points;
  const { seed, weights, through } = options;
  const indices = sampleWithoutCopies(weights ? [x, y, weights] : [x, y], STRUCTURE_SAMPLE_SIZE, seed);
  const [scaleX, scaleY] = computeAxisScales([x, y], indices);
  const normalized = { x: normalizeValues(x, scaleX), y: normalizeValues(y, scaleY) };
  const samplePoints = gatherPoints(normalized, indices);
  const unitY = scaleY.spread || 1;
  const data: RegressionData = {
    ...normalized,
    rootWeights: normalizeWeights(weights, x.length),
    quantizationX: detectQuantization(samplePoints.x, scaleX),
    quantizationY: detectQuantization(samplePoints.y, scaleY),
    through: through && [normalizeValue(through[0], scaleX), normalizeValue(through[1], scaleY)],
    minSigma: weights && options.hasStatedErrors ? 1 / Math.sqrt(computeMaxMagnitude(weights)) / unitY : 0,
    domain: undefined,
  };
  const sample = { ...data, ...samplePoints, rootWeights: gatherValues(data.rootWeights, indices) };

  const random = createRandom(seed);
  const regression = findRegressionStructure(sample, normalizeValue(0, scaleY), random);
  const slope = regression ? (regression.model.slope * unitY) / (scaleX.spread || 1) : 0;
  const vertical = options.allowsVertical ? findVerticalStructure(sample, regression, random) : undefined;
  let structure = vertical ?? regression;
  if (!structure) return { inliers: createIndices(x.length), slope };

  const orientData = (source: RegressionData): RegressionData =>
    vertical ? swapAxes(source) : applyVarianceFunction(source, regression?.variance);
  const domain =
    structure.contrast === undefined ? undefined : findDomain(orientData(sample), structure.model);
  const estimator = new RegressionEstimator({ ...orientData(sample), domain });
  if (domain?.some(Number.isFinite)) structure = separateClutter(estimator, structure);
  const fullEstimator = new RegressionEstimator({ ...orientData(data), domain });
  return { inliers: extendStructure(fullEstimator, { estimator, indices }, structure), slope };
}
