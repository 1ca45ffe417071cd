// The part of a line that lies inside a rectangle.
import { centerX, centerY } from "../core/anchor.ts";
import type { Anchor, Fit, Line } from "../core/line.ts";
import type { Point } from "../core/points.ts";
import type { Range } from "./range.ts";

export interface Box {
  readonly x: Range;
  readonly y: Range;
}

/** Unlike an intercept, an anchor among the data keeps its precision far from 0. */
export type AnchoredLine = Pick<Fit, "anchor" | "slope">;

/** The ends of the part of `line` inside `box`, or `undefined` if the line misses it. */
export function clipLine({ a, b, c }: Line, box: Box): [Point, Point] | undefined {
  // Solving along the axis that is closer to the line's direction, as drawn, never divides by a tiny number.
  if (b !== 0 && Math.abs(a) * (box.x[1] - box.x[0]) <= Math.abs(b) * (box.y[1] - box.y[0])) {
    return clipAlongX(a, b, c, box);
  }
  const ends = clipAlongX(b, a, c, { x: box.y, y: box.x });
  return ends && [swapCoordinates(ends[0]), swapCoordinates(ends[1])];
}

export function isInBox(box: Box, x: number, y: number): boolean {
  return x >= box.x[0] && x <= box.x[1] && y >= box.y[0] && y <= box.y[1];
}

/** `box` in coordinates whose origin is `anchor`. */
export function shiftBox({ x, y }: Box, anchor: Anchor): Box {
  return {
    x: [centerX(anchor, x[0]), centerX(anchor, x[1])],
    y: [centerY(anchor, y[0]), centerY(anchor, y[1])],
  };
}

/** As `clipLine`, with the ends relative to the line's anchor. */
export function clipAnchoredLine({ anchor, slope }: AnchoredLine, box: Box): [Point, Point] | undefined {
  const line = Math.abs(slope) > 1 ? { a: 1, b: -1 / slope, c: 0 } : { a: -slope, b: 1, c: 0 };
  return clipLine(line, shiftBox(box, anchor));
}

function clipAlongX(a: number, b: number, c: number, { x, y }: Box): [Point, Point] | undefined {
  const heights = x.map((side) => 0 - (a * side + c) / b);
  if (!(Math.max(...heights) >= y[0] && Math.min(...heights) <= y[1])) return undefined;
  const getEnd = (side: 0 | 1): Point => {
    const clamped = Math.min(Math.max(heights[side], y[0]), y[1]);
    return [clamped === heights[side] ? x[side] : 0 - (b * clamped + c) / a, clamped];
  };
  return [getEnd(0), getEnd(1)];
}

function swapCoordinates([x, y]: Point): Point {
  return [y, x];
}
