// The sorted list of pair slopes of each median method. Each takes points sorted by x, then y.
import { selectByRank } from "../../core/order.ts";
import type { Columns } from "../../core/points.ts";
import { isMinusOne, KeptPairs } from "./minus-one.ts";
import { type SlopeRange, SlopeSearch } from "./search.ts";
import { Sweep, scaleIntoRange } from "./sweep.ts";
import { countDistinctPairs, countNonVerticalPairs, countPairs } from "./ties.ts";

/** Up to this many points, enumerating the slopes is faster than searching. */
const MAX_ENUMERATED_POINTS = 100;

export interface SlopeList {
  readonly count: number;
  /** The number of lowest slopes that `at` skips: K in the classic Passing–Bablok rule, otherwise 0. */
  readonly skipped: number;
  /** The slopes of one or two ascending ranks, from 1 to `count` − `skipped`. */
  at(ranks: readonly number[]): number[];
}

/** Every pair whose x differ. */
export function listSignedSlopes(sorted: Columns): SlopeList {
  const points = scaleIntoRange(sorted);
  const { x, y } = points;
  const computeSlope = (i: number, j: number): number =>
    x[i] === x[j] ? NaN : (y[j] - y[i]) / (x[j] - x[i]);
  if (x.length <= MAX_ENUMERATED_POINTS) return enumerateSlopes(x.length, computeSlope);
  const sweep = new Sweep(points);
  const size = countNonVerticalPairs(points);
  const search = new SlopeSearch(sweep, {
    start: -Infinity,
    size,
    orders: [sweep.computeOrder(-Infinity)],
    computeSlope,
  });
  return { count: size, skipped: 0, at: (ranks) => search.at(ranks) };
}

/** The absolute slope of every pair that does not coincide. `orderByY` is the points' order at slope 0. */
export function listAbsoluteSlopes(sorted: Columns, orderByY: Int32Array): SlopeList {
  const points = scaleIntoRange(sorted);
  const { x, y } = points;
  const computeSlope = (i: number, j: number): number => Math.abs((y[j] - y[i]) / (x[j] - x[i]));
  if (x.length <= MAX_ENUMERATED_POINTS) return enumerateSlopes(x.length, computeSlope);
  // Reversed, it is the mirror image's order just past slope 0, so horizontal pairs count only once.
  const orders = [orderByY, orderByY.toReversed()];
  const search = new SlopeSearch(new Sweep(points), {
    start: 0,
    size: countNonVerticalPairs(points),
    orders,
    computeSlope,
  });
  return { count: countDistinctPairs(points), skipped: 0, at: (ranks) => search.at(ranks) };
}

/** Every pair but those of slope −1, with the slopes below −1 skipped. */
export function listShiftedSlopes(sorted: Columns): SlopeList {
  const points = scaleIntoRange(sorted);
  const { x, y } = points;
  const computeSlope = (i: number, j: number): number => {
    if (isMinusOne(x[i], y[i], x[j], y[j])) return NaN;
    return x[i] === x[j] ? Infinity : (y[j] - y[i]) / (x[j] - x[i]);
  };
  if (x.length <= MAX_ENUMERATED_POINTS) return enumerateSlopes(x.length, computeSlope, -1);
  const sweep = new Sweep(points);
  const orders = [sweep.computeOrder(-1)];
  const size = countNonVerticalPairs(points) - sweep.sorter.inversionCount;
  const keptPairs = new KeptPairs(points, orders[0]);
  const countKept = (order: Int32Array): number => keptPairs.countDescending(order);
  const search = new SlopeSearch(sweep, { start: -1, size, orders, computeSlope, countKept });
  return { count: keptPairs.count, skipped: keptPairs.countDescending(), at: (ranks) => search.at(ranks) };
}

function enumerateSlopes(n: number, computeSlope: SlopeRange["computeSlope"], start = -Infinity): SlopeList {
  const capacity = new Float64Array(countPairs(n));
  let size = 0;
  let skipped = 0;
  for (let j = 1; j < n; j++) {
    for (let i = 0; i < j; i++) {
      const slope = computeSlope(i, j);
      if (slope >= start) capacity[size++] = slope;
      else if (slope < start) skipped++;
    }
  }
  const slopes = capacity.subarray(0, size);
  return {
    count: size + skipped,
    skipped,
    at: (ranks) => ranks.map((rank) => selectByRank(slopes, rank - 1)),
  };
}
