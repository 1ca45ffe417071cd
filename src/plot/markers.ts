// Markers, error bars and error ellipses.
import type { Point } from "../core/points.ts";
import type { ErrorSet, Marker, PointStyle } from "./chart.ts";
import { type Frame, formatPath, roundPixels, type Shape } from "./figure.ts";

/** Path data relative to the center, for a radius of 1. Numbers in braces scale with the radius. */
const CIRCLE = "m{-1} 0a{1} {1} 0 1 0 {2} 0a{1} {1} 0 1 0 {-2} 0";
const OUTLINES: Record<Marker, string> = {
  circle: CIRCLE,
  square: "m{-0.9} {-0.9}h{1.8}v{1.8}h{-1.8}z",
  triangle: "m0 {-1.3}l{1.15} {2}h{-2.3}z",
  wedge: "m0 {1.3}l{1.15} {-2}h{-2.3}z",
  diamond: "m0 {-1.25}l{1.25} {1.25} {-1.25} {1.25} {-1.25} {-1.25}z",
  cross: "m{-0.9} {-0.9}l{1.8} {1.8}m0 {-1.8}l{-1.8} {1.8}",
  struck: `${CIRCLE}m{-0.3} {1.3}l{2.6} {-2.6}`,
};

export const FULL_RADIUS = 3.5;
/** With this many vertices, an ellipse 100 pixels wide is accurate to a fifth of a pixel. */
const ELLIPSE_VERTEX_COUNT = 36;
const CAP_LENGTH = 5;

export function drawMarkers(centers: readonly Point[], style: PointStyle, radius: number): Shape {
  const { color, marker, fillOpacity } = style;
  const outline = OUTLINES[marker].replace(/{(.+?)}/g, (_, length) => (length * radius).toFixed(2));
  const d = centers.map((center) => formatPath([center]) + outline).join("");
  const width = roundPixels(Math.min(radius, FULL_RADIUS) / (fillOpacity ? 3.5 : 2.6));
  return { d, stroke: { color, width }, fill: fillOpacity ? color : undefined, fillOpacity };
}

/** Path data for a horizontal or vertical bar with a cap at each end. Empty if the bar has no length. */
export function formatErrorBar(start: Point, end: Point): string {
  if (start[0] === end[0] && start[1] === end[1]) return "";
  const cap =
    start[0] === end[0] ? `m${-CAP_LENGTH / 2} 0h${CAP_LENGTH}` : `m0 ${-CAP_LENGTH / 2}v${CAP_LENGTH}`;
  return formatPath([start, end]) + cap + formatPath([start]) + cap;
}

export function drawErrors(frame: Frame, { x, y, dx, dy, rho, color }: ErrorSet): Shape {
  const paths = Array.from(x, (_, i) => {
    const project = (u: number, v: number): Point => [frame.x(x[i] + u * dx[i]), frame.y(y[i] + v * dy[i])];
    if (!rho) {
      return formatErrorBar(project(-1, 0), project(1, 0)) + formatErrorBar(project(0, -1), project(0, 1));
    }
    const vertices = Array.from({ length: ELLIPSE_VERTEX_COUNT }, (_, vertex) => {
      const angle = (2 * Math.PI * vertex) / ELLIPSE_VERTEX_COUNT;
      return project(Math.cos(angle), Math.cos(angle - Math.acos(rho[i])));
    });
    return `${formatPath(vertices)}z`;
  });
  return { d: paths.join(""), stroke: { color, width: 0.8 }, fill: rho && color, fillOpacity: 0.1 };
}
