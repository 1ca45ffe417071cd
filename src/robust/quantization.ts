// Counts, pixels and rounded decimals lie on a grid, whose rows and diagonals resemble lines without noise.
import { FLOAT32_PRECISION, MIN_GRID_STEP } from "./constants.ts";
import { countAtMost } from "./indices.ts";
import type { AxisScale } from "./normalization.ts";

/** In normalized units. */
export interface Quantization {
  /** The spacing of the values; 0 if they are not on a grid. */
  readonly step: number;
  /** The floating-point error of a value. */
  readonly precision: number;
}

export function detectQuantization(values: Float64Array, scale: AxisScale): Quantization {
  const step = computeCommonDivisor(values);
  const isEvidence = step > 0 && (countOffMedian(values) > 1 || isDecimalUnit(step * scale.spread));
  const precision =
    FLOAT32_PRECISION + (scale.spread && Number.EPSILON * Math.abs(scale.center / scale.spread));
  return { step: isEvidence ? step : 0, precision };
}

/** The greatest common divisor of the differences, by Euclid's algorithm. */
function computeCommonDivisor(values: Float64Array): number {
  let step = 0;
  for (const value of values) {
    let remainder = Math.abs(value - values[0]);
    while (remainder > MIN_GRID_STEP / 10) {
      [step, remainder] = [remainder, Math.abs(step - remainder * Math.round(step / remainder))];
    }
    if (step > 0 && step < MIN_GRID_STEP) return 0;
  }
  return step;
}

/** The median of normalized values is 0. */
function countOffMedian(values: Float64Array): number {
  return values.length - countAtMost(values.map(Math.abs), 0);
}

/** The number of distinct values, up to `maxCount`. */
export function countLevels(values: Float64Array, maxCount: number): number {
  const levels = new Set<number>();
  for (let i = 0; i < values.length && levels.size < maxCount; i++) levels.add(values[i]);
  return levels.size;
}

/** A single different value is an adjacent reading, rather than an outlier, only if it differs by 1, 0.1, 0.01, …. */
function isDecimalUnit(difference: number): boolean {
  const exponent = Math.log10(difference);
  return exponent < 0.5 && Math.abs(exponent - Math.round(exponent)) < MIN_GRID_STEP;
}
