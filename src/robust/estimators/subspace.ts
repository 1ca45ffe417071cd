// A line or a hyperplane in any number of dimensions, by total least squares.
import { scaleColumns } from "../../linalg/scaled-matrix.ts";
import { computeSvd } from "../../linalg/svd.ts";
import { FLOAT32_PRECISION, ROUNDING_STEPS } from "../constants.ts";
import type { Model, NoiseEstimator } from "../estimator.ts";
import type { Quantization } from "../quantization.ts";

export interface SubspaceData {
  readonly columns: readonly Float64Array[];
  /** The reciprocal of each point's standard deviation, up to a common factor. */
  readonly rootWeights: Float64Array;
  readonly quantizations: readonly Quantization[];
  /** 1 for a line; one less than the number of columns for a hyperplane. */
  readonly rank: number;
}

export interface Subspace extends Model {
  readonly origin: readonly number[];
  /** `rank` orthonormal vectors in the subspace. */
  readonly basis: readonly number[][];
  /** Defined for a hyperplane, whose distances it gives faster than `basis` does. */
  readonly normal: number[] | undefined;
  /** The variances of the offset, and of the tilt along each basis vector, over σ². */
  readonly offsetVariance: number;
  readonly tiltVariances: readonly number[];
}

export class SubspaceEstimator implements NoiseEstimator<Subspace> {
  readonly pointCount: number;
  readonly sampleSize: number;
  private readonly data: SubspaceData;

  constructor(data: SubspaceData) {
    this.data = data;
    this.pointCount = data.rootWeights.length;
    this.sampleSize = data.rank + 1;
  }

  fit(indices: Int32Array, memberships?: Float64Array): Subspace | undefined {
    if (indices.length < this.sampleSize) return undefined;
    if (indices.length === this.sampleSize) return this.fitMinimalSample(indices);
    const { columns, rootWeights, rank } = this.data;
    const weights = new Float64Array(indices.length);
    let count = 0;
    let totalWeight = 0;
    for (let k = 0; k < indices.length; k++) {
      const membership = memberships ? memberships[k] : 1;
      weights[k] = membership * rootWeights[indices[k]] ** 2;
      count += membership;
      totalWeight += weights[k];
    }
    const origin = columns.map((column) => sumWeighted(column, indices, weights) / totalWeight);
    const scatter = columns.map(() => new Array<number>(columns.length));
    for (let j = 0; j < columns.length; j++) {
      for (let k = 0; k <= j; k++) {
        scatter[j][k] = sumProducts(columns[j], origin[j], columns[k], origin[k], indices, weights);
        scatter[k][j] = scatter[j][k];
      }
    }
    if (!origin.every(Number.isFinite)) return undefined;
    const { singularValues: squares, vectors: axes } = computeSvd(scaleColumns(scatter));
    const basis = axes.slice(0, rank);
    const normal = rank === columns.length - 1 ? axes[rank] : undefined;
    const residualSquares = squares.slice(rank).reduce((sum, square) => sum + square, 0);
    const minSigma = Math.sqrt(totalWeight / count) * this.computeResolution({ basis, normal }).precision;
    return {
      origin,
      basis,
      normal,
      sigma: Math.max(minSigma, Math.sqrt(residualSquares / Math.max(1, count - this.sampleSize))),
      spread: Math.sqrt(squares[rank - 1] / count),
      offsetVariance: 1 / totalWeight,
      // It is unbounded for an isotropic cloud, which determines no direction.
      tiltVariances: basis.map((_, j) => squares[j] / (squares[j] - squares[rank]) ** 2),
    };
  }

  computeDistances(model: Subspace, indices: Int32Array, distances: Float64Array): void {
    const { rootWeights } = this.data;
    const { step, precision } = this.computeResolution(model);
    const resolution = step / 2 + precision;
    this.computeRawDistances(model, indices, distances);
    for (let k = 0; k < indices.length; k++)
      distances[k] = Math.max(distances[k], resolution) * rootWeights[indices[k]];
  }

  computeSquaredScores(model: Subspace, indices: Int32Array, scores: Float64Array): void {
    const { rootWeights } = this.data;
    const tolerance = ROUNDING_STEPS * this.computeResolution(model).step;
    const leverages = new Float64Array(indices.length).fill(model.offsetVariance);
    model.basis.forEach((vector, j) => {
      this.project(model.origin, vector, indices, scores);
      for (let k = 0; k < indices.length; k++) leverages[k] += model.tiltVariances[j] * scores[k] ** 2;
    });
    this.computeRawDistances(model, indices, scores);
    for (let k = 0; k < indices.length; k++) {
      const weight = rootWeights[indices[k]] ** 2;
      const score = (weight * (scores[k] / model.sigma) ** 2) / (1 + weight * leverages[k]);
      // A leverage of 0·∞ gives NaN, and no evidence against the point.
      scores[k] = (scores[k] > tolerance && score) || 0;
    }
  }

  /** By Gram–Schmidt, which is many times faster than an SVD. */
  private fitMinimalSample(indices: Int32Array): Subspace | undefined {
    const { columns, rank } = this.data;
    const origin = columns.map((column) => column[indices[0]]);
    const basis: number[][] = [];
    for (let k = 1; k <= rank; k++) {
      const vector = orthonormalize(
        columns.map((column, j) => column[indices[k]] - origin[j]),
        basis,
      );
      if (!vector) return undefined;
      basis.push(vector);
    }
    let normal: number[] | undefined;
    if (rank === columns.length - 1) {
      const components = origin.map((_, j) => computeNormalComponent(basis, j));
      const axis = components.indexOf(Math.max(...components));
      normal = orthonormalize(
        origin.map((_, j) => Number(j === axis)),
        basis,
      );
    }
    const tiltVariances = basis.map(() => Infinity);
    return { origin, basis, normal, sigma: Infinity, spread: 0, offsetVariance: Infinity, tiltVariances };
  }

  private project(
    origin: readonly number[],
    vector: readonly number[],
    indices: Int32Array,
    into: Float64Array,
  ): void {
    into.fill(0, 0, indices.length);
    this.data.columns.forEach((column, j) => {
      const [center, component] = [origin[j], vector[j]];
      for (let k = 0; k < indices.length; k++) into[k] += component * (column[indices[k]] - center);
    });
  }

  private computeRawDistances(
    { origin, basis, normal }: Subspace,
    indices: Int32Array,
    into: Float64Array,
  ): void {
    const { columns } = this.data;
    const [direction] = basis;
    this.project(origin, normal ?? direction, indices, into);
    for (let k = 0; k < indices.length; k++) {
      if (normal) {
        into[k] = Math.abs(into[k]);
        continue;
      }
      let sum = 0;
      for (let j = 0; j < columns.length; j++)
        sum += (columns[j][indices[k]] - origin[j] - into[k] * direction[j]) ** 2;
      into[k] = Math.sqrt(sum);
    }
  }

  /** Across the subspace. The finest grid among the axes that it crosses counts, since a coarser one may be exact. */
  private computeResolution({ basis, normal }: Pick<Subspace, "basis" | "normal">): Quantization {
    let step = Infinity;
    let precision = 0;
    this.data.quantizations.forEach((quantization, j) => {
      const component = normal ? Math.abs(normal[j]) : computeNormalComponent(basis, j);
      if (component > FLOAT32_PRECISION) step = Math.min(step, component * quantization.step);
      precision += component * quantization.precision;
    });
    return { step, precision };
  }
}

/** The length of the part of a coordinate axis that is orthogonal to `basis`. */
function computeNormalComponent(basis: readonly number[][], axis: number): number {
  return Math.sqrt(
    Math.max(
      0,
      basis.reduce((rest, vector) => rest - vector[axis] ** 2, 1),
    ),
  );
}

/** Overwrites `vector`. `undefined` if it lies in the span of `basis`. */
function orthonormalize(vector: number[], basis: readonly number[][]): number[] | undefined {
  const originalLength = Math.hypot(...vector);
  for (const other of basis) {
    const product = other.reduce((sum, value, j) => sum + value * vector[j], 0);
    for (let j = 0; j < vector.length; j++) vector[j] -= product * other[j];
  }
  const length = Math.hypot(...vector);
  return length > FLOAT32_PRECISION * originalLength ? vector.map((value) => value / length) : undefined;
}

function sumWeighted(column: Float64Array, indices: Int32Array, weights: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < indices.length; k++) sum += weights[k] * column[indices[k]];
  return sum;
}

function sumProducts(
  first: Float64Array,
  firstMean: number,
  second: Float64Array,
  secondMean: number,
  indices: Int32Array,
  weights: Float64Array,
): number {
  let sum = 0;
  for (let k = 0; k < indices.length; k++) {
    sum += weights[k] * (first[indices[k]] - firstMean) * (second[indices[k]] - secondMean);
  }
  return sum;
}
