// Counts of tied, concordant and discordant pairs, for points sorted by x, then y.
import type { Columns } from "../../core/points.ts";
import { Sorter } from "./sorter.ts";

export function countPairs(count: number): number {
  return (count * (count - 1)) / 2;
}

/** Σ term(size) over the runs of equal values in `sorted`, which must be equal in `secondary` too. */
export function sumOverTies(
  term: (size: number) => number,
  sorted: Float64Array,
  secondary = sorted,
): number {
  let sum = 0;
  for (let start = 0, end = 1; end <= sorted.length; end++) {
    if (end < sorted.length && sorted[end] === sorted[start] && secondary[end] === secondary[start]) continue;
    sum += term(end - start);
    start = end;
  }
  return sum;
}

/** Pairs whose x differ. */
export function countNonVerticalPairs({ x }: Columns): number {
  return countPairs(x.length) - sumOverTies(countPairs, x);
}

/** Pairs of points that do not coincide. */
export function countDistinctPairs({ x, y }: Columns): number {
  return countPairs(x.length) - sumOverTies(countPairs, x, y);
}

/** Kendall's S, the concordant minus the discordant pairs, and the order by y, then x, that gave it. */
export function computeKendallScore(points: Columns): { score: number; orderByY: Int32Array } {
  const { x, y } = points;
  const sorter = new Sorter(x.length);
  sorter.major.set(y);
  const orderByY = sorter.sort();
  const sortedY = sorter.major;
  for (let i = 0; i < orderByY.length; i++) sortedY[i] = y[orderByY[i]];
  const horizontalCount = sumOverTies(countPairs, sortedY) - sumOverTies(countPairs, x, y);
  return { score: countNonVerticalPairs(points) - horizontalCount - 2 * sorter.inversionCount, orderByY };
}
