// Ticks for an axis of base-10 logarithms, labelled with their antilogarithms.
import { formatNumber } from "../../format/numbers.ts";
import { clamp, type Range } from "../range.ts";
import { computeLinearTicks, computeRoundTicks, formatExponential, type Ticks } from "./linear.ts";

/** The exponents between which a float64 is normal and finite. */
const EXPONENT_LIMITS: Range = [-307, 308];
/** Over fewer decades than this, evenly spaced values are also spaced evenly enough on the axis. */
const MIN_DECADES = 0.45;
/** Leading digits of the ticks in one decade, densest first. Each set is about evenly spaced in logarithm. */
const MANTISSA_SETS = [
  [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8],
  [1, 1.5, 2, 3, 5, 7],
  [1, 2, 5],
  [1, 3],
];
const MINOR_MANTISSAS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** The number of ticks may exceed the requested count by this factor. */
const COUNT_TOLERANCE = 1.35;

export function computeLogTicks(range: Range, count: number): Ticks {
  const [low, high] = range.map((exponent) => clamp(exponent, EXPONENT_LIMITS));
  const decades = high - low;
  if (decades < MIN_DECADES) {
    const { ticks, suffix } = computeLinearTicks([10 ** low, 10 ** high], count);
    return { ticks: ticks.map(({ value, label }) => ({ value: Math.log10(value), label })), suffix };
  }
  const maxPerDecade = (COUNT_TOLERANCE * count) / decades;
  const mantissas = MANTISSA_SETS.find(({ length }) => length <= maxPerDecade);
  const values =
    maxPerDecade >= 1
      ? listValues([low, high], mantissas ?? [1])
      : computeRoundTicks([low, high], count).map(({ value }) => Number(`1e${value}`));
  const format = low > -5 && high < 7 ? formatNumber : formatExponential;
  return {
    ticks: values.map((value) => ({ value: Math.log10(value), label: format(value) })),
    minorTicks: maxPerDecade >= 1 ? listValues([low, high], MINOR_MANTISSAS).map(Math.log10) : undefined,
  };
}

function listValues([low, high]: Range, mantissas: readonly number[]): number[] {
  const values: number[] = [];
  for (let exponent = Math.floor(low); exponent <= high; exponent++) {
    values.push(...mantissas.map((mantissa) => Number(`${mantissa}e${exponent}`)));
  }
  return values.filter((value) => Math.log10(value) >= low && Math.log10(value) <= high);
}
