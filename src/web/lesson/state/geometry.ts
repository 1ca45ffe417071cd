// Plane geometry. Angles are in degrees, as the page shows them.
import type { Point } from "../../../index.ts";

/** A 2×2 matrix, row by row. */
export type LinearMap = readonly [number, number, number, number];

export const IDENTITY: LinearMap = [1, 0, 0, 1];

const RADIANS_PER_DEGREE = Math.PI / 180;

export function toDegrees(radians: number): number {
  return radians / RADIANS_PER_DEGREE;
}

/** The angle in (−90°, 90°] of a line with direction `degrees`. */
export function wrapLineAngle(degrees: number): number {
  return degrees - 180 * Math.ceil(degrees / 180 - 0.5);
}

/** The point that lies `distance` from `start` in the direction `degrees`. */
export function movePolar([x, y]: Point, degrees: number, distance: number): Point {
  const radians = degrees * RADIANS_PER_DEGREE;
  return [x + distance * Math.cos(radians), y + distance * Math.sin(radians)];
}

/** `start` + `factor` · `step`. */
export function addScaled(start: Point, step: Point, factor = 1): Point {
  return [start[0] + factor * step[0], start[1] + factor * step[1]];
}

export function subtractPoints(p: Point, q: Point): Point {
  return addScaled(p, q, -1);
}

export function computeDistance(p: Point, q: Point): number {
  return Math.hypot(p[0] - q[0], p[1] - q[1]);
}

export function createRotation(degrees: number): LinearMap {
  const [cosine, sine] = movePolar([0, 0], degrees, 1);
  return [cosine, -sine, sine, cosine];
}

export function applyMap([a, b, c, d]: LinearMap, [x, y]: Point): Point {
  return [a * x + b * y, c * x + d * y];
}

/** The matrix product, so the last map is applied first. */
export function composeMaps(...maps: LinearMap[]): LinearMap {
  return maps.reduce((left, [a, b, c, d]) => {
    const [first, second] = [applyMap(left, [a, c]), applyMap(left, [b, d])];
    return [first[0], second[0], first[1], second[1]];
  });
}

export function invertMap([a, b, c, d]: LinearMap): LinearMap {
  const determinant = a * d - b * c;
  return [d / determinant, -b / determinant, -c / determinant, a / determinant];
}

/** The center and the half-width and half-height of the bounding box of at least one point. */
export function computeBounds(points: readonly Point[]): { center: Point; halfSize: Point } {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const min: Point = [Math.min(...xs), Math.min(...ys)];
  const halfSize = addScaled([0, 0], subtractPoints([Math.max(...xs), Math.max(...ys)], min), 0.5);
  return { center: addScaled(min, halfSize), halfSize };
}

export function clampValue(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** `decimals` may be negative. The result is never −0. */
export function roundToDecimals(value: number, decimals: number): number {
  const scale = 10 ** Math.abs(decimals);
  return (decimals < 0 ? Math.round(value / scale) * scale : Math.round(value * scale) / scale) + 0;
}

export function roundPoint([x, y]: Point, decimals: number): Point {
  return [roundToDecimals(x, decimals), roundToDecimals(y, decimals)];
}

export function roundToDigits(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** The exponent of the power of ten that is nearest to `value`. */
export function getNearestExponent(value: number): number {
  return Math.round(Math.log10(value));
}
