// Converts between rows and pixels, also for the points that are drawn only as shading.
import type { Chart } from "./chart.ts";
import type { PointPosition } from "./figure.ts";
import { layOutPanels } from "./layout.ts";
import { getPointPosition } from "./points.ts";

/** The position of the point of line number `row` in the main panel, if it is drawn. */
export function locateRow(chart: Chart, width: number, row: number): PointPosition | undefined {
  const [{ panel, frame }] = layOutPanels(chart, width).panels;
  for (const pointSet of panel.pointSets) {
    for (let i = 0; i < pointSet.rows.length; i++) {
      if (pointSet.rows[i] === row) return getPointPosition(frame, [chart.x, panel.y], pointSet, i);
    }
  }
  return undefined;
}

/** The point of any panel that is nearest to (`left`, `top`), if one is within `maxDistance` pixels. */
export function findNearestRow(
  chart: Chart,
  width: number,
  left: number,
  top: number,
  maxDistance: number,
): PointPosition | undefined {
  let nearest: PointPosition | undefined;
  let minSquare = maxDistance ** 2;
  for (const { panel, frame } of layOutPanels(chart, width).panels) {
    for (const pointSet of panel.pointSets) {
      let index = -1;
      for (let i = 0; i < pointSet.x.length; i++) {
        const square = (frame.x(pointSet.x[i]) - left) ** 2 + (frame.y(pointSet.y[i]) - top) ** 2;
        if (square < minSquare) [minSquare, index] = [square, i];
      }
      if (index >= 0) nearest = getPointPosition(frame, [chart.x, panel.y], pointSet, index);
    }
  }
  return nearest;
}
