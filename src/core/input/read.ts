// Copies a range of a channel's values into a Float64Array.
import { createInvalidValueError, createOptionError } from "../error.ts";
import { copyRange } from "../gather.ts";
import type { Column, Columns } from "../points.ts";
import { convertToNumber, validateFinite } from "../validate.ts";
import {
  createChannelError,
  findColumn,
  hasAccessor,
  type Input,
  resolveChannel,
  type Source,
} from "./open.ts";

type PlainRow = Column & Readonly<Record<string, number>>;

/** The source of x or y. Undefined for rows with no such option, which are pairs or `{ x, y }` objects. */
export function resolveCoordinate(input: Input, name: "x" | "y"): Source | undefined {
  const { rows, points, options } = input;
  // Computed property names would add a tenth to the time of a short fit.
  const channel = name === "x" ? (options.x ?? points.x) : (options.y ?? points.y);
  return rows && channel === undefined
    ? undefined
    : resolveChannel(input, name, channel ?? findColumn(input, name));
}

/** Copies x and y of `count` points, from `start` on, to the front of `into`. NaN and infinity pass. */
export function readCoordinates(
  input: Input,
  sourceX: Source | undefined,
  sourceY: Source | undefined,
  start: number,
  count: number,
  into: Columns,
): void {
  const rows = input.rows as readonly PlainRow[];
  let copied = 0;
  if (sourceX === undefined && sourceY === undefined) {
    copied = copyRows(rows, start, count, into);
    if (copied >= count) return;
  }
  const x = sourceX ?? createDefaultAccessor(input, "x");
  const y = sourceY ?? createDefaultAccessor(input, "y");
  if (typeof x === "object" || typeof y === "object") {
    readValues(input, "x", x, start, count, into.x);
    readValues(input, "y", y, start, count, into.y);
    return;
  }
  // Unlike in `getValue`, x and y have their own call sites here. V8 then inlines both, at a third of the cost.
  for (let i = copied, index = start + i; i < count; i++, index++) {
    const row = rows[index];
    if (row === undefined || row === null) {
      into.x[i] = NaN;
    } else {
      into.x[i] = convertValue("x", x(row, index), index);
      into.y[i] = convertValue("y", y(row, index), index);
    }
  }
}

/** Reads x or y from a pair or an `{ x, y }` object. */
export function createDefaultAccessor(input: Input, name: "x" | "y"): Source {
  const position = name === "x" ? 0 : 1;
  if (input.count !== 0 && !input.rows?.some((row) => name in Object(row) || position in Object(row)))
    throw createChannelError(name, undefined);
  const allowsLongRows = hasAccessor(input.options);
  return (item, index) => {
    const row = item as PlainRow;
    if (row.x !== undefined) return row[name];
    // Dropping z, or reading [xs, ys] as two points, would give a plausible but wrong line.
    if (row.length > 2 && !allowsLongRows) {
      const expected = "[x, y]. Use fitPlane or fitLineND, accessors, or columns { x, y }";
      throw createInvalidValueError("points", row, expected, index);
    }
    return row[position];
  };
}

/** Copies `count` values, from `start` on, to the front of `into`. */
export function readValues(
  input: Input,
  name: string,
  source: Source,
  start: number,
  count: number,
  into: Float64Array,
): void {
  if (ArrayBuffer.isView(source) && typeof (source as ArrayLike<unknown>)[0] === "number") {
    copyRange(source as unknown as Float64Array, start, count, into);
    return;
  }
  for (let i = Array.isArray(source) ? copyNumbers(source, start, count, into) : 0; i < count; i++) {
    into[i] = convertValue(name, getValue(input, source, start + i), start + i);
  }
}

/** The unconverted value of a channel in row `index`. */
export function getValue({ rows }: Input, source: Source, index: number): unknown {
  if (typeof source === "object") return source[index];
  const row = rows?.[index];
  return row === undefined || row === null ? row : source(row, index);
}

/** A missing value becomes NaN. */
function convertValue(name: string, value: unknown, index: number): number {
  return typeof value === "number" ? value : convertToNumber(name, value ?? NaN, index);
}

export function createMissingValueError(name: string, index: number): Error {
  return createOptionError(name, 'is null, undefined or NaN. Pass missing: "skip" to omit such rows.', index);
}

/** Rejects a NaN or infinity that was read from row `index`. */
export function validateValue(name: string, value: number, index: number): void {
  if (Number.isNaN(value)) throw createMissingValueError(name, index);
  validateFinite(name, value, index);
}

// A loop that reads more than one kind of value makes V8 box every number, at three times the cost. So each of
// these loops stops before a value of another kind, and returns the number of points that it copied.

/** Four values an iteration nearly halve the cost. */
function copyNumbers(column: readonly unknown[], start: number, count: number, into: Float64Array): number {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const index = start + i;
    const a = column[index];
    const b = column[index + 1];
    const c = column[index + 2];
    const d = column[index + 3];
    if (typeof a !== "number" || typeof b !== "number" || typeof c !== "number" || typeof d !== "number")
      break;
    into[i + 3] = d;
    into[i + 2] = c;
    into[i + 1] = b;
    into[i] = a;
  }
  return i;
}

function copyRows(rows: readonly PlainRow[], start: number, count: number, { x, y }: Columns): number {
  let i = 0;
  try {
    if (rows[start].x === undefined) {
      for (; i < count; i++) {
        const row = rows[start + i];
        const rowY = row[1];
        const rowX = row[0];
        if (row.length !== 2 || typeof rowX !== "number" || typeof rowY !== "number") break;
        x[i] = rowX;
        y[i] = rowY;
      }
    } else {
      for (; i < count; i++) {
        const row = rows[start + i];
        const rowY = row.y;
        const rowX = row.x;
        if (typeof rowX !== "number" || typeof rowY !== "number") break;
        x[i] = rowX;
        y[i] = rowY;
      }
    }
  } catch {
    // Row i is null. Testing each row for that would slow the loops by half.
  }
  return i;
}
