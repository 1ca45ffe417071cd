// The least σ that a segment can have among quantized coordinates.
import type { Columns } from "../../core/points.ts";
import { MIN_GRID_LEVELS } from "../constants.ts";
import type { AxisScale } from "../normalization.ts";
import { countLevels, detectQuantization } from "../quantization.ts";
import type { Segment } from "./geometry.ts";

/** At half a grid step, one row of the grid is no denser than its surroundings. */
export interface SigmaFloor {
  readonly anyDirection: number;
  /** Of a segment that stays within one column of the grid, and within one row. */
  readonly vertical: number;
  readonly horizontal: number;
}

export function createIsotropicFloor(sigma: number): SigmaFloor {
  return { anyDirection: sigma, vertical: sigma, horizontal: sigma };
}

/** `step` is that of the finer axis, since the coarser one may be exact, as a dose or a year is. */
export function detectGrid(
  points: Columns,
  scales: readonly AxisScale[],
): { step: number; stepY: number; floor: SigmaFloor } {
  const [x, y] = [points.x, points.y].map((values, axis) => {
    const quantization = detectQuantization(values, scales[axis]);
    const hasRows = countLevels(values, MIN_GRID_LEVELS) === MIN_GRID_LEVELS;
    return { ...quantization, rowSigma: hasRows ? quantization.step / 2 : 0 };
  });
  const step = Math.min(x.step, y.step);
  const anyDirection = Math.max(step / 2, Math.min(x.precision, y.precision));
  return { step, stepY: y.step, floor: { anyDirection, vertical: x.rowSigma, horizontal: y.rowSigma } };
}

export function getMinSigma(
  { anyDirection, vertical, horizontal }: SigmaFloor,
  { ux, uy, halfLength }: Segment,
): number {
  const inColumn = halfLength * Math.abs(ux) < vertical ? vertical * Math.abs(uy) : 0;
  const inRow = halfLength * Math.abs(uy) < horizontal ? horizontal * Math.abs(ux) : 0;
  return Math.max(anyDirection, inColumn, inRow);
}
