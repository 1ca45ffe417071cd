// Order the points by y − t·x and let t grow: two points swap just as t passes their slope.
// So sorting from the order at one slope to the order at another reverses the pairs with a slope in between.
import type { Columns } from "../../core/points.ts";
import { computeMaxMagnitude } from "../../core/units.ts";
import type { PairSample } from "./pair-sample.ts";
import { Sorter } from "./sorter.ts";

/** Keys are scaled to about 2 to this power, which is safe to split and leaves the widest margin against underflow. */
const KEY_EXPONENT = 990;
/** Multiplying by this splits a float64 into halves whose products are exact (Veltkamp). */
const SPLITTER = 2 ** 27 + 1;

/** The points by x, then y: their order at slope −∞. Nothing after this depends on the order of the rows. */
export function sortPoints({ x, y }: Columns): Columns {
  const sorter = new Sorter(x.length);
  sorter.major.set(x);
  sorter.minor.set(y);
  const order = sorter.sortWithoutCounting();
  const sorted = { x: sorter.major, y: sorter.minor };
  for (let i = 0; i < order.length; i++) {
    sorted.x[i] = x[order[i]];
    sorted.y[i] = y[order[i]];
  }
  return sorted;
}

/** The same slopes, from coordinates small enough to subtract and to split. */
export function scaleIntoRange(points: Columns): Columns {
  const { x, y } = points;
  if (Math.max(computeMaxMagnitude(x), computeMaxMagnitude(y)) < 2 ** KEY_EXPONENT) return points;
  const scaleDown = (value: number): number => value * 2 ** (KEY_EXPONENT - 1024);
  return { x: x.map(scaleDown), y: y.map(scaleDown) };
}

/** The rounding error of `sum` = a + b (Knuth). */
export function computeSumError(a: number, b: number, sum: number): number {
  const roundedB = sum - a;
  return a - (sum - roundedB) + (b - roundedB);
}

function getHighPart(value: number): number {
  const spread = SPLITTER * value;
  return spread - (spread - value);
}

export class Sweep {
  readonly points: Columns;
  readonly sorter: Sorter;
  private readonly exponentX: number;
  private readonly exponentY: number;

  constructor(points: Columns) {
    this.points = points;
    this.sorter = new Sorter(points.x.length);
    this.exponentX = Math.log2(Math.max(1, computeMaxMagnitude(points.x)));
    this.exponentY = Math.log2(Math.max(1, computeMaxMagnitude(points.y)));
  }

  /**
   * The order of the points (x, sign·y) at `slope`, from their order at a lower one (−∞ if absent).
   * Pairs of exactly that slope have not yet swapped, and vertical pairs never do.
   */
  computeOrder(slope: number, sign = 1, from?: Int32Array, sample?: PairSample): Int32Array {
    const { x, y } = this.points;
    // The smallest float64 stands for a slope just past 0, where x only breaks ties in y.
    if (Math.abs(slope) <= Number.MIN_VALUE) this.setCoordinateKeys(y, sign, x, -Math.sign(slope));
    else if (Number.isFinite(slope)) this.setInterceptKeys(slope, sign);
    else this.setCoordinateKeys(x, -Math.sign(slope), y, sign);
    return this.sorter.sort(from, sample);
  }

  /** The order at slope +∞. Starting from the reverse of the order at −∞ leaves little to sort. */
  computeOrderAtInfinity(): Int32Array {
    return this.computeOrder(Infinity, 1, this.computeOrder(-Infinity).reverse());
  }

  private setCoordinateKeys(
    first: Float64Array,
    firstSign: number,
    second: Float64Array,
    secondSign: number,
  ): void {
    const { major, minor } = this.sorter;
    for (let i = 0; i < major.length; i++) {
      major[i] = firstSign * first[i];
      minor[i] = secondSign * second[i];
    }
  }

  /** sign·y − slope·x, scaled, to 106 bits. With 53, collinear or distant points would be misordered. */
  private setInterceptKeys(slope: number, sign: number): void {
    const { x, y } = this.points;
    const { major, minor } = this.sorter;
    const exponent = Math.max(this.exponentY, this.exponentX + Math.log2(Math.abs(slope)));
    const scale = 2 ** (KEY_EXPONENT - Math.ceil(exponent));
    const a = sign * scale;
    const b = -slope * scale;
    const bUpper = getHighPart(b);
    const bLower = b - bUpper;
    for (let i = 0; i < major.length; i++) {
      const upper = getHighPart(x[i]);
      const lower = x[i] - upper;
      const product = b * x[i];
      const productError = bUpper * upper - product + bUpper * lower + bLower * upper + bLower * lower;
      const sum = a * y[i] + product;
      const rest = computeSumError(a * y[i], product, sum) + productError;
      major[i] = sum + rest;
      minor[i] = computeSumError(sum, rest, major[i]);
    }
  }
}
