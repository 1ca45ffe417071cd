// The points of a median fit, ranked across and along its line.
import type { MedianLine } from "../fit/slopes/median-line.ts";
import { combineColumns, mergeTies } from "./rounding.ts";

export interface RankedResiduals {
  /** 1 above the line, −1 below it, and 0 on it to within rounding. */
  readonly signs: Int8Array;
  /** From 1. Equal residuals have one rank. */
  readonly ranks: Int32Array;
  /** Each point's position along the line, compared only for equality. */
  readonly positions: Float64Array;
  /** The indices in order of position, towards greater x. */
  readonly order: Int32Array;
}

/** The position of a point is x + y/`xFactor`, so an infinite `xFactor` gives x. */
export function rankResiduals({ points, slope }: MedianLine, xFactor: number): RankedResiduals {
  const residuals = combineColumns(points, -slope);
  const { values } = residuals;
  const byResidual = mergeTies(residuals);
  const n = values.length;
  const median = values[byResidual[(n - 1) >> 1]] / 2 + values[byResidual[n >> 1]] / 2;
  const [signs, ranks] = [new Int8Array(n), new Int32Array(n)];
  for (let k = 0, rank = 0; k < n; k++) {
    const index = byResidual[k];
    if (k === 0 || values[index] !== values[byResidual[k - 1]]) rank++;
    ranks[index] = rank;
    signs[index] = Math.sign(values[index] - median);
  }
  if (xFactor === 0 || !Number.isFinite(xFactor)) {
    return { signs, ranks, positions: points.x, order: new Int32Array(n).map((_, i) => i) };
  }
  const positions = combineColumns(points, xFactor);
  const order = mergeTies(positions);
  return { signs, ranks, positions: positions.values, order: xFactor > 0 ? order : order.reverse() };
}

/** For each point, its concordant minus its discordant pairs of position and residual: its influence on the slope. */
export function computeConcordances({ ranks, positions, order }: RankedResiduals): Float64Array {
  const n = ranks.length;
  // A Fenwick tree over the ranks of the points inserted so far.
  const tree = new Int32Array(n + 1);
  let insertedCount = 0;
  const countUpTo = (rank: number): number => {
    let count = 0;
    for (let node = rank; node > 0; node &= node - 1) count += tree[node];
    return count;
  };
  const sumSigns = (index: number): number =>
    countUpTo(ranks[index] - 1) + countUpTo(ranks[index]) - insertedCount;
  const concordances = new Float64Array(n);
  for (let start = 0, end = 0; start < n; start = end) {
    do concordances[order[end]] = sumSigns(order[end++]);
    while (end < n && positions[order[end]] === positions[order[start]]);
    for (; insertedCount < end; insertedCount++) {
      for (let node = ranks[order[insertedCount]]; node <= n; node += node & -node) tree[node]++;
    }
    for (let k = start; k < end; k++) concordances[order[k]] += sumSigns(order[k]);
  }
  for (let i = 0; i < n; i++) concordances[i] -= sumSigns(i);
  return concordances;
}
