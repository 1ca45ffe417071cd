// Live numbers and messages, in formats whose width stays constant while the points move.
import { formatNumber, getExponent, typesetMinus } from "../../format/numbers.ts";
import type { Fit, FitError } from "../../index.ts";
import type { Analysis } from "./state/analysis.ts";
import { clampValue, toDegrees } from "./state/geometry.ts";
import { PRESET_SIZE } from "./state/scene.ts";

const FAILURE_TEXTS: Partial<Record<FitError["code"], string>> = {
  "vertical-line": "All x are equal, so AᵀA is singular and there is no solution.",
  "no-direction": "No direction fits these points better than another.",
};

/** A value below this fraction of its scale is rounding error. */
const NEGLIGIBLE_FRACTION = 1e-12;
/** Outside this range a value has an exponent. */
const MIN_PLAIN = 1e-4;
const MAX_PLAIN = 1e7;

export function formatFailure({ code, message }: FitError, { points, moments }: Analysis): string {
  if (points.length < 2) return "A line needs at least two points. Add some to the plot.";
  if (moments.scatter.xx + moments.scatter.yy === 0) return "All the points are in one place. Move one.";
  return FAILURE_TEXTS[code] ?? message;
}

/** Drops one decimal for each further digit before the decimal point. */
export function formatFixed(value: number, decimals = 3): string {
  const shownDecimals = Math.max(0, decimals + 1 - Math.trunc(Math.abs(value)).toFixed().length);
  return typesetMinus(Number(value.toFixed(shownDecimals)).toFixed(shownDecimals));
}

/**
 * A quantity whose unit in the frame is `scale`. In the presets, where that is 1, it has fixed decimals;
 * otherwise it has `digits` significant digits.
 */
export function formatQuantity(value: number, scale = 1, digits = 4): string {
  const magnitude = Math.abs(value);
  if (magnitude <= NEGLIGIBLE_FRACTION * scale) return formatFixed(0, digits - 1);
  if (magnitude >= Math.max(MAX_PLAIN, 10 ** digits) || (scale !== 1 && magnitude < MIN_PLAIN)) {
    return typesetMinus(value.toExponential(digits - 1).replace("e+", "e"));
  }
  return scale === 1 || magnitude >= 1
    ? formatFixed(value, digits - 1)
    : typesetMinus(value.toPrecision(digits));
}

/** A sum of squares, which reads 0 only if it is 0. */
export function formatError(error: number): string {
  if (error === Infinity) return "∞";
  if (error === 0) return "0";
  return formatQuantity(error, error < 0.1 ? 0 : 1, error < 0.1 ? 3 : 4);
}

export function formatTick(tick: number): string {
  return typesetMinus(formatNumber(tick));
}

export function formatDegrees(degrees: number, decimals = 1): string {
  return `${typesetMinus(Number(degrees.toFixed(decimals)).toFixed(decimals))}°`;
}

export function formatAngle({ angle }: Fit): string {
  const degrees = toDegrees(angle);
  // Data in very unequal units lies along an axis, and both fits would read 0.0° or 90.0°.
  const distanceFromAxis = Math.abs(degrees - 90 * Math.round(degrees / 90));
  return formatDegrees(degrees, distanceFromAxis > 0.0005 && distanceFromAxis < 0.05 ? 3 : 1);
}

/** How many leading digits the coordinates along `axis` share, such as the "20" of years. */
function countSharedDigits({ frame }: Analysis, axis: number): number {
  return clampValue(getExponent(frame.center[axis] / (PRESET_SIZE * frame.axisUnits[axis])), 0, 10);
}

export function formatCoordinate(value: number, axis: number, analysis: Analysis, digits = 3): string {
  return formatQuantity(value, analysis.frame.axisUnits[axis], digits + countSharedDigits(analysis, axis));
}

/** Far from the origin, slope and intercept cancel, so they get the digits that reproduce the line. */
export function formatCoefficients(fit: Fit, analysis: Analysis): [slope: string, intercept: string] {
  const [unitX, unitY] = analysis.frame.axisUnits;
  const [sharedX, sharedY] = [countSharedDigits(analysis, 0), countSharedDigits(analysis, 1)];
  return [
    formatQuantity(fit.slope, unitY / unitX, 4 + sharedX),
    formatQuantity(fit.intercept, unitY, 4 + Math.max(sharedX, sharedY)),
  ];
}

export function formatFitEquation(fit: Fit, analysis: Analysis): string {
  if (fit.slope === Infinity) {
    const text = formatCoordinate(fit.xIntercept, 0, analysis, 4);
    return `x = ${text.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "")}`;
  }
  const [slope, intercept] = formatCoefficients(fit, analysis);
  return `y = ${slope}${slope.includes("e") ? " " : ""}x + ${intercept}`.replace("+ −", "− ");
}
