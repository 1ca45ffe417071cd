// The units in which dates, clock times and durations are counted, and their text.

/** A month is a twelfth of a Julian year of 365.25 days. */
export const UNIT_SECONDS = {
  second: 1,
  minute: 60,
  hour: 3600,
  day: 86_400,
  week: 604_800,
  month: 2_629_800,
  year: 31_557_600,
} as const;

export type TimeUnit = keyof typeof UNIT_SECONDS;
export type TimeKind = "date" | "clock" | "duration";

/** Dates count from 1970-01-01 UTC, and clock times from midnight. */
export interface TimeScale {
  readonly kind: TimeKind;
  readonly unit: TimeUnit;
}

const ORIGINS = { date: " since 1970-01-01", clock: " since midnight", duration: "" };

export function isTimeKind(kind: string | undefined): kind is TimeKind {
  return kind === "date" || kind === "clock" || kind === "duration";
}

export function getDefaultUnit(kind: TimeKind): TimeUnit {
  return kind === "date" ? "day" : "second";
}

export function describeTimeScale({ kind, unit }: TimeScale): string {
  return `${unit}s${ORIGINS[kind]}`;
}

/** An ISO date, with its time unless that is midnight, or h:mm:ss. Rounds to the microsecond. */
export function formatTime(value: number, { kind, unit }: TimeScale): string {
  const seconds = value * UNIT_SECONDS[unit];
  if (kind !== "date" && seconds < 0) return `-${formatTime(-value, { kind, unit })}`;
  const microseconds = Math.round((seconds - Math.floor(seconds)) * 1e6);
  const date = new Date(1000 * (Math.floor(seconds) + Math.floor(microseconds / 1e6)));
  if (Number.isNaN(+date)) return String(value);
  const [day, time] = date.toISOString().slice(0, -".000Z".length).split("T");
  const fraction = `.${String(microseconds % 1e6).padStart(6, "0")}`.replace(/\.?0+$/, "");
  if (kind === "duration") return `${Math.floor(+date / 3_600_000)}${time.slice(2)}${fraction}`;
  if (kind === "clock") return time + fraction;
  return time + fraction === "00:00:00" ? day : `${day}T${time}${fraction}`;
}
