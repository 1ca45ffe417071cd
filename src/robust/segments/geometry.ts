// Axes and segments, in normalized coordinates.
import type { Columns } from "../../core/points.ts";
import { SEGMENT_SAMPLE_SIZE, TIE_TOLERANCE } from "../constants.ts";

/** The line through (x, y) with the unit direction (ux, uy). */
export interface Axis {
  readonly x: number;
  readonly y: number;
  readonly ux: number;
  readonly uy: number;
}

/** `weight` points, uniform within `halfLength` of (x, y), with normal noise `sigma` across the axis. */
export interface Segment extends Axis {
  readonly halfLength: number;
  readonly sigma: number;
  readonly weight: number;
}

/** An axis through the centroid of `weight` points. */
export interface FittedAxis extends Axis {
  readonly weight: number;
  readonly sigma: number;
}

export function projectOnTangent(axis: Axis, x: number, y: number): number {
  return axis.ux * (x - axis.x) + axis.uy * (y - axis.y);
}

export function projectOnNormal(axis: Axis, x: number, y: number): number {
  return axis.ux * (y - axis.y) - axis.uy * (x - axis.x);
}

/** A loop over the points is several times faster if its axis always has the same hidden class. */
function copyAxis({ x, y, ux, uy }: Axis): Axis {
  return { x, y, ux, uy };
}

export interface SearchPoints extends Columns {
  readonly isSortedByX: boolean;
}

/** By bisection. */
function countAtMost(sorted: Float64Array, limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

let indexBuffer: Int32Array | undefined;

/** The points within `halfWidth` of the axis, and within `halfLength` of its center along it. */
export function findInBox(
  { x, y, isSortedByX }: SearchPoints,
  center: Axis,
  halfWidth: number,
  halfLength: number,
): number[] {
  const axis = copyAxis(center);
  const halfRange = (Math.abs(axis.ux) * halfLength + Math.abs(axis.uy) * halfWidth) * (1 + TIE_TOLERANCE);
  const start = isSortedByX ? countAtMost(x, axis.x - halfRange - TIE_TOLERANCE) : 0;
  const end = isSortedByX ? countAtMost(x, axis.x + halfRange) : x.length;
  indexBuffer ??= new Int32Array(SEGMENT_SAMPLE_SIZE);
  const found = x.length > SEGMENT_SAMPLE_SIZE ? new Int32Array(x.length) : indexBuffer;
  let count = 0;
  // Branchless, because the outcome of the comparisons is unpredictable.
  for (let i = start; i < end; i++) {
    found[count] = i;
    count +=
      +(Math.abs(projectOnNormal(axis, x[i], y[i])) <= halfWidth) &
      +(Math.abs(projectOnTangent(axis, x[i], y[i])) <= halfLength);
  }
  const indices = new Array<number>(count);
  for (let k = 0; k < count; k++) indices[k] = found[k];
  return indices;
}

/** The least and greatest position of the points along the axis. */
export function computeExtent({ x, y }: Columns, indices: ArrayLike<number>, line: Axis): [number, number] {
  const axis = copyAxis(line);
  let start = Infinity;
  let end = -Infinity;
  for (let k = 0; k < indices.length; k++) {
    const t = projectOnTangent(axis, x[indices[k]], y[indices[k]]);
    if (t < start) start = t;
    if (t > end) end = t;
  }
  return [start, end];
}

/**
 * Total least squares as a correction to `start`: measured from a nearby line, the sums do not cancel.
 * Unlike `fitTotal`, it never throws, and is cheap enough to run thousands of times.
 */
export function fitAxis(
  { x, y }: Columns,
  indices: readonly number[],
  start: Axis,
  weights?: readonly number[],
): FittedAxis {
  const guess = copyAxis(start);
  let weight = 0;
  let sumT = 0;
  let sumR = 0;
  let sumTT = 0;
  let sumTR = 0;
  let sumRR = 0;
  for (let k = 0; k < indices.length; k++) {
    const w = weights ? weights[k] : 1;
    const t = projectOnTangent(guess, x[indices[k]], y[indices[k]]);
    const r = projectOnNormal(guess, x[indices[k]], y[indices[k]]);
    weight += w;
    sumT += w * t;
    sumR += w * r;
    sumTT += w * t * t;
    sumTR += w * t * r;
    sumRR += w * r * r;
  }
  const meanT = sumT / weight;
  const meanR = sumR / weight;
  sumTT -= sumT * meanT;
  sumTR -= sumT * meanR;
  sumRR -= sumR * meanR;
  const angle = Math.atan2(2 * sumTR, sumTT - sumRR) / 2;
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const sumOfSquares = Math.max(0, sin * sin * sumTT - 2 * sin * cos * sumTR + cos * cos * sumRR);
  const { ux, uy } = guess;
  return {
    x: guess.x + ux * meanT - uy * meanR,
    y: guess.y + uy * meanT + ux * meanR,
    ux: ux * cos - uy * sin,
    uy: uy * cos + ux * sin,
    weight,
    sigma: Math.sqrt(sumOfSquares / Math.max(1, weight - 2)),
  };
}

/** The part of a fitted axis between the positions of its outermost points. */
export function createSegment(
  { x, y, ux, uy, weight, sigma }: FittedAxis,
  start: number,
  end: number,
): Segment {
  const middle = (start + end) / 2;
  // The true ends lie about one spacing beyond the outermost points.
  const halfLength = (end - start) * (0.5 + 1 / Math.max(2, weight - 1));
  return { x: x + ux * middle, y: y + uy * middle, ux, uy, halfLength, sigma, weight };
}

export function fitSegment(points: Columns, indices: readonly number[]): Segment {
  const axis = fitAxis(points, indices, { x: points.x[indices[0]], y: points.y[indices[0]], ux: 1, uy: 0 });
  return createSegment(axis, ...computeExtent(points, indices, axis));
}

/** Length over σ. */
export function computeAspectRatio({ halfLength, sigma }: Segment): number {
  return (2 * halfLength) / sigma;
}

/** The root mean square distance of a segment from an axis. */
export function computeRmsDistance(segment: Segment, axis: Axis): number {
  const endOffset = (segment.ux * axis.uy - segment.uy * axis.ux) * segment.halfLength;
  return Math.sqrt(projectOnNormal(axis, segment.x, segment.y) ** 2 + (endOffset * endOffset) / 3);
}
