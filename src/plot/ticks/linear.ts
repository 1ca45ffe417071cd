// Round values along an axis, with labels that stay short and distinct at any magnitude and offset.
import { scaleLinear } from "d3-scale";
import { formatNumber, typesetMinus } from "../../format/numbers.ts";
import type { Range } from "../range.ts";

export interface Tick {
  readonly value: number;
  readonly label: string;
}

export interface Ticks {
  readonly ticks: readonly Tick[];
  /** The values of short ticks with no label. */
  readonly minorTicks?: readonly number[];
  /** What the labels omit. It follows the axis title. */
  readonly suffix?: string;
}

/** Enough for a survey coordinate in decimeters. Longer labels count from an offset instead. */
const MAX_LABEL_LENGTH = 9;

export function computeLinearTicks([low, high]: Range, count: number): Ticks {
  const ticks = computeRoundTicks([low, high], count);
  if (ticks.every(({ label }) => label.length <= MAX_LABEL_LENGTH) || low * Math.sign(high) <= 0) {
    return { ticks };
  }
  const step = 10 ** Math.ceil(Math.log10(high - low));
  const offset = Number((Math.round(low / step) * step).toPrecision(16));
  if (offset === 0) return { ticks };
  return {
    ticks: computeRoundTicks([low - offset, high - offset], count).map(({ value, label }) => ({
      value: value + offset,
      label,
    })),
    suffix: `${offset > 0 ? "−" : "+"} ${typesetMinus(formatNumber(Math.abs(offset), 16))}`,
  };
}

export function computeRoundTicks(range: Range, count: number): Tick[] {
  const scale = scaleLinear().domain(range);
  const magnitude = Math.max(Math.abs(range[0]), Math.abs(range[1]));
  const format = magnitude >= 1e-4 && magnitude < 1e8 ? scale.tickFormat(count, "f") : formatExponential;
  return scale
    .ticks(count)
    .filter(Number.isFinite)
    .map((value) => ({ value, label: format(value) }));
}

export function formatExponential(value: number): string {
  return value === 0 ? "0" : typesetMinus(Number(value.toPrecision(15)).toExponential().replace("e+", "e"));
}
