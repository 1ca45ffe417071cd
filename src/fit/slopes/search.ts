// Finds slopes by rank without listing the pairs, in O(n log n) expected time and O(n) memory
// (Matoušek 1991; Dillencourt, Mount and Netanyahu 1992). A sample of the slopes between two cuts
// suggests closer cuts, and a sort counts the slopes below each. After about two rounds the rest can be listed.
import { createRandom } from "../../core/random.ts";
import { PairSample } from "./pair-sample.ts";
import type { Sweep } from "./sweep.ts";
import { chooseWindow, selectAtPosition } from "./window.ts";

/** Above this, one pair per point is sampled instead. Two rounds leave about three. */
const MAX_LISTED_PAIRS_PER_POINT = 4;
/** Larger than the limit above, because the number of pairs is only estimated beforehand. */
const PAIR_CAPACITY_PER_POINT = 5;

/** The slopes to search: those from `start` up, excluding vertical pairs. */
export interface SlopeRange {
  readonly start: number;
  /** How many pairs have such a slope, including omitted pairs. */
  readonly size: number;
  /** The order of the points at `start`. A second is that of their mirror image, whose slopes count too. */
  readonly orders: readonly Int32Array[];
  /** The value of a pair, or NaN if it is omitted. */
  computeSlope(i: number, j: number): number;
  /** The number of inverted pairs in `order` that are not omitted. Required only if some pairs are omitted. */
  countKept?(order: Int32Array): number;
}

interface Cut {
  readonly slope: number;
  readonly orders: readonly Int32Array[];
  /** Pairs with a slope from the start up to this one. */
  readonly crossedCount: number;
  /** Those of them that are not omitted. */
  readonly keptCount: number;
}

interface Sample {
  readonly slopes: Float64Array;
  /** Whether these are all the slopes between the cuts. */
  readonly isComplete: boolean;
}

export class SlopeSearch {
  private readonly sweep: Sweep;
  private readonly range: SlopeRange;
  private readonly random = createRandom();
  private readonly pairs: Int32Array;
  private readonly first: Cut;
  private readonly last: Cut;
  private readonly sample: Sample;

  constructor(sweep: Sweep, range: SlopeRange) {
    const n = sweep.points.x.length;
    this.sweep = sweep;
    this.range = range;
    this.pairs = new Int32Array(2 * PAIR_CAPACITY_PER_POINT * n);
    this.first = { slope: range.start, orders: range.orders, crossedCount: 0, keptCount: 0 };
    const keptCount = range.countKept?.(sweep.computeOrderAtInfinity()) ?? range.size;
    this.last = { slope: Infinity, orders: [], crossedCount: range.size, keptCount };
    this.sample = this.sampleAllPairs();
  }

  /** The slopes of one or two ascending ranks, counted from 1. Ranks past the range are vertical pairs. */
  at(ranks: readonly number[]): number[] {
    const within = ranks.filter((rank) => rank <= this.last.keptCount);
    const found = this.selectBetween(this.first, this.last, within, this.sample);
    return ranks.map((_, i) => found[i] ?? Infinity);
  }

  private selectBetween(low: Cut, high: Cut, ranks: readonly number[], known?: Sample): number[] {
    if (ranks.length === 0) return [];
    const pairs = high.crossedCount - low.crossedCount;
    const sample = known?.slopes.length ? known : this.cutAndSample(low, high.slope, pairs)[1];
    const { slopes, isComplete } = sample;
    const count = high.keptCount - low.keptCount;
    const getPosition = (rank: number): number =>
      (rank - low.keptCount - 0.5) * (isComplete ? 1 : slopes.length / count);
    const estimateSlope = (rank: number): number => selectAtPosition(slopes, getPosition(rank));
    if (isComplete) return ranks.map(estimateSlope);

    const window = chooseWindow(slopes, ranks.map(getPosition), low.slope, high.slope);
    if (!window) return ranks.flatMap((rank) => this.selectBetween(low, high, [rank], sample));
    const { from, to, fraction, tiedSlope } = window;
    const lower = this.createCut(low, from);
    const [upper, inner] =
      tiedSlope === undefined ? this.cutAndSample(lower, to, fraction * count) : [this.createCut(lower, to)];

    // Cuts that separate no pairs would recurse forever. Only slopes that overflow or underflow can cause them.
    const recurse = (start: Cut, end: Cut, targetRanks: number[], sample?: Sample): number[] =>
      end.crossedCount - start.crossedCount < pairs
        ? this.selectBetween(start, end, targetRanks, sample)
        : targetRanks.map(estimateSlope);
    const before = ranks.filter((rank) => rank <= lower.keptCount);
    const after = ranks.filter((rank) => rank > Math.max(lower.keptCount, upper.keptCount));
    const middle = ranks.slice(before.length, ranks.length - after.length);
    return [
      ...recurse(low, lower, before),
      ...(tiedSlope === undefined ? recurse(lower, upper, middle, inner) : middle.map(() => tiedSlope)),
      ...recurse(upper, high, after),
    ];
  }

  private createCut(from: Cut, slope: number, sample?: PairSample): Cut {
    let { crossedCount } = from;
    const orders = from.orders.map((order, mirrored) => {
      const next = this.sweep.computeOrder(slope, mirrored ? -1 : 1, order, sample);
      crossedCount += this.sweep.sorter.inversionCount;
      return next;
    });
    return { slope, orders, crossedCount, keptCount: this.range.countKept?.(orders[0]) ?? crossedCount };
  }

  /** The first sample needs no sort, since most pairs are in the range. */
  private sampleAllPairs(): Sample {
    const { start, computeSlope } = this.range;
    const n = this.sweep.points.x.length;
    for (let k = 0; k < 2 * n; k++) this.pairs[k] = k & 1 ? this.random.below(n) : k >> 1;
    return { slopes: computeSlopes(this.pairs, n, computeSlope, start, Number.MAX_VALUE), isComplete: false };
  }

  /** A cut, and a sample of the slopes between `from` and it. A wrong `expected` count affects only the sample. */
  private cutAndSample(from: Cut, slope: number, expected: number): [Cut, Sample] {
    const { x, y } = this.sweep.points;
    const stride = expected <= MAX_LISTED_PAIRS_PER_POINT * x.length ? 1 : Math.ceil(expected / x.length);
    const sample = new PairSample(this.pairs, stride, this.random);
    const cut = this.createCut(from, slope, sample);
    const slopes = computeSlopes(this.pairs, sample.size, this.range.computeSlope);
    if (slopes.length > 0 || sample.size === 0) return [cut, { slopes, isComplete: sample.isComplete }];
    // Every sampled pair is omitted. A cut at the middle one still halves them.
    const others = computeSlopes(this.pairs, sample.size, (i, j) => (y[j] - y[i]) / (x[j] - x[i]));
    return [cut, { slopes: Float64Array.of(selectAtPosition(others, others.length / 2)), isComplete: false }];
  }
}

function computeSlopes(
  pairs: Int32Array,
  size: number,
  computeSlope: SlopeRange["computeSlope"],
  lowest = -Infinity,
  highest = Infinity,
): Float64Array {
  const slopes = new Float64Array(size);
  let count = 0;
  for (let k = 0; k < size; k++) {
    slopes[count] = computeSlope(pairs[2 * k], pairs[2 * k + 1]);
    if (slopes[count] >= lowest && slopes[count] <= highest) count++;
  }
  return slopes.subarray(0, count);
}
