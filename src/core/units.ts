// Power-of-two units keep squares inside the float64 range without rounding anything.

const STEP = 128;

/** Magnitudes between these two, about 5e-20 and 2e19, have the unit 1. */
export const MIN_UNSCALED = 2 ** (-STEP / 2);
export const MAX_UNSCALED = 2 ** (STEP / 2);

/** A power of two near `magnitude`. It moves in large steps, so that parts of one data set share it. */
export function selectUnit(magnitude: number): number {
  if (magnitude === 0 || (magnitude > MIN_UNSCALED && magnitude < MAX_UNSCALED)) return 1;
  const steps = Math.round(Math.log2(magnitude) / STEP);
  // Eight steps would be 2^±1024, which float64 cannot hold.
  return 2 ** (STEP * Math.max(-7.5, Math.min(7.5, steps)));
}

export function computeMaxMagnitude(values: Float64Array, count = values.length): number {
  let largest = 0;
  for (let i = 0; i < count; i++) largest = Math.max(largest, Math.abs(values[i]));
  return largest;
}

/** value · fromUnit / toUnit, for units whose ratio may be out of range when the result is not. */
export function convertUnit(value: number, fromUnit: number, toUnit: number): number {
  if (fromUnit === toUnit) return value;
  const ratio = fromUnit / toUnit;
  return ratio > 0 && ratio < Infinity ? value * ratio : (value * fromUnit) / toUnit;
}
