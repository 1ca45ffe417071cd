// A laid-out plot as plain data in pixels. Its size is bounded for any data, so a worker can send it to the page.
import type { Point } from "../core/points.ts";
import type { LineStyle } from "./chart.ts";
import type { Box } from "./clip.ts";
import type { ColorToken } from "./palette.ts";
import type { Range } from "./range.ts";

export interface Shape {
  /** SVG path data. */
  readonly d: string;
  readonly stroke?: LineStyle;
  readonly fill?: ColorToken;
  readonly fillOpacity?: number;
}

export interface Label {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly color: ColorToken;
  readonly size: number;
  readonly anchor?: "middle" | "end";
  readonly isRotated?: boolean;
  readonly isBold?: boolean;
  /** An outline in the background color keeps it legible over points and lines. */
  readonly hasHalo?: boolean;
}

/** Where a row's point is drawn. */
export interface PointPosition {
  readonly left: number;
  readonly top: number;
  /** Its line number in the table. */
  readonly row: number;
  /** Its coordinates, as the axes label them. */
  readonly text: string;
}

export interface Drawing {
  readonly shapes: readonly Shape[];
  readonly labels: readonly Label[];
}

export interface Figure extends Drawing {
  readonly width: number;
  readonly height: number;
  /** The text alternative. */
  readonly description: string;
  /** The points that have a marker. */
  readonly points: readonly PointPosition[];
}

export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A panel's rectangle, with the values that it spans and the scales from values to pixels. */
export interface Frame extends Rectangle {
  readonly box: Box;
  x(value: number): number;
  y(value: number): number;
}

export function createFrame(box: Box, { left, top, width, height }: Rectangle): Frame {
  const [x, y] = [createScale(box.x, left, width), createScale(box.y, top + height, -height)];
  return { left, top, width, height, box, x, y };
}

/** Clamps to the range. Several times faster than d3's scales on a million points. */
function createScale([low, high]: Range, start: number, pixels: number): (value: number) => number {
  // The difference of two halves cannot overflow.
  const halfSpan = high / 2 - low / 2;
  return (value) => start + pixels * Math.min(Math.max((value / 2 - low / 2) / halfSpan, 0), 1);
}

export function projectPoints(frame: Frame, points: readonly Point[]): Point[] {
  return points.map(([x, y]) => [frame.x(x), frame.y(y)]);
}

/** A tenth of a pixel is finer than print shows, and keeps the file short. */
export function roundPixels(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}

/** Path data for the polyline through `points`. */
export function formatPath(points: readonly Point[]): string {
  return `M${points.map(([x, y]) => `${roundPixels(x)} ${roundPixels(y)}`).join(" ")}`;
}

export function mergeDrawings(drawings: readonly Partial<Drawing>[]): Drawing {
  return {
    shapes: drawings.flatMap(({ shapes = [] }) => shapes),
    labels: drawings.flatMap(({ labels = [] }) => labels),
  };
}
