// Arithmetic relative to a fit's anchor, which keeps its precision far from the origin. Nothing here validates.
import type { Anchor, Fit } from "./line.ts";

/** x minus the anchor's x. */
export function centerX(anchor: Anchor, x: number): number {
  return x - anchor.x - anchor.xLow;
}

/** y minus the anchor's y. */
export function centerY(anchor: Anchor, y: number): number {
  return y - anchor.y - anchor.yLow;
}

/** The inverse of `centerX`. */
export function uncenterX(anchor: Anchor, dx: number): number {
  return anchor.x + (anchor.xLow + dx);
}

/** The inverse of `centerY`. */
export function uncenterY(anchor: Anchor, dy: number): number {
  return anchor.y + (anchor.yLow + dy);
}

/** The line's y at x. */
export function predictY({ anchor, slope }: Pick<Fit, "anchor" | "slope">, x: number): number {
  return uncenterY(anchor, slope * centerX(anchor, x));
}

/** y minus the line's y at x. */
export function computeResidual(
  { anchor, slope }: Pick<Fit, "anchor" | "slope">,
  x: number,
  y: number,
): number {
  return centerY(anchor, y) - slope * centerX(anchor, x);
}

/** The perpendicular distance from the line: positive above it, or to the right of a vertical line. */
export function computeSignedDistance(
  { anchor, line }: Pick<Fit, "anchor" | "line">,
  x: number,
  y: number,
): number {
  return line.a * centerX(anchor, x) + line.b * centerY(anchor, y);
}
