// The classic Passing–Bablok rule omits pairs of slope −1, as decimal arithmetic would find them:
// those whose sums x + y agree to within the rounding of the coordinates.
import type { Columns } from "../../core/points.ts";
import { countInversions } from "./inversions.ts";
import { Sorter } from "./sorter.ts";
import { computeSumError } from "./sweep.ts";

/** The uncertainty of a point's x + y, as a fraction of |x| + |y|. */
const TOLERANCE = 4 * Number.EPSILON;

function computeTolerance(x: number, y: number): number {
  return TOLERANCE * (getInexactMagnitude(x) + getInexactMagnitude(y));
}

/** A safe integer, such as a timestamp, has no decimal rounding error to allow for. */
export function getInexactMagnitude(value: number): number {
  return Number.isSafeInteger(value) ? 0 : Math.abs(value);
}

/** Also true of two points that coincide. */
export function isMinusOne(x1: number, y1: number, x2: number, y2: number): boolean {
  return Math.abs(x2 - x1 + (y2 - y1)) <= computeTolerance(x1, y1) + computeTolerance(x2, y2);
}

/** Counts the kept pairs. Each point has a span x + y ± tolerance, and a pair is kept if its spans are disjoint. */
export class KeptPairs {
  readonly count: number;
  /** For each point, how many spans start before its own starts, and before its own ends. */
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;

  /** `orderBySum` is the order of the points by x + y, in which the starts and the ends are each nearly sorted. */
  constructor({ x, y }: Columns, orderBySum: Int32Array) {
    const n = x.length;
    const sorter = new Sorter(2 * n);
    // Spans that only touch still overlap, so all starts are indexed, and so sorted, before the ends.
    for (let edge = 0; edge < 2 * n; edge++) {
      const i = orderBySum[edge % n];
      const sum = x[i] + y[i];
      const rest = computeSumError(x[i], y[i], sum) + (edge < n ? -1 : 1) * computeTolerance(x[i], y[i]);
      sorter.major[edge] = sum + rest;
      sorter.minor[edge] = computeSumError(sum, rest, sum + rest);
    }
    this.starts = new Int32Array(n);
    this.ends = new Int32Array(n);
    let started = 0;
    let count = 0;
    for (const edge of sorter.sort()) {
      if (edge < n) this.starts[orderBySum[edge]] = started++;
      else {
        this.ends[orderBySum[edge - n]] = started;
        count += n - started;
      }
    }
    this.count = count;
  }

  /** The kept pairs that have the greater x + y first in `order` (0, 1, 2, … if absent). */
  countDescending(order?: Int32Array): number {
    return countInversions(this.starts, this.ends, order);
  }
}
