// The inner loop of the proposals: a cumulative histogram of the points by their distance across and along a line.
import type { Columns } from "../../core/points.ts";
import { instantiateKernel } from "../../core/wasm.ts";
import { SEGMENT_SAMPLE_SIZE } from "../constants.ts";
import bytes from "./histogram.wasm.ts";

/** The bins double in size: 16 widths from 2⁻¹², and 10 lengths from 2⁻⁵. */
export const WIDTH_COUNT = 16;
export const LENGTH_COUNT = 10;
export const MIN_WIDTH_EXPONENT = -12;
export const MIN_LENGTH_EXPONENT = -5;

/** An extra width takes the points that are further away. */
const CELL_COUNT = (WIDTH_COUNT + 1) * 2 * LENGTH_COUNT;

/** Fills `cells` from the first `pointCount` points, for the line through (x, y) with the unit direction (ux, uy). */
type CountPoints = (pointCount: number, x: number, y: number, ux: number, uy: number) => void;

export interface Histogram extends Columns {
  /** The number of points within each [width][ahead of (x, y) or behind it][length]. The last length is unbounded. */
  readonly cells: Int32Array;
  readonly countPoints: CountPoints;
}

let sharedHistogram: Histogram | undefined;

/** The one histogram, with `points` copied into its memory. */
export function loadHistogram(points: Columns): Histogram {
  sharedHistogram ??= createSimdHistogram() ?? createScalarHistogram();
  sharedHistogram.x.set(points.x);
  sharedHistogram.y.set(points.y);
  return sharedHistogram;
}

function createHistogram(buffer: ArrayBuffer, countPoints: CountPoints): Histogram {
  const [x, y] = [0, 1].map(
    (column) => new Float64Array(buffer, 8 * SEGMENT_SAMPLE_SIZE * column, SEGMENT_SAMPLE_SIZE),
  );
  return { x, y, cells: new Int32Array(buffer, 16 * SEGMENT_SAMPLE_SIZE, CELL_COUNT), countPoints };
}

export function createSimdHistogram(): Histogram | undefined {
  const kernel = instantiateKernel<{ memory: WebAssembly.Memory; countPoints: CountPoints }>(bytes);
  return kernel && createHistogram(kernel.memory.buffer, kernel.countPoints);
}

export function createScalarHistogram(): Histogram {
  const histogram = createHistogram(new ArrayBuffer(16 * SEGMENT_SAMPLE_SIZE + 4 * CELL_COUNT), countPoints);
  const { x, y, cells } = histogram;

  function countPoints(pointCount: number, x0: number, y0: number, ux: number, uy: number): void {
    cells.fill(0);
    for (let i = 0; i < pointCount; i++) {
      const position = ux * (x[i] - x0) + uy * (y[i] - y0);
      const width = computeOctave(ux * (y[i] - y0) - uy * (x[i] - x0), 2 ** -MIN_WIDTH_EXPONENT, WIDTH_COUNT);
      const length = computeOctave(position, 2 ** -MIN_LENGTH_EXPONENT, LENGTH_COUNT - 1);
      // The reciprocal distinguishes −0 from 0, as the kernel's sign bit does.
      const side = Number(1 / position < 0);
      cells[(2 * width + side) * LENGTH_COUNT + length]++;
    }
    for (let row = 0; row < 2 * WIDTH_COUNT; row++) {
      for (let cell = row * LENGTH_COUNT, sum = 0; cell < (row + 1) * LENGTH_COUNT; cell++) {
        sum += cells[cell];
        cells[cell] = row < 2 ? sum : sum + cells[cell - 2 * LENGTH_COUNT];
      }
    }
  }
  return histogram;
}

/** The first bin, up to `lastBin`, for which |value|·scale < 2^bin. */
function computeOctave(value: number, scale: number, lastBin: number): number {
  return 32 - Math.clz32(Math.min(Math.abs(value) * scale, (1 << lastBin) - 1));
}
