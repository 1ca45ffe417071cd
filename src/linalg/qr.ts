// Reduces a matrix of any height to the factor R of its QR decomposition, which has the same solutions.
import { copyRightHandSide, copyRows, type Rows } from "./rows.ts";
import { type ScaledMatrix, selectScale } from "./scaled-matrix.ts";
import { acquireWorkspace, padLength, type Workspace } from "./vectors.ts";

/** Rows are merged into R this many at a time, so they stay in cache and memory does not grow with their count. */
const BLOCK_SIZE = 256;
/** Each column's largest entry is scaled to about this. No sum of squares overflows, and hardly any underflows. */
const WORKING_MAGNITUDE = 2 ** 480;
/** In working units. A smaller sum of squares is under 1e-590 of the column's. */
const MIN_SQUARED_NORM = 2 ** -1000;
const MAX_FACTOR = 2 ** 1023;

/** Column-major storage: R, a block of rows below it, and zeros as padding. */
interface Panel extends Workspace {
  readonly columnCount: number;
  readonly stride: number;
  /** The largest magnitude in each column so far. */
  readonly maxima: number[];
  /** `selectScale` of each maximum. A column is stored multiplied by `getWorkingFactor` of its scale. */
  readonly scales: number[];
}

/** The square factor R of A, with `b` as one more column. Validates the entries of both. */
export function computeRFactor(A: Rows, b?: ArrayLike<number>): ScaledMatrix {
  const columnCount = A[0].length + (b ? 1 : 0);
  const rRowCount = padLength(columnCount);
  const usedRowCount = Math.max(rRowCount, Math.min(padLength(A.length), rRowCount + BLOCK_SIZE));
  // A padded vector that starts at any row ends within its own column.
  const stride = padLength(usedRowCount + 1);
  const { data, loops } = acquireWorkspace(columnCount * stride);
  const maxima: number[] = new Array(columnCount).fill(0);
  const scales = maxima.map(selectScale);
  const panel = { data, loops, columnCount, stride, maxima, scales };
  for (let start = 0; start < A.length;) {
    // The first block also fills the rows of R, so a matrix with few rows gets exact zeros below them.
    const firstRow = start === 0 ? 0 : rRowCount;
    const end = Math.min(A.length, start + rRowCount + BLOCK_SIZE - firstRow);
    const endRow = firstRow + end - start;
    copyRows(A, start, end, data, firstRow, stride);
    if (b) copyRightHandSide(b, start, end, data, (columnCount - 1) * stride + firstRow);
    scaleBlock(panel, firstRow, endRow);
    eliminateBlock(panel, firstRow, endRow);
    start = end;
  }
  return extractRFactor(panel, A.length);
}

function getWorkingFactor(scale: number): number {
  return Math.min(MAX_FACTOR, WORKING_MAGNITUDE / scale);
}

/** Converts the new rows to working units, and R too in each column whose maximum they raise. */
function scaleBlock(panel: Panel, firstRow: number, endRow: number): void {
  const { loops, columnCount, stride, maxima, scales } = panel;
  const length = padLength(endRow - firstRow);
  for (let j = 0; j < columnCount; j++) {
    const maximum = loops.findMaxMagnitude(j * stride + firstRow, length);
    if (maximum > maxima[j]) {
      const scale = selectScale(maximum);
      loops.scaleVector(j * stride, firstRow, getWorkingFactor(scale) / getWorkingFactor(scales[j]));
      maxima[j] = maximum;
      scales[j] = scale;
    }
    loops.scaleVector(j * stride + firstRow, length, getWorkingFactor(scales[j]));
  }
}

/** Zeroes the new rows below the diagonal, with one Householder reflection for each column. */
function eliminateBlock({ data, loops, columnCount, stride }: Panel, firstRow: number, endRow: number): void {
  for (let k = 0; k < Math.min(columnCount, endRow - 1); k++) {
    const tailRow = Math.max(k + 1, firstRow);
    const length = padLength(endRow - tailRow);
    const tail = k * stride + tailRow;
    const tailSquares = loops.computeDotProduct(tail, tail, length);
    if (tailSquares > MIN_SQUARED_NORM) {
      const pivot = data[k * stride + k];
      const norm = (pivot < 0 ? -1 : 1) * Math.sqrt(pivot * pivot + tailSquares);
      // The Householder vector is `head` in row k, and the column's own entries from `tailRow` on.
      const head = pivot + norm;
      for (let column = (k + 1) * stride; column < columnCount * stride; column += stride) {
        const product = head * data[column + k] + loops.computeDotProduct(tail, column + tailRow, length);
        const coefficient = -product / (norm * head);
        data[column + k] += coefficient * head;
        loops.addMultiple(column + tailRow, tail, length, coefficient);
      }
      data[k * stride + k] = -norm;
    }
    loops.scaleVector(tail, length, 0);
  }
}

function extractRFactor({ data, stride, scales }: Panel, rowCount: number): ScaledMatrix {
  const columns = scales.map((scale, j) => {
    const factor = 1 / (getWorkingFactor(scale) * scale);
    const column = new Array<number>(Math.min(j + 1, rowCount));
    for (let i = 0; i < column.length; i++) column[i] = data[j * stride + i] * factor;
    return column;
  });
  return { columns, scales };
}
