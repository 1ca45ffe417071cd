// What `fitRobust` and `findLines` share: their options, and the fit of the selected points in the input's units.
import { FitError } from "../core/error.ts";
import type { Fit } from "../core/line.ts";
import type { OptionTable } from "../core/options/descriptor.ts";
import { POINT_OPTIONS } from "../core/options/point-options.ts";
import { ROBUST_OPTIONS } from "../core/options/robust-options.ts";
import type { Columns } from "../core/points.ts";
import { computeMaxMagnitude, selectUnit } from "../core/units.ts";
import { fitTotal, type TotalFit } from "../fit/closed-form/total.ts";
import { gatherPoints } from "./indices.ts";
import type { Axis } from "./segments/geometry.ts";

export const SEARCH_OPTIONS: OptionTable = /* @__PURE__ */ (() => {
  const { outliers: _, ...searchOptions } = ROBUST_OPTIONS;
  return { ...POINT_OPTIONS, ...searchOptions };
})();

export interface NoisyFit extends TotalFit {
  /** The standard deviation of the fitted points' perpendicular distances, on n − 2 degrees of freedom. */
  readonly sigma: number;
}

export function fitWithSigma(points: Columns, indices: ArrayLike<number>): NoisyFit {
  const selected = gatherPoints(points, indices);
  const fit = fitTotal(selected);
  let { error } = fit;
  let unit = 1;
  // Beyond 1e±150 a sum of squares is out of range although its root is not.
  if (selectUnit(error) !== 1 || error === 0) {
    unit = selectUnit(Math.max(computeMaxMagnitude(selected.x), computeMaxMagnitude(selected.y)));
    const [x, y] = [selected.x, selected.y].map((values) => values.map((value) => value / unit));
    error = fitTotal({ x, y }).error;
  }
  return Object.assign(fit, { sigma: validateLength(unit * Math.sqrt(error / Math.max(1, fit.n - 2))) });
}

export function validateLength(length: number): number {
  if (Number.isFinite(length)) return length;
  throw new FitError("invalid-input", "The distances between the points overflow. Rescale x and y.");
}

/** From the centroid, where distances keep their precision far from the origin; toward larger x, or upward. */
export function getAxis({ centroid, line: { a, b } }: Fit): Axis {
  return { x: centroid[0], y: centroid[1], ux: b, uy: b === 0 ? 1 : -a };
}
