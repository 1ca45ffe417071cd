import { expect } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { METHODS } from "../../src/inference/methods.ts";

/** The least options with which each method runs. */
export const METHOD_OPTIONS = Object.keys(METHODS).map((method) =>
  method === "york" ? { method, sx: 0.3, sy: 0.3 } : { method },
);

export const getWidth = ([low, high]) => high - low;
export const containsValue = ([low, high], value) => low <= value && value <= high;

/** Lognormal levels, measured on both axes with a constant coefficient of variation. */
export function generateAssay(n, { seed = n, slope = 1.2, cv = 0.05 } = {}) {
  const random = createRandom(seed);
  const levels = Float64Array.from({ length: n }, () => Math.exp(3 + random.normal()));
  const measureLevels = (gain) => levels.map((level) => gain * level * (1 + cv * random.normal()));
  return { x: measureLevels(1), y: measureLevels(slope) };
}

/** Compares plain data. A number may differ by `tolerance` times its size, plus `floor`. */
export function expectDeeplyClose(actual, expected, tolerance, floor = 0, path = "report") {
  if (typeof expected === "number" && actual !== expected) {
    const limit = tolerance * Math.abs(expected) + floor;
    expect(Math.abs(actual - expected), `${path}: ${actual} for ${expected}`).toBeLessThanOrEqual(limit);
  } else if (typeof expected === "object") {
    expect(Object.keys(actual), path).toEqual(Object.keys(expected));
    for (const key in expected)
      expectDeeplyClose(actual[key], expected[key], tolerance, floor, `${path}.${key}`);
  } else expect(actual, path).toBe(expected);
}
