// The ticks and the values of an axis, by its kind.
import { formatNumber, typesetMinus } from "../../format/numbers.ts";
import { formatTime } from "../../table/time.ts";
import type { Axis } from "../chart.ts";
import type { Range } from "../range.ts";
import { computeLinearTicks, type Ticks } from "./linear.ts";
import { computeLogTicks } from "./log.ts";
import { computeTimeTicks } from "./time.ts";

/** About `count` ticks within `range`. */
export function computeTicks({ time, isLog }: Axis, range: Range, count: number): Ticks {
  if (isLog) return computeLogTicks(range, count);
  return time ? computeTimeTicks(time, range, count) : computeLinearTicks(range, count);
}

/** A point's coordinate in the table's units. */
export function formatAxisValue({ time, isLog }: Axis, value: number): string {
  if (time && !isLog) return formatTime(value, time);
  const isExactInteger = !isLog && Number.isSafeInteger(value);
  return typesetMinus(isExactInteger ? String(value) : formatNumber(isLog ? 10 ** value : value, 12));
}
