// Many points as shaded cells, so that the size of the figure depends on its area and not on the data.

import type { PointSet } from "./chart.ts";
import type { Frame, Shape } from "./figure.ts";
import type { ColorToken } from "./palette.ts";
import type { Stack } from "./stacks.ts";

/** In pixels. */
const CELL_SIZE = 3;
/** From a cell with one point to the fullest cell, on a logarithmic scale. */
const OPACITIES = [0.3, 0.4, 0.5, 0.61, 0.73, 0.85];
/** A point keeps its marker if its cell and the eight adjacent cells hold no more points than this. */
const MAX_ISOLATED_COUNT = 2;

interface Density {
  readonly shapes: Shape[];
  /** The points that are not shaded. */
  readonly isolated: Stack[];
  /** The number of points in the fullest cell. */
  readonly maxCount: number;
}

export function drawDensity(frame: Frame, pointSets: readonly PointSet[]): Density {
  // A border of empty cells removes the edge test from the neighbor count.
  const columnCount = Math.floor(frame.width / CELL_SIZE) + 3;
  const cellCount = columnCount * (Math.floor(frame.height / CELL_SIZE) + 3);

  // A cell takes the style of the set that has the most points in it.
  const counts = new Uint32Array(cellCount);
  const maxSetCounts = new Uint32Array(cellCount);
  const setIndices = new Uint32Array(cellCount);
  const setCounts = new Uint32Array(cellCount);
  const cellsBySet = pointSets.map((pointSet) => computeCells(frame, pointSet, columnCount));
  for (const [setIndex, cells] of cellsBySet.entries()) {
    for (let i = 0; i < cells.length; i++) setCounts[cells[i]]++;
    // Visiting the points or the cells finds the same counts; the shorter list is faster.
    const isSmall = cells.length < cellCount;
    for (let i = 0; i < Math.min(cells.length, cellCount); i++) {
      const cell = isSmall ? cells[i] : i;
      counts[cell] += setCounts[cell];
      if (setCounts[cell] > maxSetCounts[cell]) {
        maxSetCounts[cell] = setCounts[cell];
        setIndices[cell] = setIndex;
      }
      setCounts[cell] = 0;
    }
  }

  const sumRow = (cell: number): number => counts[cell - 1] + counts[cell] + counts[cell + 1];
  const shadedCounts = new Uint32Array(cellCount);
  let maxCount = 1;
  for (let cell = 0; cell < cellCount; cell++) {
    if (counts[cell] === 0) continue;
    if (sumRow(cell - columnCount) + sumRow(cell) + sumRow(cell + columnCount) <= MAX_ISOLATED_COUNT)
      continue;
    shadedCounts[cell] = counts[cell];
    maxCount = Math.max(maxCount, counts[cell]);
  }
  const isolated: Stack[] = [];
  pointSets.forEach((pointSet, k) => {
    const cells = cellsBySet[k];
    for (let index = 0; index < cells.length; index++) {
      if (shadedCounts[cells[index]] > 0) continue;
      isolated.push({
        left: frame.x(pointSet.x[index]),
        top: frame.y(pointSet.y[index]),
        pointSet,
        index,
        count: 1,
      });
    }
  });
  const getLevel = (cell: number): number =>
    shadedCounts[cell]
      ? Math.floor((OPACITIES.length * Math.log(shadedCounts[cell])) / Math.log(maxCount + 1))
      : -1;
  const getColor = (cell: number): ColorToken => pointSets[setIndices[cell]].style.color;
  return { shapes: drawCells(frame, columnCount, cellCount, getLevel, getColor), isolated, maxCount };
}

/** The index of each point's cell. The points must lie in the frame's box. */
function computeCells({ box, width, height }: Frame, { x, y }: PointSet, columnCount: number): Int32Array {
  // The difference of two halves cannot overflow.
  const [left, top] = [box.x[0] / 2, box.y[1] / 2];
  const xFactor = width / CELL_SIZE / (box.x[1] / 2 - left);
  const yFactor = height / CELL_SIZE / (top - box.y[0] / 2);
  const cells = new Int32Array(x.length);
  for (let i = 0; i < cells.length; i++) {
    const column = ((0.5 * x[i] - left) * xFactor + 1) | 0;
    const row = ((top - 0.5 * y[i]) * yFactor + 1) | 0;
    cells[i] = row * columnCount + column;
  }
  return cells;
}

/** One shape for each color and opacity, made of the runs of equal cells in each row. Level −1 is empty. */
function drawCells(
  frame: Frame,
  columnCount: number,
  cellCount: number,
  getLevel: (cell: number) => number,
  getColor: (cell: number) => ColorToken,
): Shape[] {
  const shapes = new Map<string, Shape>();
  for (let start = 0, end = 1; start < cellCount; start = end++) {
    const level = getLevel(start);
    if (level < 0) continue;
    const color = getColor(start);
    while (getLevel(end) === level && getColor(end) === color) end++;
    const left = frame.left + ((start % columnCount) - 1) * CELL_SIZE;
    const top = frame.top + (Math.floor(start / columnCount) - 1) * CELL_SIZE;
    const run = `M${left} ${top}h${(end - start) * CELL_SIZE}v${CELL_SIZE}H${left}`;
    const d = (shapes.get(color + level)?.d ?? "") + run;
    shapes.set(color + level, { d, fill: color, fillOpacity: OPACITIES[level] });
  }
  return [...shapes.values()];
}
