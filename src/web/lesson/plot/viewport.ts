// From the plane to pixels, with one scale on both axes.
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { useMemo } from "preact/hooks";
import type { Point } from "../../../index.ts";
import type { Box } from "../../../plot/clip.ts";
import type { Size } from "../hooks.ts";
import { clampValue } from "../state/geometry.ts";
import type { View } from "../state/view.ts";

export interface Scales {
  readonly x: ScaleLinear<number, number>;
  readonly y: ScaleLinear<number, number>;
}

export interface Viewport extends Scales, Size {
  readonly pixelsPerUnit: number;
  readonly box: Box;
  /** The same region as `box`. */
  readonly view: View;
}

/** The result keeps its identity while the mapping is unchanged, so that the grid and the points are not redrawn. */
export function useViewport({ width, height }: Size, { center, halfSize }: View): Viewport {
  const pixelsPerUnit = Math.min(width / halfSize[0], height / halfSize[1]) / 2;
  return useMemo(() => {
    const [halfWidth, halfHeight] = [width / pixelsPerUnit / 2, height / pixelsPerUnit / 2];
    const box: Box = {
      x: [center[0] - halfWidth, center[0] + halfWidth],
      y: [center[1] - halfHeight, center[1] + halfHeight],
    };
    const [x, y] = [scaleLinear(box.x, [0, width]), scaleLinear(box.y, [height, 0])];
    return { x, y, width, height, pixelsPerUnit, box, view: { center, halfSize: [halfWidth, halfHeight] } };
  }, [width, height, pixelsPerUnit, ...center]);
}

/** The nearest point within the fraction `fill` of the viewport, about its center. */
export function clampToViewport({ view }: Viewport, point: Point, fill = 1): Point {
  const [x, y] = view.center.map((center, axis) => {
    const limit = fill * view.halfSize[axis];
    return clampValue(point[axis], center - limit, center + limit);
  });
  return [x, y];
}

/** Relative to the top left corner of the element that handles the event. */
export function getPointerPixel({ currentTarget, clientX, clientY }: MouseEvent): Point {
  const { left, top } = (currentTarget as Element).getBoundingClientRect();
  return [clientX - left, clientY - top];
}

export function invertPixel({ x, y }: Scales, pixel: Point): Point {
  return [x.invert(pixel[0]), y.invert(pixel[1])];
}

export function getPixel({ x, y }: Scales, point: Point): Point {
  return [x(point[0]), y(point[1])];
}

/** One SVG path for many polylines, which is far cheaper to redraw than an element for each. */
export function formatPath({ x, y }: Scales, polylines: readonly (readonly Point[])[]): string {
  let path = "";
  for (const polyline of polylines) {
    for (let i = 0; i < polyline.length; i++) {
      path += `${i === 0 ? "M" : " "}${roundToTenths(x(polyline[i][0]))},${roundToTenths(y(polyline[i][1]))}`;
    }
  }
  return path;
}

function roundToTenths(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}
