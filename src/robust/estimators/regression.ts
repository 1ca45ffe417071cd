// The line of y on x. Conditional on x, ties and clusters in x are the design, and no evidence for any line.
import { gatherValues } from "../../core/gather.ts";
import type { Columns, Point } from "../../core/points.ts";
import { ROUNDING_STEPS } from "../constants.ts";
import type { Model, NoiseEstimator } from "../estimator.ts";
import { gatherPoints } from "../indices.ts";
import type { Quantization } from "../quantization.ts";

export interface RegressionData extends Columns {
  /** The reciprocal of each point's standard deviation, up to a common factor. */
  readonly rootWeights: Float64Array;
  readonly quantizationX: Quantization;
  readonly quantizationY: Quantization;
  readonly through?: Point;
  /** A lower bound on σ, in the units that `rootWeights` set. */
  readonly minSigma?: number;
  /** The range of x outside which a point is an outlier. */
  readonly domain?: readonly [number, number];
}

/** The line through (x, y), which is the weighted centroid or `through`. */
export interface RegressionLine extends Model {
  readonly x: number;
  readonly y: number;
  readonly slope: number;
  /** The variances of the line's height at x and of its slope, over σ². */
  readonly heightVariance: number;
  readonly slopeVariance: number;
}

export function gatherData(data: RegressionData, indices: Int32Array): RegressionData {
  return { ...data, ...gatherPoints(data, indices), rootWeights: gatherValues(data.rootWeights, indices) };
}

export function computeResidual(line: RegressionLine, x: number, y: number): number {
  return y - line.y - line.slope * (x - line.x);
}

export class RegressionEstimator implements NoiseEstimator<RegressionLine> {
  readonly pointCount: number;
  readonly sampleSize: number;
  readonly data: RegressionData;

  constructor(data: RegressionData) {
    this.data = data;
    this.pointCount = data.x.length;
    this.sampleSize = data.through ? 1 : 2;
  }

  fit(indices: Int32Array, memberships?: Float64Array): RegressionLine | undefined {
    const { x, y, rootWeights, through, quantizationY, minSigma = 0 } = this.data;
    let pivotX = through ? through[0] : x[indices[0]];
    let pivotY = through ? through[1] : y[indices[0]];
    let count = 0;
    let sumW = 0;
    let sumX = 0;
    let sumY = 0;
    for (let k = 0; k < indices.length; k++) {
      const i = indices[k];
      const membership = memberships ? memberships[k] : 1;
      const weight = membership * rootWeights[i] * rootWeights[i];
      count += membership;
      sumW += weight;
      sumX += weight * (x[i] - pivotX);
      sumY += weight * (y[i] - pivotY);
    }
    if (!through) {
      pivotX += sumX / sumW;
      pivotY += sumY / sumW;
    }
    let sumXX = 0;
    let sumXY = 0;
    let sumYY = 0;
    for (let k = 0; k < indices.length; k++) {
      const i = indices[k];
      const weight = (memberships ? memberships[k] : 1) * rootWeights[i] * rootWeights[i];
      const dx = x[i] - pivotX;
      const dy = y[i] - pivotY;
      sumXX += weight * dx * dx;
      sumXY += weight * dx * dy;
      sumYY += weight * dy * dy;
    }
    const slope = sumXY / sumXX;
    if (!Number.isFinite(slope)) return undefined;
    const variance = Math.max(0, sumYY - slope * sumXY) / Math.max(1, count - this.sampleSize);
    const spread = Math.abs(slope) * Math.sqrt(sumXX / count);
    // On a line that stays within one grid row, ties in y bound the noise only by the step.
    const rootWeight = Math.sqrt(sumW / count);
    const halfStep = (rootWeight * quantizationY.step) / 2;
    const floor = Math.max(
      minSigma,
      spread < halfStep ? halfStep : 0,
      rootWeight * this.computePrecision(slope),
    );
    return {
      x: pivotX,
      y: pivotY,
      slope,
      sigma: Math.max(Math.sqrt(variance), floor),
      spread,
      heightVariance: through ? 0 : 1 / sumW,
      slopeVariance: 1 / sumXX,
    };
  }

  computeDistances(line: RegressionLine, indices: Int32Array, distances: Float64Array): void {
    const { x, y, rootWeights, quantizationY } = this.data;
    const resolution = quantizationY.step / 2 + this.computePrecision(line.slope);
    for (let k = 0; k < indices.length; k++) {
      const i = indices[k];
      distances[k] = Math.max(Math.abs(computeResidual(line, x[i], y[i])), resolution) * rootWeights[i];
    }
  }

  computeSquaredScores(line: RegressionLine, indices: Int32Array, scores: Float64Array): void {
    const { x, y, rootWeights, quantizationY } = this.data;
    const tolerance = ROUNDING_STEPS * quantizationY.step;
    const [minX, maxX] = this.data.domain ?? [-Infinity, Infinity];
    const { heightVariance, slopeVariance } = line;
    const variance = line.sigma ** 2;
    for (let k = 0; k < indices.length; k++) {
      const i = indices[k];
      const residual = computeResidual(line, x[i], y[i]);
      const weight = rootWeights[i] * rootWeights[i];
      const leverage = weight * (heightVariance + slopeVariance * (x[i] - line.x) ** 2);
      const score = (weight * residual * residual) / (variance * (1 + leverage));
      scores[k] = Math.abs(residual) > tolerance ? score : 0;
      if (x[i] < minX || x[i] > maxX) scores[k] = Infinity;
    }
  }

  private computePrecision(slope: number): number {
    return this.data.quantizationY.precision + Math.abs(slope) * this.data.quantizationX.precision;
  }
}
