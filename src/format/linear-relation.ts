// One linear relation as text, with enough digits that the text reproduces the line over its domain.
import { predictY } from "../core/anchor.ts";
import type { Interval } from "../core/interval.ts";
import type { Anchor } from "../core/line.ts";
import {
  formatRounded,
  formatToPosition,
  getExponent,
  getRoundingPosition,
  ROUND_TRIP_DIGITS,
  typesetMinus,
} from "./numbers.ts";

/** output = anchor.y + slope·(input − anchor.x). */
export interface LinearRelation {
  readonly anchor: Anchor;
  readonly slope: number;
  readonly domain: Interval;
  /** The extent of the data along the output axis. */
  readonly outputSpan: number;
  readonly errors?: RelationErrors;
}

/** The errors of the slope, and of the output at the input `center`, where the two are uncorrelated. */
export interface RelationErrors {
  readonly center: number;
  readonly output: number;
  readonly slope: number;
  /** Otherwise they only approximate standard errors: they set the digits, and are never shown. */
  readonly isStandard: boolean;
}

/** The value from which the input is counted, and the term that subtracts it, such as "− 1990". */
export interface Origin {
  readonly value: number;
  readonly term: string;
}

interface RelationFormat {
  readonly inputName: string;
  readonly outputName: string;
  readonly origin?: Origin;
  /** Significant digits of a coefficient that has no error. */
  readonly digits: number;
  readonly showsErrors: boolean;
}

interface Coefficient {
  readonly value: number;
  readonly error?: number;
  /** The power of ten to which it is rounded. */
  position: number;
}

/** The printed line stays within this fraction of its standard error, and of the data's extent. */
const ERROR_TOLERANCE = 0.25;
const SPAN_TOLERANCE = 0.0025;
const MAX_ERROR_DIGITS = 4;
const MAX_SCALED_DIGITS = 14;
const MIN_SHARED_EXPONENT = 4;

export function formatRelation(relation: LinearRelation, format: RelationFormat): string {
  const { inputName, outputName, origin } = format;
  const showsErrors = format.showsErrors && relation.errors?.isStandard === true;
  const [slope, constant] = roundCoefficients(relation, origin?.value ?? 0, format.digits);
  if (slope.value === 0 && !slope.error) return `${outputName} = ${formatCoefficient(constant, showsErrors)}`;

  const input = origin ? `(${inputName} ${origin.term})` : inputName;
  const slopeText = formatCoefficient(slope, showsErrors);
  // "2x", but "2e−9 x", "2 dose" and "(2.0 ± 0.1) x".
  const separator = /^\p{L}$/u.test(input) && /^[−\d.]+$/.test(slopeText) ? "" : " ";
  const product = `${outputName} = ${slopeText}${separator}${input}`;
  const rounded = roundCoefficient(constant);
  if (rounded === 0 && !constant.error) return product;
  const magnitude = formatCoefficient({ ...constant, value: Math.abs(constant.value) }, showsErrors);
  return `${product} ${rounded < 0 ? "−" : "+"} ${magnitude}`;
}

/** The same line with input and output exchanged. `outputRange` is the extent of the data's outputs. */
export function invertRelation(relation: LinearRelation, outputRange?: Interval): LinearRelation {
  const { anchor, slope, domain, errors } = relation;
  const ends = domain.map((input) => predictY(relation, input));
  const magnitude = Math.abs(slope);
  return {
    anchor: { x: anchor.y, xLow: anchor.yLow, y: anchor.x, yLow: anchor.xLow },
    slope: 1 / slope,
    domain: outputRange ?? [Math.min(...ends), Math.max(...ends)],
    outputSpan: domain[1] - domain[0],
    errors: errors && {
      center: predictY(relation, errors.center),
      output: errors.output / magnitude,
      slope: errors.slope / magnitude / magnitude,
      isStandard: errors.isStandard,
    },
  };
}

/** The roundest value in a domain that is more than `maxDistance` of its own widths from 0. */
export function chooseOrigin([low, high]: Interval, maxDistance: number): Origin | undefined {
  const middle = low / 2 + high / 2;
  if (!(Math.abs(middle) > maxDistance * (high - low))) return undefined;
  const position = getExponent(high - low || middle * Number.EPSILON);
  const [coarse, fine] = [position + 1, position].map((own) => formatRounded(middle, own));
  const text = low <= Number(coarse) && Number(coarse) <= high ? coarse : fine;
  const value = Number(text);
  return { value, term: typesetMinus(value < 0 ? `+ ${text.slice(1)}` : `− ${text}`) };
}

/** Rounds each coefficient by its own error, then adds digits until the line is within tolerance. */
function roundCoefficients(relation: LinearRelation, origin: number, digits: number): Coefficient[] {
  const { domain, errors, outputSpan } = relation;
  const spanTolerance = (errors ? SPAN_TOLERANCE : 5 * 10 ** -digits) * outputSpan;
  const getOutputError = (input: number): number | undefined =>
    errors && Math.hypot(errors.output, errors.slope * (input - errors.center));
  const getTolerance = (input: number): number =>
    Math.min(spanTolerance, ERROR_TOLERANCE * (getOutputError(input) || Infinity));
  const createCoefficient = (value: number, error?: number): Coefficient => ({
    value,
    error,
    position: error ? getRoundingPosition(value, error) : getExponent(value) - digits + 1,
  });
  const slope = createCoefficient(relation.slope, errors?.slope);
  const constant = createCoefficient(predictY(relation, origin), getOutputError(origin));
  // A constant far below the tolerance is rounding error, and is dropped.
  if (!constant.error) constant.position = Math.max(constant.position, getExponent(spanTolerance) - digits);

  const inputs = [...domain, Math.min(Math.max(errors?.center ?? domain[0], domain[0]), domain[1])];
  for (let step = 0; step < 2 * ROUND_TRIP_DIGITS; step++) {
    const constantError = roundCoefficient(constant) - constant.value;
    const slopeError = roundCoefficient(slope) - slope.value;
    const productErrors = inputs.map((input) => slopeError * (input - origin));
    if (productErrors.every((error, i) => Math.abs(error + constantError) <= getTolerance(inputs[i]))) break;
    const isSlopeCoarser = productErrors.some((error) => Math.abs(error) > Math.abs(constantError));
    (isSlopeCoarser ? slope : constant).position--;
  }
  return [slope, constant];
}

function roundCoefficient({ value, position }: Coefficient): number {
  return Number(formatRounded(value, position));
}

function formatCoefficient({ value, error, position }: Coefficient, showsErrors: boolean): string {
  if (!error) return typesetMinus(formatRounded(value, position));
  const lastPosition = Math.max(position, getExponent(value) - ROUND_TRIP_DIGITS + 1);
  return typesetMinus(
    showsErrors ? formatPair(value, error, lastPosition) : formatToPosition(value, lastPosition),
  );
}

/** "(1.235 ± 0.012)" or "(1.235 ± 0.012)e-9". Both end at `position`, if that gives the error one to four digits. */
function formatPair(value: number, error: number, position: number): string {
  const errorExponent = getExponent(error);
  const errorPosition = Math.min(Math.max(position, errorExponent - MAX_ERROR_DIGITS + 1), errorExponent);
  const texts = [formatToPosition(value, position), formatToPosition(error, errorPosition)];
  const exponent = getExponent(Math.max(Math.abs(value), error));
  // Dividing by a power of ten changes the last digits of a float64.
  if (!texts.join().includes("e") || exponent - position >= MAX_SCALED_DIGITS)
    return `(${texts.join(" ± ")})`;
  const shift = Math.abs(exponent) < MIN_SHARED_EXPONENT && position <= 0 ? 0 : exponent;
  const formatScaled = (number: number, last: number): string =>
    (Math.abs(number) < 10 ** last / 2 ? 0 : number / 10 ** shift).toFixed(Math.max(0, shift - last));
  return `(${formatScaled(value, position)} ± ${formatScaled(error, errorPosition)})${shift ? `e${shift}` : ""}`;
}
