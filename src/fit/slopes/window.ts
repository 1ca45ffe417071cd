// Where a sample of slopes suggests cutting, so that the target ranks lie between the cuts.
import { selectByRank } from "../../core/order.ts";

/** Cuts lie this many standard deviations from a rank's position in the sample. A miss only costs a round. */
const MARGIN = 2.5;
/** A computed slope is three roundings from the true one, so a cut this far away clears the pair. */
const CLEARANCE = 3 * Number.EPSILON;

export interface Window {
  readonly from: number;
  readonly to: number;
  /** The fraction of the sample that lies inside. */
  readonly fraction: number;
  /** Set if the window is so narrow that every slope inside is this one, to within rounding. */
  readonly tiedSlope?: number;
}

/** The value at a fractional position of the sorted sample, or at its nearer end. Reorders `sample`. */
export function selectAtPosition(sample: Float64Array, position: number): number {
  return selectByRank(sample, clamp(Math.floor(position), 0, sample.length - 1));
}

/** A window within `lowest` to `highest` around the ascending `positions`; undefined if they are too far apart for one. */
export function chooseWindow(
  sample: Float64Array,
  positions: readonly number[],
  lowest: number,
  highest: number,
): Window | undefined {
  const margin = (MARGIN * Math.sqrt(sample.length)) / 2;
  const first = positions[0] - margin;
  const last = positions[positions.length - 1] + margin;
  if (last - first > 4 * margin) return undefined;

  const createWindow = (low: number, high: number): Window => {
    const from = Math.max(lowest, -nudgeUp(-clamp(low, lowest, highest)));
    const to = Math.min(highest, nudgeUp(clamp(high, lowest, highest)));
    return { from, to, fraction: countBetween(sample, from, to) / sample.length };
  };
  const window = createWindow(selectAtPosition(sample, first), selectAtPosition(sample, last));
  if (window.fraction <= Math.min((2 * (last - first)) / sample.length, 1 / 2)) return window;
  // Tied slopes keep the window from shrinking, so isolate the most likely value.
  const tiedSlope = selectAtPosition(sample, positions[0]);
  return { ...createWindow(tiedSlope, tiedSlope), tiedSlope };
}

function countBetween(values: Float64Array, from: number, to: number): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) count += +(values[i] >= from) & +(values[i] <= to);
  return count;
}

function nudgeUp(slope: number): number {
  if (slope === -Infinity) return -Number.MAX_VALUE;
  return slope + Math.max(CLEARANCE * Math.abs(slope), Number.MIN_VALUE);
}

function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(highest, value));
}
