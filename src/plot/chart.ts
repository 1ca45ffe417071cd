// What a plot shows, in the units of the fit. `computeLayout` converts it to a figure of a given width.
import { createAnchor } from "../core/line.ts";
import type { Column, Point } from "../core/points.ts";
import type { TimeScale } from "../table/time.ts";
import type { AnchoredLine, Box } from "./clip.ts";
import type { ColorToken } from "./palette.ts";

export type Marker = "circle" | "square" | "triangle" | "diamond" | "wedge" | "cross" | "struck";

export interface PointStyle {
  readonly color: ColorToken;
  readonly marker: Marker;
  /** Absent for a marker that is only an outline. */
  readonly fillOpacity?: number;
}

export interface LineStyle {
  readonly color: ColorToken;
  readonly width: number;
  readonly dash?: string;
}

export interface Axis {
  readonly title: string;
  /** Values are base-10 logarithms, and are labelled with their antilogarithms. */
  readonly isLog?: boolean;
  readonly time?: TimeScale;
}

export interface PointSet {
  readonly x: Column;
  readonly y: Column;
  /** Each point's line number in the table. */
  readonly rows: Column;
  readonly style: PointStyle;
}

/** Half-widths to draw around points: ellipses if there is a `rho`, otherwise bars. */
export interface ErrorSet {
  readonly x: Column;
  readonly y: Column;
  readonly dx: Column;
  readonly dy: Column;
  readonly rho?: Column;
  readonly color: ColorToken;
}

export interface ChartLine extends AnchoredLine {
  readonly style: LineStyle;
  /** The line is drawn only inside these ranges. */
  readonly limits?: Partial<Box>;
  /** A short label beside the line. */
  readonly tag?: string;
}

/** The region between two curves, each ordered by x. It is shaded, or only its edges are drawn. */
export interface Band {
  readonly edges: readonly [low: readonly Point[], high: readonly Point[]];
  readonly fill?: ColorToken;
  readonly stroke?: LineStyle;
}

/** A value of x that was read off a line. */
export interface Unknown {
  readonly x: number;
  readonly y: number;
  readonly interval?: Box["x"];
  readonly tag?: string;
}

export interface Panel {
  readonly y: Axis;
  readonly box: Box;
  readonly pointSets: readonly PointSet[];
  readonly lines: readonly ChartLine[];
  readonly bands?: readonly Band[];
  readonly errors?: readonly ErrorSet[];
  readonly unknowns?: readonly Unknown[];
}

export type ErrorShape = "bars" | "x-bars" | "y-bars" | "ellipses";

export interface LegendEntry {
  readonly name: string;
  /** Equations and values. They wrap, and are never truncated. */
  readonly details?: readonly string[];
  readonly point?: PointStyle;
  readonly line?: LineStyle;
  readonly area?: ColorToken;
  readonly errors?: ErrorShape;
}

export interface Chart {
  readonly title?: string;
  readonly x: Axis;
  readonly main: Panel;
  /** A short panel below the main one, on the same x axis. */
  readonly residuals?: Panel;
  /** A unit has the same length on both axes: in a square frame, or by widening one of the ranges. */
  readonly aspect?: "square" | "equal-scales";
  /** In pixels, for the main panel on a short screen. */
  readonly maxPanelHeight?: number;
  readonly legend: readonly LegendEntry[];
}

export function createHorizontalLine(y: number, style: LineStyle): ChartLine {
  return { anchor: createAnchor(0, y), slope: 0, style };
}
