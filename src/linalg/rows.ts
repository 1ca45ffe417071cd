// Validates the rows of A and the right-hand side b, and copies them to flat storage.
import { createInvalidValueError } from "../core/error.ts";
import { readNumbers } from "../core/input/resolve.ts";
import { validateCoordinate, validateFinite } from "../core/validate.ts";

export type Rows = readonly ArrayLike<number>[];

/** The length of the first row, which all the others must share. */
export function getColumnCount(A: Rows): number {
  if (!Array.isArray(A)) throw createInvalidValueError("A", A, "an array of rows");
  const columnCount = typeof A[0] === "object" ? A[0]?.length : undefined;
  if (!Number.isInteger(columnCount) || columnCount < 1)
    throw createInvalidValueError("A[0]", A[0], "a row of numbers");
  return columnCount;
}

/** Validates rows `start` to `end` of A, and copies entry (start + i, j) to `target[offset + i + j·stride]`. */
export function copyRows(
  A: Rows,
  start: number,
  end: number,
  target: Float64Array,
  offset: number,
  stride: number,
): void {
  const columnCount = A[0].length;
  let i = start;
  while (i + 4 <= end && copyFourRows(A, i, columnCount, target, offset + i - start, stride)) i += 4;
  for (; i < end; i++) {
    const row = A[i];
    if (row?.length !== columnCount) {
      throw createInvalidValueError(`A[${i}]`, row, `a row of ${columnCount} numbers, like the first`);
    }
    for (let j = 0, index = offset + i - start; j < columnCount; j++, index += stride) {
      if (!Number.isFinite(row[j])) validateFinite(`A[${i}][${j}]`, row[j]);
      target[index] = row[j];
    }
  }
}

/** A quarter faster than one row at a time. Returns false if a row is invalid. */
function copyFourRows(
  A: Rows,
  start: number,
  columnCount: number,
  target: Float64Array,
  offset: number,
  stride: number,
): boolean {
  const row0 = A[start];
  const row1 = A[start + 1];
  const row2 = A[start + 2];
  const row3 = A[start + 3];
  if (row0?.length !== columnCount || row1?.length !== columnCount) return false;
  if (row2?.length !== columnCount || row3?.length !== columnCount) return false;
  for (let j = 0, index = offset; j < columnCount; j++, index += stride) {
    const a = row0[j];
    const b = row1[j];
    const c = row2[j];
    const d = row3[j];
    if (!(Number.isFinite(a) && Number.isFinite(b) && Number.isFinite(c) && Number.isFinite(d))) return false;
    target[index + 3] = d;
    target[index + 2] = c;
    target[index + 1] = b;
    target[index] = a;
  }
  return true;
}

/** A plain array is left for `copyRightHandSide` to validate, since a whole copy adds half to a narrow solve. */
export function resolveRightHandSide(b: unknown, rowCount: number): ArrayLike<number> {
  return Array.isArray(b) && b.length === rowCount ? b : readNumbers("b", b, rowCount);
}

/** Validates entries `start` to `end` of b, and copies them to `target` from `offset` on. */
export function copyRightHandSide(
  b: ArrayLike<number>,
  start: number,
  end: number,
  target: Float64Array,
  offset: number,
): void {
  for (let i = start; i < end; i++) {
    if (Number.isFinite(b[i])) target[offset + i - start] = b[i];
    else target[offset + i - start] = validateCoordinate("b", b[i], i);
  }
}
