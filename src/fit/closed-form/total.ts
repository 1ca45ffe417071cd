import type { LeastSquaresFit, Mutable } from "../../core/line.ts";
import { validatePointOptions } from "../../core/options/validate-options.ts";
import type { InputPoint, Points } from "../../core/points.ts";
import type { CenteredMoments } from "../../moments/centered-moments.ts";
import type { Moments } from "../../moments/moments.ts";
import {
  createFitThroughPivot,
  getPivotMoments,
  resolveMoments,
  type ThroughOptions,
  temporaryMoments,
} from "./common.ts";
import { computeMajorAxis } from "./major-axis.ts";

/**
 * The result of `fitTotal`.
 *
 * @example
 * const { angle, eigenvalues }: TotalFit = fitTotal([[0, 1], [1, 3], [2, 4]]);
 */
export interface TotalFit extends LeastSquaresFit {
  /** λ₁ ≥ λ₂ of the scatter matrix about the centroid, or about `through`. λ₂ is `error`. */
  readonly eigenvalues: readonly [number, number];
}

/**
 * Total least squares: the line with the least sum of squared perpendicular distances. It may be vertical.
 *
 * @example
 * fitTotal([[0, 1], [1, 3], [2, 5]]).slope; // 2
 * const rows = [{ east: 0, north: 1 }, { east: 1, north: 3 }, { east: 2, north: null }];
 * fitTotal(rows, { x: "east", y: "north", missing: "skip" }).skippedCount; // 1
 */
export function fitTotal<Row>(points: Points<Row> | Moments, options: ThroughOptions<Row> = {}): TotalFit {
  validatePointOptions(options, "total");
  return solveTotal(resolveMoments(points, options, temporaryMoments), options.through);
}

export function solveTotal(moments: CenteredMoments, through?: InputPoint): TotalFit {
  const pivot = getPivotMoments(moments, through);
  const { slope, majorEigenvalue, minorEigenvalue } = computeMajorAxis(pivot, 1);
  const fit = createFitThroughPivot(pivot, slope, minorEigenvalue, moments) as Mutable<TotalFit>;
  fit.eigenvalues = [majorEigenvalue, minorEigenvalue];
  return fit;
}
