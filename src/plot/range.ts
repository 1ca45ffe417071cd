// The range of values on an axis.
import type { Column } from "../core/points.ts";

export type Range = readonly [low: number, high: number];

/** The fraction of the data's span that is added at each end. */
const PADDING = 0.045;

/** [0, 1] if there are no values. */
export function computeExtent(columns: readonly Column[]): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const column of columns) {
    // A loop that sees several kinds of array is several times slower.
    const values = column instanceof Float64Array ? column : Float64Array.from(column);
    for (let i = 0; i < values.length; i++) {
      if (values[i] < low) low = values[i];
      if (values[i] > high) high = values[i];
    }
  }
  return low <= high ? [low, high] : [0, 1];
}

/** Adds a margin at both ends. The result is finite, and wider than the rounding error of its values. */
export function padRange([low, high]: Range): Range {
  const magnitude = Math.max(Math.abs(low), Math.abs(high));
  const margin =
    low === high
      ? magnitude / 10 || 1
      : Math.max(high * PADDING - low * PADDING, 4 * Number.EPSILON * magnitude);
  return [Math.max(low - margin, -Number.MAX_VALUE), Math.min(high + margin, Number.MAX_VALUE)];
}

export function getSpan([low, high]: Range): number {
  return high - low;
}

export function clamp(value: number, [low, high]: Range): number {
  return Math.min(Math.max(value, low), high);
}

/** Whether `value` is at most `spanCount` spans outside `range`. */
export function isNearRange(value: number, range: Range, spanCount: number): boolean {
  return Math.abs(value - clamp(value, padRange(range))) <= spanCount * getSpan(range);
}
