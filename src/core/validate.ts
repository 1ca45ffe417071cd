import { createInvalidValueError } from "./error.ts";
import type { Point } from "./points.ts";

export function validateFinite(name: string, value: unknown, index?: number): number {
  if (!Number.isFinite(value)) throw createInvalidValueError(name, value, "a finite number", index);
  return value as number;
}

export function validatePositive(name: string, value: unknown): number {
  if (validateFinite(name, value) <= 0) throw createInvalidValueError(name, value, "greater than 0");
  return value as number;
}

export function validateChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  if (!choices.includes(value as Choice))
    throw createInvalidValueError(name, value, `one of ${choices.join(", ")}`);
  return value as Choice;
}

export function validatePoint(name: string, value: unknown): Point {
  const pair = value as ArrayLike<unknown> | undefined;
  if (pair?.length !== 2) throw createInvalidValueError(name, value, "a point [x, y]");
  return [validateCoordinate(name, pair[0], 0), validateCoordinate(name, pair[1], 1)];
}

/** A `Coordinate` as a finite number. */
export function validateCoordinate(name: string, value: unknown, index?: number): number {
  return validateFinite(name, convertToNumber(name, value, index), index);
}

/** Converts a `Coordinate`, and rejects any other type. NaN and infinity pass. */
export function convertToNumber(name: string, value: unknown, index?: number): number {
  if (typeof value === "number") return value;
  // Not `instanceof`, which fails for a Date from another realm, such as an iframe.
  if (typeof (value as Date | undefined)?.getTime === "function") return (value as Date).getTime();
  if (typeof value === "bigint") {
    const number = Number(value);
    // A number and a BigInt are compared exactly.
    if (Number.isSafeInteger(number) || (number >= value && number <= value)) return number;
    throw createInvalidValueError(name, value, "exact in float64. Subtract an offset", index);
  }
  const nanoseconds = (value as { epochNanoseconds?: unknown } | undefined)?.epochNanoseconds;
  if (typeof nanoseconds !== "bigint") return validateFinite(name, value, index);
  // Epoch microseconds are exact in float64; epoch nanoseconds are not.
  return Number(nanoseconds / 1000n) / 1000;
}
