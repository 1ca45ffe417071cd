// The line that the reader places in chapter 1.
import type { Fit } from "../../../index.ts";
import { type Analysis, computeError, createLine, type Method } from "./analysis.ts";
import { movePolar, subtractPoints, toDegrees, wrapLineAngle } from "./geometry.ts";
import { RANGES, type Range } from "./settings.ts";

export interface UserLine {
  readonly fit: Fit;
  readonly angle: number;
  /** The signed distance from the frame's center, in frame units. */
  readonly offset: number;
  readonly error: number;
}

/** Sliders move in steps, so a line this close to the optimum snaps to it: degrees, and frame units. */
const SNAP_ANGLE = 0.75;
const SNAP_OFFSET = 0.05;
const MIN_OFFSET_LIMIT = 5;

export function createUserLine(analysis: Analysis, method: Method, angle: number, offset: number): UserLine {
  const { frame, points } = analysis;
  const best = analysis[method].fit;
  if (best) {
    const angleError = wrapLineAngle(toDegrees(best.angle) - angle);
    const offsetError = getCentroidOffset(analysis, angle) - offset;
    if (Math.abs(angleError) <= SNAP_ANGLE && Math.abs(offsetError) <= SNAP_OFFSET) {
      const bestAngle = angle + angleError;
      return {
        fit: best,
        angle: bestAngle,
        offset: getCentroidOffset(analysis, bestAngle),
        error: best.error,
      };
    }
  }
  const fit = createLine(movePolar(frame.center, angle + 90, offset * frame.unit), angle);
  return { fit, angle, offset, error: computeError(fit, points, method) };
}

/** Includes every line through the centroid. */
export function getOffsetRange(analysis: Analysis): Range {
  const distance = Math.hypot(getCentroidOffset(analysis, 0), getCentroidOffset(analysis, 90));
  const limit = Math.max(MIN_OFFSET_LIMIT, Math.ceil(distance));
  return { min: -limit, max: limit, step: RANGES.ownOffset.step };
}

/** The offset of the line through the centroid with direction `degrees`. */
function getCentroidOffset({ moments, frame }: Analysis, degrees: number): number {
  const [x, y] = subtractPoints(moments.centroid ?? frame.center, frame.center);
  const [a, b] = movePolar([0, 0], degrees + 90, 1);
  return (a * x + b * y) / frame.unit;
}
