// The principal axes of a point cloud, to the precision of its coordinates.
import { createCoincidentPointsError } from "../core/error.ts";
import { computeMaxMagnitude, selectUnit } from "../core/units.ts";
import { estimateRoundingError } from "../linalg/directions.ts";
import { scaleColumns } from "../linalg/scaled-matrix.ts";
import { computeSvd } from "../linalg/svd.ts";
import type { WeightedColumns } from "./input.ts";
import { computeScatter, type Frame } from "./scatter.ts";
import type { PointSource } from "./source.ts";

/** `origin` is the centroid, and `axes` are in descending order of `squares`. */
export interface PrincipalAxes extends Frame {
  readonly origin: number[];
  readonly axes: number[][];
  /** The weighted sum of squares along each axis, in `unit`. */
  readonly squares: number[];
  readonly totalWeight: number;
  /** Whether centering and rotation cancelled under four bits of each sum. */
  readonly isAccurate: boolean;
}

/** Sums along the cloud's own axes do not cancel, so a thin cloud keeps its digits. A sample finds those axes. */
export function computePrincipalAxes({ sample, readChunks }: PointSource): PrincipalAxes {
  const origin = sample.columns.map((column) => column[0]);
  const axes = origin.map((_, j) => origin.map((_, k) => Number(j === k)));
  let result = alignFrame(
    readChunks(),
    alignFrame([sample], { origin, axes, unit: selectCommonUnit([sample]) }),
  );
  if (!result?.isAccurate) {
    // The sample missed the scale or the orientation of the cloud.
    const unit = selectCommonUnit(readChunks());
    const start = result?.unit === unit ? result : alignFrame(readChunks(), { origin, axes, unit });
    result = alignFrame(readChunks(), start);
  }
  if (!result?.squares[0]) throw createCoincidentPointsError();
  return result;
}

function selectCommonUnit(chunks: Iterable<WeightedColumns>): number {
  let magnitude = 0;
  for (const { columns } of chunks) {
    for (const column of columns) magnitude = Math.max(magnitude, computeMaxMagnitude(column));
  }
  return selectUnit(magnitude);
}

/** `undefined` if the sums overflow in the unit of `frame`. */
function alignFrame(chunks: Iterable<WeightedColumns>, frame: Frame | undefined): PrincipalAxes | undefined {
  if (!frame) return undefined;
  const { totalWeight, mean, matrix } = computeScatter(chunks, frame);
  const { unit } = frame;
  const diagonal = matrix.map((row, j) => row[j]);
  if (!diagonal.every((square) => Number.isFinite(square * diagonal.length))) return undefined;
  const { singularValues: squares, vectors } = computeSvd(scaleColumns(matrix));
  const [offset, ...axes] = [mean, ...vectors].map((vector) =>
    vector.map((_, j) => vector.reduce((sum, component, k) => sum + component * frame.axes[k][j], 0)),
  );
  const origin = frame.origin.map((value, j) => (value / unit + offset[j]) * unit);
  const isAccurate =
    squares[0] > 0 && diagonal.every((square, j) => square + totalWeight * mean[j] ** 2 <= 16 * squares[j]);
  return { origin, axes, unit, squares, totalWeight, isAccurate };
}

/** Whether the spreads along axes k and k + 1 differ by no more than the rounding of the sums and coordinates. */
export function areAxesTied(
  { origin, axes, squares, unit, totalWeight }: PrincipalAxes,
  k: number,
  pointCount: number,
): boolean {
  const spreads = squares.map((square) => Math.sqrt(square / totalWeight));
  const magnitudes = origin.map((value, j) =>
    Math.hypot(value / unit, ...axes.map((axis, i) => axis[j] * spreads[i])),
  );
  const tolerance =
    estimateRoundingError(axes[k], magnitudes) + 4 * Math.sqrt(pointCount) * Number.EPSILON * spreads[k];
  return spreads[k] - spreads[k + 1] <= tolerance;
}
