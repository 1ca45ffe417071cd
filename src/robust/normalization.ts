// The coordinates of the searches: the median at the origin, and a median absolute deviation near 1.
import { gatherValues } from "../core/gather.ts";
import { computeMedian } from "../core/order.ts";
import { computeMaxMagnitude } from "../core/units.ts";
import { MAX_COORDINATE, PILOT_SAMPLE_SIZE } from "./constants.ts";
import { thinIndices } from "./indices.ts";

export interface AxisScale {
  readonly center: number;
  /** The median distance from `center` of the values that differ from it; 0 if none does. */
  readonly spread: number;
}

export function computeAxisScales(columns: readonly Float64Array[], sampleIndices: Int32Array): AxisScale[] {
  const indices = thinIndices(sampleIndices, PILOT_SAMPLE_SIZE);
  return columns.map((values) => {
    const sample = gatherValues(values, indices);
    const center = computeMedian(sample);
    return { center, spread: computeSpread(sample, center) || computeSpread(values, center) };
  });
}

function computeSpread(values: Float64Array, center: number): number {
  const distances = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] !== center) distances[count++] = Math.min(Math.abs(values[i] - center), Number.MAX_VALUE);
  }
  return count && computeMedian(distances.subarray(0, count));
}

/** Gives every axis the largest spread, which preserves angles and ratios of distances. */
export function equalizeScales(scales: readonly AxisScale[]): AxisScale[] {
  const spread = Math.max(...scales.map((scale) => scale.spread)) || 1;
  return scales.map(({ center }) => ({ center, spread }));
}

export function normalizeValue(value: number, { center, spread }: AxisScale): number {
  const normalized = (value - center) / (spread || 1);
  return Math.abs(normalized) < MAX_COORDINATE ? normalized : Math.sign(normalized) * MAX_COORDINATE;
}

export function normalizeValues(values: Float64Array, scale: AxisScale): Float64Array {
  const normalized = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) normalized[i] = normalizeValue(values[i], scale);
  return normalized;
}

/** √(weight / the largest weight) for each of `count` points. */
export function normalizeWeights(weights: Float64Array | undefined, count: number): Float64Array {
  if (!weights) return new Float64Array(count).fill(1);
  const maxWeight = computeMaxMagnitude(weights);
  return weights.map((weight) => Math.max(Math.sqrt(weight / maxWeight), 1 / MAX_COORDINATE));
}
