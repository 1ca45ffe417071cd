// A fit as plain data, and the one place that builds it.
import { FitError } from "./error.ts";
import type { Point } from "./points.ts";

/**
 * ax + by + c = 0 with a² + b² = 1. The normal (a, b) points up (b > 0), or right when the line is vertical.
 *
 * @example
 * const { a, b, c }: Line = fitTotal([[2, 0], [2, 5]]).line; // x − 2 = 0
 */
export interface Line {
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

/**
 * The point (x + xLow, y + yLow). One float64 cannot locate a point among timestamps precisely enough.
 *
 * @example
 * const { x, y }: Anchor = fitTotal([[0, 1], [2, 5]]).anchor; // 1, 3
 */
export interface Anchor {
  readonly x: number;
  readonly xLow: number;
  readonly y: number;
  readonly yLow: number;
}

/**
 * A fitted line, as plain data.
 *
 * @example
 * const { slope, intercept }: Fit = fitTotal([[0, 1], [1, 3]]);
 */
export interface Fit {
  readonly line: Line;
  /** A point of the line among the data, or `through`. Far from the origin it is more precise than `intercept`. */
  readonly anchor: Anchor;
  /** `Infinity` for a vertical line. */
  readonly slope: number;
  /** y at x = 0; `NaN` for a vertical line. */
  readonly intercept: number;
  /** x at y = 0; `NaN` for a horizontal line. */
  readonly xIntercept: number;
  /** The direction in radians, in (−π/2, π/2]. */
  readonly angle: number;
  /** The weighted mean of the points that were fitted. */
  readonly centroid: Point;
  /** The number of fitted points, excluding those of weight 0. */
  readonly n: number;
  /** The number of rows that `missing: "skip"` omitted. */
  readonly skippedCount?: number;
}

/**
 * A fit that minimises a sum of squares.
 *
 * @example
 * const { slope, error }: LeastSquaresFit = fitVertical([[0, 1], [1, 3], [2, 4]]);
 */
export interface LeastSquaresFit extends Fit {
  /** E, the sum of squares that the method minimised. */
  readonly error: number;
}

/** The float64 just above −π/2, where `Math.atan` ends for a very steep falling line. */
const MIN_ANGLE = -1.5707963267948963;

/** The anchor at (x + dx, y + dy), with the rounding errors of the two sums as its low-order parts. */
export function createAnchor(x: number, y: number, dx = 0, dy = 0): Anchor {
  return { x: x + dx, xLow: dx - (x + dx - x), y: y + dy, yLow: dy - (y + dy - y) };
}

/** The fit through `anchor`. An infinite slope gives a vertical line. */
export function createFit(
  slope: number,
  anchor: Anchor,
  centroid: Point,
  n: number,
  intercept = anchor.y - slope * anchor.x + (anchor.yLow - slope * anchor.xLow),
): Fit {
  const isVertical = Math.abs(slope) === Infinity;
  if (!isVertical && !Number.isFinite(intercept)) {
    throw new FitError("invalid-input", "The slope or intercept overflows. Rescale x or y.");
  }
  // Past 1e8 the 1 is lost to rounding anyway, and the square could overflow.
  const b = 1 / (Math.abs(slope) < 1e8 ? Math.sqrt(1 + slope * slope) : Math.abs(slope));
  // Adding 0, or subtracting from it, turns −0 into 0.
  return {
    line: { a: isVertical ? 1 : 0 - slope * b, b, c: 0 - (isVertical ? anchor.x : intercept * b) },
    anchor,
    slope: isVertical ? Infinity : slope + 0,
    intercept: isVertical ? NaN : intercept + 0,
    xIntercept: isVertical ? anchor.x + 0 : slope === 0 ? NaN : 0 - intercept / slope,
    angle: isVertical ? Math.PI / 2 : Math.max(MIN_ANGLE, Math.atan(slope + 0)),
    centroid,
    n,
  };
}

/** Sets `skippedCount` on a result that is still being built, if rows could be skipped. */
export function setSkippedCount<Result extends object>(
  result: Result,
  { skippedCount }: { readonly skippedCount?: number },
): Result {
  return skippedCount === undefined ? result : Object.assign(result, { skippedCount });
}

/** A result that is still being built. Adding fields in place is many times faster than spreading it. */
export type Mutable<Finished> = { -readonly [Field in keyof Finished]: Finished[Field] };
