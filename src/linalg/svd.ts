// The SVD of a square matrix by one-sided Jacobi rotations, whose relative accuracy does not depend on the
// columns' scales (Demmel and Veselić, 1992).
import { convertUnit } from "../core/units.ts";
import type { ScaledMatrix } from "./scaled-matrix.ts";
import { acquireWorkspace, padLength, type Workspace } from "./vectors.ts";

/** Convergence is quadratic, and takes about ten sweeps. */
const MAX_SWEEP_COUNT = 60;
/** In a column's own scale. A dependent column shrinks in every sweep, so below this it counts as 0. */
const MIN_SQUARED_NORM = Number.EPSILON ** 4;
/** A squared norm that shrinks to under this fraction is recomputed, since its update has cancelled. */
const MIN_UPDATE_RATIO = 1 / 16;
/** Rotations that change the columns by under 1e-9 of their norms leave errors of the square of that. */
const MAX_FINAL_SQUARED_CHANGE = 1e-18;

export interface Svd {
  /** Largest first. */
  readonly singularValues: number[];
  /** The right singular vectors, in the same order. Empty unless `needsVectors`. */
  readonly vectors: number[][];
}

/** Column-major storage. Below each column are its coefficients in the original columns, if vectors are needed. */
interface JacobiState extends Workspace {
  readonly rowCount: number;
  readonly stride: number;
  readonly scales: readonly number[];
  /** In each column's own scale. */
  readonly squaredNorms: number[];
  /** Unscaled. */
  readonly norms: number[];
  /** The column indices, by descending norm. */
  readonly order: number[];
}

export function computeSvd({ columns, scales }: ScaledMatrix, needsVectors = true): Svd {
  const size = columns.length;
  const rowCount = padLength(columns.reduce((length, column) => Math.max(length, column.length), 0));
  const stride = needsVectors ? rowCount + padLength(size) : rowCount;
  const { data, loops } = acquireWorkspace(size * stride);
  columns.forEach((column, j) => {
    for (let i = 0; i < column.length; i++) data[j * stride + i] = column[i];
    if (needsVectors) data[j * stride + rowCount + j] = 1;
  });
  const order = scales.map((_, j) => j);
  const norms = new Array<number>(size).fill(NaN);
  const squaredNorms = norms.slice();
  const state = { data, loops, rowCount, stride, scales, order, norms, squaredNorms };
  sortColumns(state);
  for (let sweep = 0, isConverged = false; sweep < MAX_SWEEP_COUNT && !isConverged; sweep++) {
    isConverged = runSweep(state);
    sortColumns(state);
  }
  return {
    singularValues: order.map((j) => norms[j]),
    vectors: needsVectors ? order.map((j) => extractVector(state, j)) : [],
  };
}

function extractVector({ data, rowCount, stride, scales }: JacobiState, j: number): number[] {
  const vector = scales.slice();
  for (let i = 0; i < vector.length; i++) {
    vector[i] = convertUnit(data[j * stride + rowCount + i], scales[j], scales[i]);
  }
  return vector;
}

function updateSquaredNorm({ loops, rowCount, stride, squaredNorms }: JacobiState, j: number): void {
  const squaredNorm = loops.computeDotProduct(j * stride, j * stride, rowCount);
  squaredNorms[j] = squaredNorm < MIN_SQUARED_NORM ? 0 : squaredNorm;
}

/** Recomputes the norms and `order`. Sorted columns need fewer sweeps. */
function sortColumns(state: JacobiState): void {
  const { scales, squaredNorms, norms, order } = state;
  // An insertion sort, since the order changes little between sweeps.
  for (let k = 0; k < order.length; k++) {
    const j = order[k];
    updateSquaredNorm(state, j);
    norms[j] = scales[j] * Math.sqrt(squaredNorms[j]);
    let index = k;
    for (; index > 0 && norms[order[index - 1]] < norms[j]; index--) order[index] = order[index - 1];
    order[index] = j;
  }
}

/** Makes each pair of columns orthogonal in turn. Returns whether all pairs are now orthogonal. */
function runSweep(state: JacobiState): boolean {
  const { loops, rowCount, stride, scales, squaredNorms, order } = state;
  const squaredTolerance = rowCount * Number.EPSILON ** 2;
  let isConverged = true;
  for (let first = 0; first < order.length; first++) {
    for (let second = first + 1; second < order.length; second++) {
      const p = order[first];
      const q = order[second];
      const pSquares = squaredNorms[p];
      const qSquares = squaredNorms[q];
      if (pSquares === 0 || qSquares === 0) continue;
      const product = loops.computeDotProduct(p * stride, q * stride, rowCount);
      if (product * product <= squaredTolerance * pSquares * qSquares) continue;
      const ratio = scales[q] / scales[p];
      const squaredRatio = ratio * ratio;
      const halfGap = (pSquares - squaredRatio * qSquares) / 2;
      const radius = Math.sqrt(halfGap * halfGap + squaredRatio * product * product);
      // The sides of a right triangle with the rotation's angle. `opposite` is divided by `ratio`.
      const opposite = halfGap < 0 ? -product : product;
      const adjacent = Math.abs(halfGap) + radius;
      const hypotenuse = Math.sqrt(2 * radius * adjacent);
      const halfTangent = (squaredRatio * opposite) / (adjacent + hypotenuse);
      loops.rotatePair(p * stride, q * stride, stride, halfTangent, opposite / hypotenuse);
      // The angle's tangent, converted to the scale of each column.
      const qTangent = opposite / adjacent;
      const pTangent = qTangent * squaredRatio;
      isConverged &&=
        pTangent * pTangent * qSquares < MAX_FINAL_SQUARED_CHANGE * pSquares &&
        qTangent * qTangent * pSquares < MAX_FINAL_SQUARED_CHANGE * qSquares;
      squaredNorms[p] += pTangent * product;
      squaredNorms[q] -= qTangent * product;
      if (squaredNorms[p] < MIN_UPDATE_RATIO * pSquares) updateSquaredNorm(state, p);
      if (squaredNorms[q] < MIN_UPDATE_RATIO * qSquares) updateSquaredNorm(state, q);
    }
  }
  return isConverged;
}
