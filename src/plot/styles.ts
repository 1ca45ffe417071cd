// The styles of methods and groups. Each differs by dash or marker as well as by color.
import type { Method } from "../core/options/descriptor.ts";
import type { LineStyle, Marker, PointStyle } from "./chart.ts";
import { type ColorToken, SERIES_COLORS } from "./palette.ts";

export const BAND_OPACITY = 0.14;
const MARKER_OPACITY = 0.4;

export const DEFAULT_POINT: PointStyle = { color: "muted", marker: "circle", fillOpacity: MARKER_OPACITY };
export const OUTLIER: PointStyle = { color: "red", marker: "cross" };
export const UNASSIGNED: PointStyle = { color: "faint", marker: "cross" };
export const ZERO_WEIGHT: PointStyle = { color: "muted", marker: "cross" };
export const EXCLUDED: PointStyle = { color: "muted", marker: "struck" };
export const UNKNOWN: PointStyle = { color: "ink", marker: "diamond", fillOpacity: 1 };
/** For the series that remain when every distinct style is in use. */
export const OTHER: PointStyle = { color: "faint", marker: "circle", fillOpacity: MARKER_OPACITY };
export const OTHER_LINE: LineStyle = { color: "faint", width: 0.6 };
export const GUIDE: LineStyle = { color: "muted", width: 1, dash: "2 3" };
export const ZERO_LINE: LineStyle = { color: "muted", width: 0.8 };
export const PREDICTION_EDGE = { width: 1, dash: "4 3" };

/** The numbers of colors, markers and opacities are coprime, so every combination occurs before one repeats. */
const MARKERS: readonly Marker[] = ["circle", "square", "triangle", "diamond", "wedge"];
const OPACITIES = [MARKER_OPACITY, 0, 1];

export const SERIES_STYLE_COUNT = SERIES_COLORS.length * MARKERS.length * OPACITIES.length;

const DASHES = [undefined, "7 4", "2 3", "10 3 2 3", "14 5", "4 7", "10 3 2 3 2 3", "2 7"];
const METHOD_COLORS: Partial<Record<Method, ColorToken>> = { vertical: "orange", total: "teal" };

export function getSeriesStyle(index: number): PointStyle {
  if (index >= SERIES_STYLE_COUNT) return OTHER;
  return {
    color: SERIES_COLORS[index % SERIES_COLORS.length],
    marker: MARKERS[index % MARKERS.length],
    // Series of one color also differ in fill.
    fillOpacity: OPACITIES[Math.floor(index / SERIES_COLORS.length) % OPACITIES.length],
  };
}

/** The style of one method's line among those of `methods`. The vertical fit is solid only when alone. */
export function getMethodStyle(method: Method, methods: readonly Method[]): LineStyle {
  const dashOrder = methods.toSorted((a, b) => Number(a === "vertical") - Number(b === "vertical"));
  const colorOrder = methods.filter((other) => !METHOD_COLORS[other]);
  return {
    color: METHOD_COLORS[method] ?? getSeriesStyle(colorOrder.indexOf(method)).color,
    width: 2,
    dash: DASHES[dashOrder.indexOf(method) % DASHES.length],
  };
}
