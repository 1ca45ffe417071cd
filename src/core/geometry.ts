// The public functions on a fit.
import {
  centerX,
  centerY,
  computeResidual,
  computeSignedDistance,
  predictY,
  uncenterX,
  uncenterY,
} from "./anchor.ts";
import { createInvalidValueError, FitError } from "./error.ts";
import { expandToInputRows, resolvePoints } from "./input/resolve.ts";
import { createAnchor, type Fit } from "./line.ts";
import type { OptionTable } from "./options/descriptor.ts";
import { POINT_OPTIONS } from "./options/point-options.ts";
import { validateOptions } from "./options/validate-options.ts";
import type { Accessors, Coordinate, InputPoint, Point, Points } from "./points.ts";
import { validateCoordinate, validatePoint } from "./validate.ts";

/**
 * The options of `residuals`.
 *
 * @example
 * const options: ResidualOptions = { kind: "perpendicular", missing: "skip" };
 */
export interface ResidualOptions<Row = unknown> extends Accessors<Row> {
  /** `"vertical"` (the default) is y minus the line's y; `"perpendicular"` is the distance along the normal. */
  readonly kind?: "vertical" | "perpendicular";
}

/**
 * The line's y at `x`. A date counts as epoch milliseconds.
 *
 * @example
 * yAt(fitVertical([[0, 1], [1, 3]]), 10); // 21
 */
export function yAt(fit: Fit, x: Coordinate): number {
  return predictY(validateSlopedFit(fit), validateCoordinate("x", x));
}

/**
 * Each point's signed residual: positive above the line, or to the right of a vertical line.
 * A row that `missing: "skip"` omits has the residual NaN.
 *
 * @example
 * residuals(fitVertical([[0, 2], [4, 2]]), [[1, 5], [2, 1]]); // Float64Array [3, -1]
 */
export function residuals<Row>(
  fit: Fit,
  points: Points<Row>,
  options: ResidualOptions<Row> = {},
): Float64Array {
  const { x: optionX, y: optionY, missing } = POINT_OPTIONS;
  const table: OptionTable = {
    x: optionX,
    y: optionY,
    missing,
    kind: { type: "choice", choices: ["vertical", "perpendicular"] },
  };
  validateOptions(options, "total", table);
  const isVertical = options.kind !== "perpendicular";
  const anchored = isVertical ? validateSlopedFit(fit) : validateFit(fit);
  const resolved = resolvePoints(points, options);
  const { x, y } = resolved;
  const result = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    result[i] = isVertical
      ? computeResidual(anchored, x[i], y[i])
      : computeSignedDistance(anchored, x[i], y[i]);
  }
  return expandToInputRows(result, resolved, NaN);
}

/**
 * The point of the line that is nearest to `point`.
 *
 * @example
 * foot(fitTotal([[0, 2], [4, 2]]), [3, 7]); // [3, 2]
 */
export function foot(fit: Fit, point: InputPoint): Point {
  const anchored = validateFit(fit);
  const [x, y] = validatePoint("point", point);
  const distance = computeSignedDistance(anchored, x, y);
  return [x - anchored.line.a * distance, y - anchored.line.b * distance];
}

/**
 * The intersection of two lines; `undefined` if they are parallel to within rounding.
 *
 * @example
 * crossing(fitTotal([[0, 2], [4, 2]]), fitTotal([[0, 0], [4, 4]])); // [2, 2]
 */
export function crossing(first: Fit, second: Fit): Point | undefined {
  const [p, q] = [validateFit(first), validateFit(second)];
  const sine = p.line.a * q.line.b - q.line.a * p.line.b;
  if (Math.abs(sine) <= 4 * Number.EPSILON * Math.abs(p.line.a * q.line.b)) return undefined;
  // Each coordinate is read from the line along which it varies less, so an axis-parallel line gives it exactly.
  const [steep, shallow] = p.line.b < q.line.b ? [p, q] : [q, p];
  return [
    uncenterX(steep.anchor, steep.line.b * computeDistanceToCrossing(steep, shallow)) + 0,
    uncenterY(shallow.anchor, -shallow.line.a * computeDistanceToCrossing(shallow, steep)) + 0,
  ];
}

/** The distance from the anchor of `fit`, in its direction (b, −a), to the line of `other`. */
function computeDistanceToCrossing({ anchor, line }: Fit, other: Fit): number {
  const { a, b } = other.line;
  const dx = centerX(other.anchor, anchor.x) + anchor.xLow;
  const dy = centerY(other.anchor, anchor.y) + anchor.yLow;
  return (a * dx + b * dy) / (line.a * b - a * line.b);
}

/** A fit with an anchor. Release 0.1 stored none, so there the line's intercept on an axis serves. */
export function validateFit<Result extends Fit>(fit: Result): Result {
  if (!Number.isFinite(fit?.line?.c)) throw createInvalidValueError("fit", fit, "the result of a fit");
  if (fit.anchor) return fit;
  return {
    ...fit,
    anchor: fit.line.b === 0 ? createAnchor(fit.xIntercept, 0) : createAnchor(0, fit.intercept),
  };
}

/** JSON stores an infinite slope as null, so the test is on `line.b`. */
function validateSlopedFit(fit: Fit): Fit {
  const anchored = validateFit(fit);
  if (anchored.line.b !== 0) return anchored;
  throw new FitError(
    "vertical-line",
    "A vertical line has no y at x. Use xIntercept, or perpendicular residuals.",
  );
}
