// The library's results for a scene. Every figure draws from one `Analysis`.
import {
  type Fit,
  FitError,
  fitTotal,
  fitVertical,
  type LeastSquaresFit,
  Moments,
  type Point,
  residuals,
  type TotalFit,
} from "../../../index.ts";
import { addScaled, movePolar, roundPoint } from "./geometry.ts";
import { type Frame, getFrame, getPositions, type Scene } from "./scene.ts";

export const METHODS = ["vertical", "total"] as const;
export type Method = (typeof METHODS)[number];

/** A result, or the reason that there is none. */
export type Outcome<Result> = { fit: Result; failure?: undefined } | { fit?: undefined; failure: FitError };

export interface Analysis {
  readonly points: readonly Point[];
  readonly frame: Frame;
  readonly moments: Moments;
  readonly vertical: Outcome<LeastSquaresFit>;
  readonly total: Outcome<TotalFit>;
  /** Whether one line passes through all points, to within rounding. Both fits then have `error` 0. */
  readonly isCollinear: boolean;
}

/** A value of 1 − r² below this is the rounding of the positions. */
const COLLINEARITY_TOLERANCE = 1e-14;

export function analyzeScene(scene: Scene): Analysis {
  const points = getPositions(scene);
  const moments = new Moments().addAll(points);
  const vertical = tryFit(() => fitVertical(moments));
  const total = tryFit(() => fitTotal(moments));
  const isCollinear =
    total.fit !== undefined && (vertical.fit?.error ?? 0) <= COLLINEARITY_TOLERANCE * moments.scatter.yy;
  const clearError = <Result extends LeastSquaresFit>(outcome: Outcome<Result>): Outcome<Result> =>
    isCollinear && outcome.fit ? { fit: { ...outcome.fit, error: 0 } } : outcome;
  return {
    points,
    frame: getFrame(scene),
    moments,
    vertical: clearError(vertical),
    total: clearError(total),
    isCollinear,
  };
}

export function tryFit<Result>(fit: () => Result): Outcome<Result> {
  try {
    return { fit: fit() };
  } catch (failure) {
    if (failure instanceof FitError) return { failure };
    throw failure;
  }
}

/** The line through `point` in the direction `degrees`, as a fit that the library can measure. */
export function createLine(point: Point, degrees: number): Fit {
  // Rounding makes cos 90° exactly 0, and a step as long as the coordinates keeps its digits.
  const direction = roundPoint(movePolar([0, 0], degrees, 1), 15);
  return fitTotal([point, addScaled(point, direction, Math.hypot(...point) || 1)]);
}

/** Each point's residual as `method` measures it; empty if the line has no such residuals. */
export function computeResiduals(
  fit: Fit | undefined,
  points: readonly Point[],
  method: Method,
): Float64Array {
  if (!fit || !hasResiduals(fit, method)) return new Float64Array();
  return residuals(fit, points, { kind: method === "total" ? "perpendicular" : "vertical" });
}

/** A vertical line has no vertical residuals. */
export function hasResiduals(fit: Fit, method: Method): boolean {
  return method === "total" || fit.slope !== Infinity;
}

/** E for any line. */
export function computeError(fit: Fit, points: readonly Point[], method: Method): number {
  if (!hasResiduals(fit, method)) return Infinity;
  return computeResiduals(fit, points, method).reduce((sum, residual) => sum + residual ** 2, 0);
}

/** Whether there are at least two distinct points. */
export function hasDistinctPoints({ moments }: Analysis): boolean {
  return moments.scatter.xx + moments.scatter.yy > 0;
}
