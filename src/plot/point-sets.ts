// Operations on sets of points.
import type { Outcome } from "../job/outcome.ts";
import type { PointSet } from "./chart.ts";
import { EXCLUDED } from "./styles.ts";

export function countPoints(pointSets: readonly PointSet[]): number {
  return pointSets.reduce((sum, { x }) => sum + x.length, 0);
}

/** The points whose index passes `isSelected`. */
export function selectPoints(pointSet: PointSet, isSelected: (index: number) => boolean): PointSet {
  const indices = new Int32Array(pointSet.x.length);
  let count = 0;
  for (let i = 0; i < indices.length; i++) if (isSelected(i)) indices[count++] = i;
  if (count === indices.length) return pointSet;
  const [x, y, rows] = [pointSet.x, pointSet.y, pointSet.rows].map((column) => {
    const selected = new Float64Array(count);
    for (let i = 0; i < count; i++) selected[i] = column[indices[i]];
    return selected;
  });
  return { x, y, rows, style: pointSet.style };
}

export function createExcludedSet({ excluded }: Outcome): PointSet {
  return {
    x: Float64Array.from(excluded, ({ x }) => x),
    y: Float64Array.from(excluded, ({ y }) => y),
    rows: Float64Array.from(excluded, ({ line }) => line),
    style: EXCLUDED,
  };
}
