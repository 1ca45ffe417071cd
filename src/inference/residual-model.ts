// A fit from moments as the root of Σw·z·e = 0, where e is a point's residual in y and z its projected x.
// Everything here is in the units of `pivot`.
import type { Fit } from "../core/line.ts";
import { convertUnit } from "../core/units.ts";
import { getResidualSum } from "../fit/closed-form/common.ts";
import { type CenteredMoments, computeVerticalSlope } from "../moments/centered-moments.ts";
import { convertFourthMoments, type FourthMoments, shearU } from "./fourth-moments.ts";
import type { PointSummary, WeightedColumns } from "./point-summary.ts";

export interface ResidualModel {
  /** The moments about the centroid, or about `through`. */
  readonly pivot: CenteredMoments;
  /** False with `through`, which fixes the line's height. */
  readonly hasHeight: boolean;
  readonly degreesOfFreedom: number;
  readonly slope: number;
  /** z = u + `projection`·e, where u is the centred x. */
  readonly projection: number;
  /** A point changes the slope by w·z·e / `sensitivity`. */
  readonly sensitivity: number;
  /** Σwe². */
  readonly see: number;
  /** Σwz². */
  readonly szz: number;
}

/** var(error in y)/var(error in x), infinite for the vertical fit; or the reduced major axis, which assumes slope². */
export type ErrorRatio = number | "slope-squared";

export interface Residuals {
  readonly z: Float64Array;
  readonly e: Float64Array;
  readonly w: Float64Array;
}

export function createResidualModel(
  fit: Pick<Fit, "slope">,
  pivot: CenteredMoments,
  hasHeight: boolean,
  errorRatio: ErrorRatio,
): ResidualModel {
  const { n, sxx, unitX, unitY } = pivot;
  const slope = convertUnit(fit.slope, unitX, unitY);
  const tilt = slope - computeVerticalSlope(pivot);
  const see = getResidualSum(pivot) + sxx * tilt * tilt;
  let projection = 1 / (2 * slope);
  let sensitivity = sxx;
  if (errorRatio !== "slope-squared") {
    const varianceOfResidual =
      convertUnit(convertUnit(errorRatio, unitX, unitY), unitX, unitY) + slope * slope;
    projection = slope / varianceOfResidual;
    sensitivity = sxx - see / varianceOfResidual;
  }
  const szz = sxx - 2 * projection * tilt * sxx + projection * see * projection;
  return {
    pivot,
    hasHeight,
    degreesOfFreedom: n - (hasHeight ? 2 : 1),
    slope,
    projection,
    sensitivity,
    see,
    szz,
  };
}

/** The table of Σw²·zⁱ·eʲ. */
export function computeResidualMoments(model: ResidualModel, summary: PointSummary): FourthMoments {
  const table = convertFourthMoments(summary.fourthMoments, summary.moments, model.pivot, model.slope);
  shearU(table, model.projection);
  return table;
}

/** Allocating the arrays would take longer than the rest of a small report. */
const SHARED_LENGTH = 256;
let sharedResiduals: Residuals | undefined;

function allocateResiduals(length: number): Residuals {
  return { z: new Float64Array(length), e: new Float64Array(length), w: new Float64Array(length) };
}

/** The first `pivot.n` entries are valid, until the next call. */
export function computeResiduals(
  { pivot, slope, projection }: ResidualModel,
  points: WeightedColumns,
): Residuals {
  const { x, y, weights } = points;
  sharedResiduals ??= allocateResiduals(SHARED_LENGTH);
  const residuals = x.length <= SHARED_LENGTH ? sharedResiduals : allocateResiduals(x.length);
  const { z, e, w } = residuals;
  // The units are powers of two, so their reciprocals are exact.
  const xScale = 1 / pivot.unitX;
  const yScale = 1 / pivot.unitY;
  const { x: x0, xLow, y: y0, yLow } = pivot;
  for (let i = 0, count = x.length; i < count; i++) {
    const u = x[i] * xScale - x0 - xLow;
    const residual = y[i] * yScale - y0 - yLow - slope * u;
    e[i] = residual;
    z[i] = u + projection * residual;
  }
  if (weights) for (let i = 0; i < weights.length; i++) w[i] = weights[i] / pivot.unitWeight;
  else w.fill(1, 0, x.length);
  return residuals;
}
