// Resolves points in any number of dimensions into validated columns.
import { createInvalidValueError } from "../core/error.ts";
import { type Input, openInput } from "../core/input/open.ts";
import { createMissingValueError } from "../core/input/read.ts";
import { type RowSelection, readChannel, selectCompleteRows } from "../core/input/resolve.ts";
import type { Accessors, Channel, InputColumn, Points } from "../core/points.ts";
import { validateCoordinate } from "../core/validate.ts";

/**
 * Rows of 2 to 256 coordinates, or any rows or columns that have x, y and z.
 *
 * @example
 * const rows: SpacePoints = [[0, 0, 2], [1, 0, 2], [0, 1, 2]];
 * const columns: SpacePoints = { x: [0, 1, 0], y: [0, 0, 1], z: [2, 2, 2] };
 */
export type SpacePoints<Row = unknown> = Points<Row> | Readonly<Record<"x" | "y" | "z", InputColumn>>;

/**
 * The options of every function that reads points in space.
 *
 * @example
 * const options: SpaceAccessors<{ east: number; north: number; up: number }> = { x: "east", y: "north", z: "up" };
 */
export interface SpaceAccessors<Row = unknown> extends Accessors<Row> {
  /** Default: the field `z`, or the third element of a row. */
  readonly z?: Channel<Row>;
}

export interface WeightedColumns {
  readonly columns: readonly Float64Array[];
  readonly weights?: Float64Array;
}

/** The work grows with the cube of this. A longer row is most likely a column. */
const MAX_DIMENSION = 256;

const AXIS_NAMES = ["x", "y", "z"] as const;

export function resolveSpacePoints<Row>(
  points: SpacePoints<Row>,
  options: SpaceAccessors<Row> & { readonly weights?: unknown },
): WeightedColumns & RowSelection {
  const input = openInput(points, options);
  const firstRow = findFirstArrayRow(input);
  const values: Record<string, Float64Array> = {};
  if (firstRow && AXIS_NAMES.every((name) => options[name] === undefined)) {
    const columns = Array.from(
      { length: validateDimension(input, firstRow) },
      () => new Float64Array(input.count),
    );
    readArrayRows(input, 0, columns);
    Object.assign(values, columns);
  } else {
    AXIS_NAMES.forEach((name, position) => {
      values[name] = readChannel(input, name, options[name] ?? (firstRow ? `${position}` : name));
    });
  }
  if (options.weights !== undefined) values.weights = readChannel(input, "weights", options.weights);
  const { columns: selected, ...selection } = selectCompleteRows(input, values);
  const { weights, ...coordinates } = selected;
  return { ...selection, columns: Object.values(coordinates), weights };
}

/** The first row that is not missing, if it is an array. */
export function findFirstArrayRow({ rows }: Input): ArrayLike<unknown> | undefined {
  const row = rows?.find((item) => item !== null && item !== undefined);
  return Array.isArray(row) || ArrayBuffer.isView(row) ? (row as ArrayLike<unknown>) : undefined;
}

export function validateDimension({ rows }: Input, firstRow: ArrayLike<unknown>): number {
  if (firstRow.length >= 2 && firstRow.length <= MAX_DIMENSION) return firstRow.length;
  throw createInvalidValueError(
    "points",
    firstRow,
    `2 to ${MAX_DIMENSION} coordinates`,
    rows?.indexOf(firstRow),
  );
}

type ArrayRow = ArrayLike<unknown> | null | undefined;

/** Fills `columns` from the rows at `start`, `start + stride`, …. A missing value is NaN if it may be skipped. */
export function readArrayRows(
  { rows = [], options }: Input,
  start: number,
  columns: readonly Float64Array[],
  stride = 1,
): void {
  const dimension = columns.length;
  const skipsMissing = options.missing === "skip";
  const copiedCount =
    dimension === 3 && stride === 1 ? copyTriples(rows as readonly ArrayRow[], start, columns) : 0;
  for (let k = copiedCount; k < columns[0].length; k++) {
    const index = start + k * stride;
    const row = rows[index] as ArrayRow;
    if (row?.length !== dimension && (row || !skipsMissing)) {
      throw createInvalidValueError("points", row, `a row of ${dimension} numbers, like the first`, index);
    }
    for (let j = 0; j < dimension; j++) {
      const value = row?.[j];
      const isValid = typeof value === "number" && Number.isFinite(value);
      columns[j][k] = isValid ? value : convertEntry(value, index, j, skipsMissing);
    }
  }
}

/** Stops at the first row that is not three finite numbers, which keeps the loop free of boxing. Returns the count. */
function copyTriples(rows: readonly ArrayRow[], start: number, [x, y, z]: readonly Float64Array[]): number {
  for (let k = 0, count = x.length; k < count; k++) {
    const row = rows[start + k];
    if (row === null || row === undefined || row.length !== 3) return k;
    const a = row[0];
    const b = row[1];
    const c = row[2];
    if (
      typeof a !== "number" ||
      typeof b !== "number" ||
      typeof c !== "number" ||
      !Number.isFinite(a + b + c)
    )
      return k;
    x[k] = a;
    y[k] = b;
    z[k] = c;
  }
  return x.length;
}

function convertEntry(value: unknown, rowIndex: number, position: number, skipsMissing: boolean): number {
  const name = `points[${rowIndex}]`;
  if (value !== null && value !== undefined && !Number.isNaN(value))
    return validateCoordinate(name, value, position);
  if (skipsMissing) return NaN;
  throw createMissingValueError(name, position);
}
