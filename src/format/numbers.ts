// Numbers as text, for the command, the figures and the page.
import type { Interval } from "../core/interval.ts";

/** Significant digits of a value that has no uncertainty. */
const DEFAULT_DIGITS = 6;
/** A float64 holds this many significant decimal digits. */
const MAX_DIGITS = 15;
/** This many significant digits identify any float64. */
export const ROUND_TRIP_DIGITS = 17;
/** A coordinate resolves this many digits of the data's extent. */
const COORDINATE_DIGITS = 4;
/** 12000 ± 3400 is readable; with more placeholder zeros, an exponent is clearer. */
const MAX_PLACEHOLDER_ZEROS = 3;
/** A value below this fraction of its uncertainty is rounding error, and is shown as 0. */
const NEGLIGIBLE_FRACTION = 1e-12;
/** Tail probabilities lose their digits below this, and then underflow to 0. */
const MIN_P_VALUE = 1e-300;

const MAX_TABULATED_EXPONENT = 22;
/** A lookup is several times as fast as `**`, which counts in a table of thousands of groups. */
const POWERS_OF_TEN = /* @__PURE__ */ Array.from(
  { length: 2 * MAX_TABULATED_EXPONENT + 1 },
  (_, i) => 10 ** (i - MAX_TABULATED_EXPONENT),
);

function getPowerOfTen(exponent: number): number {
  return Math.abs(exponent) <= MAX_TABULATED_EXPONENT
    ? POWERS_OF_TEN[exponent + MAX_TABULATED_EXPONENT]
    : 10 ** exponent;
}

/** `value` to `digits` significant digits, with no trailing zeros. */
export function formatNumber(value: number, digits = DEFAULT_DIGITS): string {
  const rounded = Number(value.toPrecision(digits));
  if (!needsExponent(rounded)) return String(rounded);
  // The largest float64 rounds to infinity.
  const exponential = Number.isFinite(rounded) ? rounded.toExponential() : value.toExponential(digits - 1);
  const [plain, short] = [String(rounded), exponential.replace("e+", "e")];
  return Number.isSafeInteger(rounded) && plain.length <= short.length ? plain : short;
}

/** `value` rounded to a multiple of 10^`position`, with no trailing zeros. */
export function formatRounded(value: number, position: number): string {
  if (value === 0) return "0";
  const digits = getExponent(value) - position + 1;
  if (digits >= 1) return formatNumber(value, Math.min(digits, ROUND_TRIP_DIGITS));
  return formatNumber(Math.round(value / getPowerOfTen(position)) * getPowerOfTen(position));
}

/** A position among data whose extent is `span`, however far from 0 they are. */
export function formatCoordinate(value: number, span = 0): string {
  if (span > 0) return formatRounded(value, getExponent(span) - COORDINATE_DIGITS);
  return formatNumber(value, Number.isSafeInteger(value) ? ROUND_TRIP_DIGITS : MAX_DIGITS);
}

/** `value` rounded to a multiple of 10^`position`, with trailing zeros. */
export function formatToPosition(value: number, position: number): string {
  const isZero = Math.abs(value) < getPowerOfTen(position) / 2;
  if (
    needsExponent(Math.max(Math.abs(value), getPowerOfTen(position + 1))) ||
    position > MAX_PLACEHOLDER_ZEROS
  ) {
    return isZero ? "0" : value.toExponential(Math.max(0, getExponent(value) - position)).replace("e+", "e");
  }
  if (position <= 0) return (isZero ? 0 : value).toFixed(-position);
  return String(Math.round(value / getPowerOfTen(position)) * getPowerOfTen(position));
}

/**
 * The power of ten to which `value` is rounded: the second significant digit of `uncertainty`,
 * or the first of `value` if that comes later.
 */
export function getRoundingPosition(value: number, uncertainty: number): number {
  // From 0.995 on, two digits round up to the next power of ten.
  const position = getExponent(uncertainty / 0.995) - 1;
  const isHidden =
    Math.abs(value) < getPowerOfTen(position) && Math.abs(value) > NEGLIGIBLE_FRACTION * uncertainty;
  return isHidden ? getExponent(value) : position;
}

/** `value` with the digits that its own `uncertainty` supports. */
export function formatEstimate(value: number, uncertainty?: number): string {
  if (!uncertainty || !Number.isFinite(uncertainty + value)) return formatNumber(value);
  const position = getRoundingPosition(value, uncertainty);
  if (getExponent(value) - position >= MAX_DIGITS) return formatNumber(value, MAX_DIGITS);
  return formatToPosition(value, position);
}

/** "1.235 ± 0.012", or "1.235" if there is only an interval to round by. */
export function formatWithError(value: number, standardError?: number, interval?: Interval): string {
  const text = formatEstimate(value, getUncertainty(standardError, interval));
  return standardError === undefined ? text : `${text} ± ${formatEstimate(standardError, standardError)}`;
}

/** "1.211 to 1.259". A limit near `reference`, such as a slope of 1, gets the digits that show its side. */
export function formatInterval(interval: Interval, standardError?: number, reference = 0): string {
  const formatLimit = (limit: number): string => {
    if (Math.abs(limit) === Infinity) return limit < 0 ? "-∞" : "∞";
    const text = formatEstimate(limit, getUncertainty(standardError, interval));
    const gap = Math.abs(limit - reference);
    const isHidden =
      reference !== 0 && Number(text) === reference && gap > NEGLIGIBLE_FRACTION * Math.abs(reference);
    return isHidden ? formatToPosition(limit, getExponent(gap)) : text;
  };
  return `${formatLimit(interval[0])} to ${formatLimit(interval[1])}`;
}

/** Two significant digits, and never 0. */
export function formatPValue(pValue: number): string {
  if (pValue < MIN_P_VALUE) return `< ${MIN_P_VALUE}`;
  return pValue < 1e-4 ? pValue.toExponential(1) : pValue.toPrecision(2);
}

/** r or R², with enough decimals to distinguish a close fit from a perfect one. */
export function formatCorrelation(r: number): string {
  const gap = 1 - Math.abs(r);
  return formatToPosition(r, gap < 1e-4 && gap > 1e-14 ? getExponent(gap) - 1 : -4);
}

/** A confidence level as a percentage. */
export function formatLevel(level: number): string {
  return `${formatNumber(100 * level, 12)}%`;
}

/** The standard error, or else a quarter of the interval's width, which approximates it. */
export function getUncertainty(standardError?: number, interval?: Interval): number | undefined {
  return standardError ?? (interval && (interval[1] - interval[0]) / 4);
}

/** Replaces the hyphen of each negative number or exponent with a minus sign. A date keeps its hyphens. */
export function typesetMinus(text: string): string {
  return text.replace(/(?<!\d)-(?=[\d∞])/g, "−");
}

/** The power of ten of the first significant digit. */
export function getExponent(value: number): number {
  return Math.floor(Math.log10(Math.abs(value)));
}

function needsExponent(value: number): boolean {
  return value !== 0 && (Math.abs(value) < 1e-5 || Math.abs(value) >= 1e10);
}
