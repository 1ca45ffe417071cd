// A fit as an equation.
import { createInvalidValueError } from "../core/error.ts";
import { validateFit } from "../core/geometry.ts";
import type { Interval } from "../core/interval.ts";
import type { Fit } from "../core/line.ts";
import type { OptionTable } from "../core/options/descriptor.ts";
import { validateOptions } from "../core/options/validate-options.ts";
import type { Coordinate } from "../core/points.ts";
import { validatePoint } from "../core/validate.ts";
import {
  chooseOrigin,
  formatRelation,
  invertRelation,
  type LinearRelation,
  type Origin,
  type RelationErrors,
} from "./linear-relation.ts";
import { formatCoordinate, getUncertainty, typesetMinus } from "./numbers.ts";

/**
 * The options of `formatEquation`.
 *
 * @example
 * const options: EquationOptions = { xName: "dose", uncertainty: true };
 */
export interface EquationOptions {
  /** The interval of x over which the text must reproduce the line. Default: a report's `domain`. */
  readonly domain?: readonly [Coordinate, Coordinate];
  /** Default `"x"`. */
  readonly xName?: string;
  /** Default `"y"`. */
  readonly yName?: string;
  /** The least number of significant digits of a coefficient that has no standard error. Default 4. */
  readonly digits?: number;
  /** Writes each coefficient with its standard error, if the report has one. Default `false`. */
  readonly uncertainty?: boolean;
  /** The left-hand side. Default: `"x"` for a line that is nearly vertical among its points, otherwise `"y"`. */
  readonly solveFor?: "x" | "y";
}

/** A fit, with the fields of a report that decide its digits. */
export interface EquationFit extends Fit {
  readonly domain?: Interval;
  readonly range?: Interval;
  readonly error?: number;
  readonly eigenvalues?: readonly [number, number];
  readonly slopeSE?: number;
  readonly slopeCI?: Interval;
  readonly estimate?: { readonly waist: number; readonly heightSE: number; readonly slopeSE: number };
}

/** `validateOptions` has no type for text or a boolean, and accepts any value as a column. */
const UNCHECKED = { type: "column" } as const;
const OPTIONS: OptionTable = {
  domain: { type: "point" },
  xName: UNCHECKED,
  yName: UNCHECKED,
  digits: { type: "integer", range: { min: 1, max: 17 } },
  uncertainty: UNCHECKED,
  solveFor: { type: "choice", choices: ["x", "y"] },
};

/** A line is nearly vertical if it rises this many times more than its points do, over their interval of x. */
const MAX_STEEPNESS = 3;
/** A domain more than this many of its own widths from 0 has an intercept that says nothing about the data. */
const MAX_ORIGIN_DISTANCE = 10;
/** The same for a domain that is only estimated. */
const MAX_ESTIMATED_ORIGIN_DISTANCE = 1e4;
/** Relative to the data's extent, a smaller standard error or scatter is rounding error. */
const NEGLIGIBLE_FRACTION = 1e-10;
/** Four digits of this multiple of the scatter resolve a tenth of the scatter. */
const SCATTER_MULTIPLE = 200;

/**
 * The equation of a fit or a report, with enough digits to reproduce the line over its data.
 * Far from the origin, x is counted from a round value among the data.
 *
 * @example
 * formatEquation(fitVertical([[0, 1], [1, 3]])); // "y = 2x + 1"
 */
export function formatEquation(fit: EquationFit, options: EquationOptions = {}): string {
  validateOptions(options, "total", OPTIONS);
  const { xName = "", yName = "", uncertainty = false } = options;
  if (typeof xName !== "string") throw createInvalidValueError("xName", xName, "a string");
  if (typeof yName !== "string") throw createInvalidValueError("yName", yName, "a string");
  if (typeof uncertainty !== "boolean")
    throw createInvalidValueError("uncertainty", uncertainty, "a boolean");
  return formatEquationFrom(validateFit(fit), options);
}

/** As `formatEquation`, without validation. `xOrigin` replaces the value from which x is counted. */
export function formatEquationFrom(fit: EquationFit, options: EquationOptions, xOrigin?: Origin): string {
  const { xName = "x", yName = "y", digits = 4, uncertainty = false } = options;
  const domain = options.domain ? sortInterval(validatePoint("domain", options.domain)) : fit.domain;
  if (fit.line.b === 0) {
    const span = domain ? domain[1] - domain[0] : 0;
    return `${xName} = ${typesetMinus(formatCoordinate(fit.anchor.x, span))}`;
  }
  const isEstimated = !domain || domain[0] === domain[1];
  const direct = createRelation(fit, isEstimated ? undefined : domain);
  const { solveFor = isNearlyVertical(fit) ? "x" : "y" } = options;
  const isInverted = solveFor === "x" && fit.slope !== 0;
  const relation = isInverted ? invertRelation(direct, fit.range) : direct;
  const maxDistance = isEstimated ? MAX_ESTIMATED_ORIGIN_DISTANCE : MAX_ORIGIN_DISTANCE;
  return formatRelation(relation, {
    inputName: isInverted ? yName : xName,
    outputName: isInverted ? xName : yName,
    origin: (isInverted ? undefined : xOrigin) ?? chooseOrigin(relation.domain, maxDistance),
    digits,
    showsErrors: uncertainty,
  });
}

/** The test does not depend on the units of x and y: a calibration with a slope of 2048 is not vertical. */
export function isNearlyVertical({ slope, line, domain, range, eigenvalues }: EquationFit): boolean {
  if (domain && range)
    return Math.abs(slope) * getWidth(domain) > MAX_STEEPNESS * getWidth(range) && getWidth(range) > 0;
  if (!eigenvalues) return false;
  const [major, minor] = eigenvalues.map(Math.sqrt);
  const [xSpread, ySpread] = [
    Math.hypot(major * line.b, minor * line.a),
    Math.hypot(major * line.a, minor * line.b),
  ];
  return Math.abs(slope) * xSpread > MAX_STEEPNESS * ySpread;
}

function createRelation(fit: EquationFit, knownDomain?: Interval): LinearRelation {
  const { anchor, slope, centroid, range } = fit;
  const rise = knownDomain && Math.abs(slope) * getWidth(knownDomain);
  const outputSpan = (range && getWidth(range)) || rise || estimateOutputSpan(fit);
  const halfWidth = slope === 0 ? Math.abs(centroid[0]) : Math.abs(outputSpan / slope / 2);
  const domain = knownDomain ?? [centroid[0] - halfWidth, centroid[0] + halfWidth];
  return { anchor, slope, domain, outputSpan, errors: getErrors(fit, domain, outputSpan) };
}

/** A plain fit does not keep the extent of its points. The magnitude of y and the scatter bound what matters. */
function estimateOutputSpan({ slope, centroid, error = 0, n }: EquationFit): number {
  const product = Math.abs(slope * centroid[0]);
  const candidates = [Math.abs(centroid[1]), SCATTER_MULTIPLE * Math.sqrt(error / n)];
  const noise = Math.max(4 * Number.EPSILON * product, NEGLIGIBLE_FRACTION * Math.max(...candidates));
  const span = Math.min(...candidates.filter((candidate) => candidate > noise));
  return Number.isFinite(span) ? span : product || Math.abs(slope);
}

function getErrors(fit: EquationFit, domain: Interval, outputSpan: number): RelationErrors | undefined {
  const { estimate, slopeSE, slopeCI, centroid } = fit;
  const slopeError = getUncertainty(slopeSE, slopeCI);
  if (!slopeError || !Number.isFinite(slopeError)) return undefined;
  if (slopeError * getWidth(domain) <= NEGLIGIBLE_FRACTION * outputSpan) return undefined;
  if (estimate?.slopeSE) {
    // York's estimate includes the dispersion factor, which the reported standard errors do not.
    const output = estimate.heightSE * (slopeError / estimate.slopeSE);
    return { center: estimate.waist, output, slope: slopeError, isStandard: slopeSE !== undefined };
  }
  // Evenly spread x give this error at the centroid.
  const output = (slopeError * getWidth(domain)) / Math.sqrt(12);
  return { center: centroid[0], output, slope: slopeError, isStandard: false };
}

function sortInterval([first, second]: Interval): Interval {
  return [Math.min(first, second), Math.max(first, second)];
}

function getWidth([low, high]: Interval): number {
  return high - low;
}
