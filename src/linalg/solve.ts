// The two general least-squares problems, by QR and SVD. Forming AᵀA would square the condition number.
import { FitError } from "../core/error.ts";
import { convertUnit } from "../core/units.ts";
import { estimateRoundingError, normalizeSign } from "./directions.ts";
import { computeRFactor } from "./qr.ts";
import { getColumnCount, type Rows, resolveRightHandSide } from "./rows.ts";
import { computeColumnNorms, type ScaledMatrix } from "./scaled-matrix.ts";
import { computeSvd, type Svd } from "./svd.ts";

/** A matrix that needs more rows than this, and has too few, is refused without computing its rank. */
const MAX_DIAGNOSED_ROW_COUNT = 100;

/**
 * The result of `solveLeastSquares` or `solveHomogeneous`.
 *
 * @example
 * const { x, error, rank }: Solution = solveLeastSquares([[0, 1], [1, 1], [2, 1]], [1, 3, 4]);
 */
export interface Solution {
  /** The minimiser: one number for each column of A. */
  readonly x: number[];
  /** The sum of squares that was minimised. */
  readonly error: number;
  /** How many columns of A are independent, whatever their scales. */
  readonly rank: number;
  /** Of A, largest first: one for each column. */
  readonly singularValues: number[];
}

/**
 * The x that minimises ‖Ax − b‖², where `A` is an array of rows and `b` has one number for each row.
 * Throws a `FitError` with the code "rank-deficient" if the columns of `A` are linearly dependent.
 *
 * @example
 * solveLeastSquares([[0, 1], [1, 1], [2, 1]], [1, 3, 5]).x; // about [2, 1]
 */
export function solveLeastSquares(A: Rows, b: ArrayLike<number>): Solution {
  const columnCount = getColumnCount(A);
  validateRowCount(A, columnCount);
  const { columns, scales } = computeRFactor(A, resolveRightHandSide(b, A.length));
  const R = { columns: columns.slice(0, -1), scales: scales.slice(0, -1) };
  const { rank, singularValues } = analyzeRFactor(R, A.length, false);
  if (rank < columnCount) {
    throw new FitError(
      "rank-deficient",
      `A has ${columnCount} columns but rank ${rank}, so many x fit equally well. Drop a column or add rows.`,
    );
  }
  // The last column is Qᵀb, followed by the norm of the residual if there are more rows than columns.
  const [projection, bScale] = [columns[columnCount], scales[columnCount]];
  const x = substituteBackward(R, projection).map((value, j) => convertUnit(value, bScale, scales[j]) + 0);
  if (!x.every(Number.isFinite)) throw createOverflowError();
  const residualNorm = (projection[columnCount] ?? 0) * bScale;
  return { x, error: residualNorm ** 2, rank, singularValues };
}

/**
 * The unit vector x that minimises ‖Ax‖², with its largest component positive. `A` is an array of rows.
 * Throws a `FitError` with the code "rank-deficient" if the two smallest singular values of `A` are equal.
 *
 * @example
 * solveHomogeneous([[3, -4]]).x; // about [0.8, 0.6]
 */
export function solveHomogeneous(A: Rows): Solution {
  const last = getColumnCount(A) - 1;
  validateRowCount(A, last);
  const R = computeRFactor(A);
  const { rank, singularValues, vectors, norms, tolerance } = analyzeRFactor(R, A.length, true);
  const errorBounds = vectors.map((vector) => tolerance * estimateRoundingError(vector, norms));
  // Among columns of very different scales, a larger value can also be rounding error, and truly the smallest.
  const isTied = singularValues.some(
    (value, k) => k < last && value - singularValues[last] <= errorBounds[k] + errorBounds[last],
  );
  if (rank < last || isTied) {
    throw new FitError(
      "rank-deficient",
      "The two smallest singular values of A are equal, so many x fit equally well. Add independent rows.",
    );
  }
  const x = normalizeSign(vectors[last]);
  return { x, error: singularValues[last] ** 2, rank, singularValues };
}

/** The decompositions of a wide matrix take cubic time and quadratic memory, only to find it rank-deficient. */
function validateRowCount(A: Rows, minRowCount: number): void {
  if (A.length >= minRowCount || minRowCount <= MAX_DIAGNOSED_ROW_COUNT) return;
  throw new FitError(
    "rank-deficient",
    `A is ${A.length} × ${A[0].length}, and a unique x needs at least ${minRowCount} rows. Add rows, or transpose A.`,
  );
}

function createOverflowError(): FitError {
  return new FitError("invalid-input", "The solution overflows a float64. Rescale the input.");
}

interface RFactorAnalysis extends Svd {
  readonly rank: number;
  /** Of the columns of A. */
  readonly norms: number[];
  /** A bound on the accumulated rounding error, in units of the machine epsilon. */
  readonly tolerance: number;
}

function analyzeRFactor(R: ScaledMatrix, rowCount: number, needsVectors: boolean): RFactorAnalysis {
  const { scales } = R;
  const tolerance = 4 * Math.max(scales.length, Math.sqrt(rowCount));
  const scaledNorms = computeColumnNorms(R);
  const norms = scaledNorms.map((norm, j) => norm * scales[j]);
  if (Math.max(...norms) * norms.length === Infinity) throw createOverflowError();
  const { singularValues, vectors } = computeSvd(R, needsVectors);
  const rank = computeRank(R, scaledNorms, singularValues, tolerance * Number.EPSILON);
  return { singularValues, vectors, rank, norms, tolerance };
}

/** Counts the singular values of the scaled columns that exceed `tolerance` times the largest. */
function computeRank(
  { columns, scales }: ScaledMatrix,
  scaledNorms: number[],
  singularValues: number[],
  tolerance: number,
): number {
  // The unscaled values bound the scaled ones, which usually saves a second SVD, unless they underflow.
  const lowerBound = tolerance * Math.max(...scaledNorms) * Math.min(...scales);
  const upperBound = tolerance * Math.hypot(...scaledNorms) * Math.max(...scales);
  const minRank = countAbove(singularValues, upperBound);
  if (lowerBound > 0 && minRank === countAbove(singularValues, lowerBound)) return minRank;
  const scaledValues = computeSvd({ columns, scales: scales.map(() => 1) }, false).singularValues;
  return countAbove(scaledValues, tolerance * scaledValues[0]);
}

function countAbove(values: number[], threshold: number): number {
  return values.filter((value) => value > threshold).length;
}

/** Solves the upper triangular system of the scaled columns. */
function substituteBackward({ columns }: ScaledMatrix, rightHandSide: readonly number[]): number[] {
  const x = rightHandSide.slice(0, columns.length);
  for (let j = columns.length - 1; j >= 0; j--) {
    x[j] /= columns[j][j];
    for (let i = 0; i < j; i++) x[i] -= x[j] * columns[j][i];
  }
  return x;
}
