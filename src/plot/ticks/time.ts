// Ticks for dates, clock times and durations.
import { scaleUtc } from "d3-scale";
import { typesetMinus } from "../../format/numbers.ts";
import { formatTime, type TimeKind, type TimeScale, UNIT_SECONDS } from "../../table/time.ts";
import { getSpan, type Range } from "../range.ts";
import { computeRoundTicks, type Ticks } from "./linear.ts";

const { minute: MINUTE, hour: HOUR } = UNIT_SECONDS;
/** Seconds between the ticks of a clock time or a duration. */
const STEPS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((step) => [step, step * MINUTE]),
  ...[1, 2, 3, 6, 12, 24].map((step) => step * HOUR),
].sort((a, b) => a - b);
/** A shorter axis, in seconds, counts decimal seconds. */
const MIN_SPAN = 4;
/** The end of an ISO date that is omitted when every tick starts a year, a month, a day or a minute. */
const ROUND_ENDINGS = ["-01-01T00:00:00", "-01T00:00:00", "T00:00:00", ":00"];

export function computeTimeTicks({ kind, unit }: TimeScale, [low, high]: Range, count: number): Ticks {
  const seconds: Range = [low * UNIT_SECONDS[unit], high * UNIT_SECONDS[unit]];
  const compute =
    getSpan(seconds) < MIN_SPAN ? computeSecondTicks : kind === "date" ? computeDateTicks : computeClockTicks;
  const { ticks, suffix } = compute(seconds, count, kind);
  return { ticks: ticks.map(({ value, label }) => ({ value: value / UNIT_SECONDS[unit], label })), suffix };
}

function formatSeconds(seconds: number, kind: TimeKind): string {
  return formatTime(seconds, { kind, unit: "second" });
}

function computeSecondTicks([low, high]: Range, count: number, kind: TimeKind): Ticks {
  const start = Math.round(low);
  const ticks = computeRoundTicks([low - start, high - start], count);
  return {
    ticks: ticks.map(({ value, label }) => ({ value: value + start, label })),
    suffix: start === 0 ? "(seconds)" : `(seconds from ${formatSeconds(start, kind).replace("T", " ")})`,
  };
}

function computeClockTicks([low, high]: Range, count: number, kind: TimeKind): Ticks {
  const step = STEPS.find((own) => 1.25 * own * count >= high - low);
  if (step === undefined) {
    const ticks = computeRoundTicks([low / HOUR, high / HOUR], count);
    return { ticks: ticks.map(({ value, label }) => ({ value: value * HOUR, label })), suffix: "(hours)" };
  }
  const ticks = [];
  for (let value = Math.ceil(low / step) * step + 0; value <= high; value += step) {
    const text = formatSeconds(value, kind);
    ticks.push({ value, label: typesetMinus(step < MINUTE ? text : text.slice(0, -":00".length)) });
  }
  return { ticks, suffix: kind === "duration" ? `(h:mm${step < MINUTE ? ":ss" : ""})` : undefined };
}

function computeDateTicks(range: Range, count: number): Ticks {
  const dates = scaleUtc()
    .domain(range.map((seconds) => 1000 * seconds))
    .ticks(count)
    .filter((date) => date.getMilliseconds() === 0);
  const texts = dates.map((date) => date.toISOString().slice(0, -".000Z".length));
  const ending = ROUND_ENDINGS.find((end) => texts.every((text) => text.endsWith(end))) ?? "";
  const labels = texts.map((text) => text.slice(0, text.length - ending.length).split("T"));
  const [firstDay, firstTime = ""] = labels[0] ?? [];
  return {
    // Among times of day, only midnight is labelled with its date, and the suffix gives the first date.
    ticks: labels.map(([day, time], i) => ({
      value: dates[i].getTime() / 1000,
      label: time && /[1-9]/.test(time) ? time : day,
    })),
    suffix: /[1-9]/.test(firstTime) ? `(from ${firstDay})` : undefined,
  };
}
