import { computeSignedDistance } from "../../core/anchor.ts";
import { createInvalidValueError, createOptionError, FitError } from "../../core/error.ts";
import { type ResolvedPoints, resolvePoints } from "../../core/input/resolve.ts";
import { createAnchor, createFit, type Fit, type LeastSquaresFit, setSkippedCount } from "../../core/line.ts";
import { FIT_OPTIONS } from "../../core/options/method-options.ts";
import { validateOptions } from "../../core/options/validate-options.ts";
import type { Accessors, Channel, Columns, InputPoint, Points } from "../../core/points.ts";
import { computeMaxMagnitude } from "../../core/units.ts";
import { computeMoments } from "../../moments/accumulate.ts";
import { type CenteredMoments, getCentroid } from "../../moments/centered-moments.ts";
import {
  computeCorrelation,
  getPivotMoments,
  getResidualSum,
  requirePoints,
  resolveMoments,
} from "../closed-form/common.ts";
import { evaluateAngle, findBestAngle, type UncertainPoints } from "./search.ts";

/**
 * The options of `fitYork`.
 *
 * @example
 * const options: YorkOptions<{ sd: number }> = { sx: 0.1, sy: "sd" };
 */
export interface YorkOptions<Row = unknown> extends Accessors<Row> {
  /** The standard errors of x at 1σ, or one number for all points. Default 0. */
  readonly sx?: number | Channel<Row>;
  /** The same for y. It may be 0 where `sx` is not. */
  readonly sy: number | Channel<Row>;
  /** The correlation between a point's two errors. Default 0. */
  readonly rho?: number | Channel<Row>;
  /** A point that the line must contain. */
  readonly through?: InputPoint;
}

/**
 * York's line, for points that each have their own errors. E is S, the χ² of the fit, at its global minimum.
 *
 * @example
 * fitYork({ x: [1, 2, 3], y: [2.1, 3.9, 6.2] }, { sx: 0.1, sy: [0.1, 0.2, 0.4] }).slope;
 */
export function fitYork<Row>(points: Points<Row>, options: YorkOptions<Row>): LeastSquaresFit {
  const given: Partial<YorkOptions<Row>> = options ?? {};
  validateOptions(given, "york", FIT_OPTIONS);
  const resolved = resolvePoints(requirePoints(points), given);
  return setSkippedCount(solveYork(resolved, getStatedErrors(resolved), given.through).fit, resolved);
}

/** Points moved and scaled so that their spread on each axis, and their largest error, are near 1. */
export interface YorkFrame extends UncertainPoints {
  readonly origin: readonly [number, number];
  readonly scale: readonly [number, number];
  /** What the errors were divided by, on top of `scale`. */
  readonly errorScale: number;
}

export interface YorkSolution {
  readonly fit: LeastSquaresFit;
  /** The same line in the frame, and the weight of each point's distance from it. */
  readonly frame: YorkFrame;
  readonly angle: number;
  readonly offset: number;
  readonly weights: Float64Array;
}

export type StatedErrors = Readonly<Record<"sx" | "sy" | "rho", Float64Array>>;

/** Applies the defaults of `sx` and `rho`, and requires an error for each point. */
export function getStatedErrors(
  points: Pick<ResolvedPoints, "x" | "sx" | "sy" | "rho" | "indices">,
): StatedErrors {
  const { length } = points.x;
  const { sx = new Float64Array(length), sy, rho = new Float64Array(length), indices } = points;
  if (sy === undefined) {
    throw createOptionError("sy", "is required: the standard error of each y, or one number for all points.");
  }
  for (let i = 0; i < length; i++) {
    if (sx[i] === 0 && sy[i] === 0) {
      throw createInvalidValueError("sy", 0, "greater than 0 where sx is 0", indices?.[i] ?? i);
    }
  }
  return { sx, sy, rho };
}

/** Each point's residual over its standard error, positive above the line. The squares sum to the fit's `error`. */
export function computeStandardizedResiduals(
  fit: Fit,
  { x, y }: Columns,
  { sx, sy, rho }: StatedErrors,
): Float64Array {
  const { a, b } = fit.line;
  return x.map((_, i) => {
    const distance = computeSignedDistance(fit, x[i], y[i]);
    const standardError = Math.hypot(a * sx[i] + rho[i] * b * sy[i], b * sy[i] * Math.sqrt(1 - rho[i] ** 2));
    // The line contains any point that has no error along its normal.
    return standardError === 0 ? 0 : distance / standardError;
  });
}

/** A direction this close to an axis of the frame is on it, to within the search's rounding. */
const AXIS_TOLERANCE = 1e-14;

export function solveYork(columns: Columns, errors: StatedErrors, through?: InputPoint): YorkSolution {
  const moments = getPivotMoments(resolveMoments(columns, {}), through);
  const frame = createFrame(columns, errors, moments, through !== undefined);
  const weights = new Float64Array(moments.n);
  // In the frame the points follow a diagonal, unless they lie along an axis.
  const diagonalAngle = Math.atan2(
    (Math.sqrt(moments.syy) * moments.unitY) / frame.scale[1],
    (Math.sqrt(moments.sxx) * moments.unitX) / frame.scale[0],
  );
  const start = computeCorrelation(moments) < 0 ? -diagonalAngle : diagonalAngle;
  const collinear = moments.sxx === 0 || getResidualSum(moments) === 0;
  const angle = collinear ? start : findBestAngle(frame, start, weights).angle;
  const { offset, sum } = evaluateAngle(frame, angle, weights);

  const { origin, scale, errorScale } = frame;
  const [u, v] = getCentroid(computeMoments(frame, { weights }));
  const centroid = [origin[0] + u * scale[0], origin[1] + v * scale[1]] as const;
  const tangent = Math.abs(Math.sin(angle)) < AXIS_TOLERANCE ? 0 : Math.tan(angle);
  const isVertical = Math.abs(Math.cos(angle)) < AXIS_TOLERANCE;
  const slope = isVertical ? Infinity : (tangent * scale[1]) / scale[0];
  const anchor = through ? createAnchor(...origin) : createAnchor(...origin, u * scale[0], v * scale[1]);
  const fit = createFit(slope, anchor, centroid, moments.n);
  return {
    fit: { ...fit, error: collinear ? 0 : sum / errorScale / errorScale },
    frame,
    angle,
    offset,
    weights,
  };
}

function createFrame(
  columns: Columns,
  { sx, sy, rho }: StatedErrors,
  moments: CenteredMoments,
  isThroughOrigin: boolean,
): YorkFrame {
  const { n, sxx, syy, unitX, unitY } = moments;
  const origin = getCentroid(moments);
  const [errorX, errorY] = [computeMaxMagnitude(sx), computeMaxMagnitude(sy)];
  const scale = [
    Math.sqrt(sxx / n) * unitX || errorX || 1,
    Math.sqrt(syy / n) * unitY || errorY || 1,
  ] as const;
  const errorScale = Math.max(errorX / scale[0], errorY / scale[1]);
  if (!(errorScale > 0 && errorScale < Infinity)) {
    throw new FitError(
      "invalid-input",
      "The ratio of sx and sy to the spread of the points is outside the float64 range. Check their units.",
    );
  }
  const [x, y, xx, xy, yy] = Array.from({ length: 5 }, () => new Float64Array(n));
  for (let i = 0; i < n; i++) {
    const ex = sx[i] / scale[0] / errorScale;
    const ey = sy[i] / scale[1] / errorScale;
    x[i] = (columns.x[i] - origin[0]) / scale[0];
    y[i] = (columns.y[i] - origin[1]) / scale[1];
    xx[i] = ex * ex;
    xy[i] = rho[i] * ex * ey;
    yy[i] = ey * ey;
  }
  return { x, y, xx, xy, yy, isThroughOrigin, origin, scale, errorScale };
}
