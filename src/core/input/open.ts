// Recognizes the shape of the points, and locates the values of a channel in them.
import { createInvalidValueError, createOptionError } from "../error.ts";
import type { Accessor, Accessors, ArrowVector } from "../points.ts";

export type InputOptions = { readonly [Name in keyof Accessors]?: unknown };

/** An array of rows, an object of columns, or an Arrow table. */
type Container = Readonly<Record<string, unknown>> & { readonly getChild?: (name: string) => unknown };

export interface Input {
  /** The rows, or undefined if the points are columns. An iterable has been read into this array. */
  readonly rows: readonly unknown[] | undefined;
  readonly points: Container;
  readonly options: InputOptions;
  /** The number of rows, including those with missing values. −1 until a column of columnar input sets it. */
  count: number;
}

/** The values of one channel: a column, or an accessor over the rows. */
export type Source = ArrayLike<unknown> | Accessor<unknown, unknown>;

/** Values of Arrow's enumerations. */
const ARROW_INT = 2;
const ARROW_FLOAT = 3;
const ARROW_HALF_PRECISION = 0;

export function openInput(given: unknown, options: InputOptions): Input {
  if (typeof given !== "object" || !given) {
    throw createInvalidValueError("points", given, "rows, or columns { x, y }");
  }
  const points = given as Container & Iterable<unknown>;
  let rows: unknown[] | undefined;
  if (Array.isArray(points)) rows = points;
  // An Arrow table is iterable, but its columns are many times faster than its rows.
  else if (points.getChild ? hasAccessor(options) : !points.x && points[Symbol.iterator]) rows = [...points];
  return { rows, points, options, count: rows ? rows.length : -1 };
}

/** Validates `channel`, the value of the option `name`. */
export function resolveChannel(input: Input, name: string, channel: unknown): Source {
  const source = typeof channel === "string" ? findField(input, channel, name) : channel;
  if (input.rows && typeof source === "function") return source as Source;
  const column = source as ArrayLike<unknown> & Partial<ArrowVector>;
  const length = typeof column === "object" ? column?.length : -1;
  if (length !== length >>> 0) throw createChannelError(name, channel);
  if (input.count < 0) input.count = length;
  if (length !== input.count) {
    throw createOptionError(name, `has ${length} values for ${input.count} points.`);
  }
  return column.type ? readArrowVector(source as ArrowVector) : column;
}

export function createChannelError(name: string, channel: unknown): Error {
  return createInvalidValueError(name, channel, "a field of the points, an accessor over rows, or a column");
}

/** The column named `field`, or for rows its accessor. Nullish if the points have no such field. */
export function findField(input: Input, field: string, name?: string): unknown {
  const { rows, points } = input;
  if (!rows || points.getChild) return findColumn(input, field);
  if (rows.length > 0 && !rows.some((row) => field in Object(row))) return undefined;
  // V8 caches one property name for each function literal, so x and y have one each.
  return name === "x" ? (row: Container) => row[field] : (row: Container) => row[field];
}

export function findColumn({ points }: Input, name: string): unknown {
  return points.getChild ? points.getChild(name) : points[name];
}

function readArrowVector(vector: ArrowVector): ArrayLike<unknown> {
  const { typeId, precision } = vector.type;
  // `toArray` ignores nulls, and gives raw bits or units for dates, decimals and 16-bit floats.
  const isNative = typeId === ARROW_INT || (typeId === ARROW_FLOAT && precision !== ARROW_HALF_PRECISION);
  return isNative && !vector.nullCount ? (vector.toArray() as ArrayLike<unknown>) : [...vector];
}

export function hasAccessor(options: object): boolean {
  return Object.values(options).some((value) => typeof value === "function");
}
