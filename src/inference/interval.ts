import type { Interval } from "../core/interval.ts";

export function createInterval(center: number, halfWidth: number): Interval {
  return [center - halfWidth, center + halfWidth];
}

export function containsValue([low, high]: Interval, value: number, tolerance = 0): boolean {
  return low - tolerance <= value && value <= high + tolerance;
}

/** The smallest interval that contains `values`. Adding 0 turns −0 into 0. */
export function encloseValues(...values: number[]): Interval {
  return [Math.min(...values) + 0, Math.max(...values) + 0];
}
