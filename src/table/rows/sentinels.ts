// Finds numbers such as -9999 that stand for a missing value, and would otherwise be fitted.
import { formatCountOf } from "../../format/text.ts";
import { describeCell, InputError } from "../error.ts";
import type { PointBuffer } from "./point-buffer.ts";
import { addLine, describeLines, type LineList } from "./row-log.ts";
import type { ColumnStatistics } from "./statistics.ts";

/** Runs of nines, eights or sevens, the LAS null, the limits of integer types, and overflow and fill values. */
const SENTINEL =
  /^(?:-?9{2,}(?:\.9+)?|-9\.9+|-999\.25|-(?:7{3,}|8{3,})(?:\.[78]+)?|-3276[78]|32767|65535|-?214748364[78]|4294967295|-?(?:1|9\.9\d*|3\.40\d*|1\.70\d*)e\+3\d|-?10{20})$/;

/** The least distance from the other values that is suspect, as a multiple of their range. */
const MIN_DISTANCE = { repeated: 0.5, single: 3, extrapolated: 20 };

interface Occurrences extends LineList {
  /** The other axis's value in the first row. */
  readonly otherValue: number;
}

export function isSentinel(value: number): boolean {
  return SENTINEL.test(String(value));
}

/** Watches one column. */
export class SentinelDetector {
  /** The range of the values that are not sentinels. */
  min = Infinity;
  max = -Infinity;
  private readonly occurrences = new Map<number, Occurrences>();

  /** Scans column `position` of the points from `start` on, whose range `extremes` has. */
  addPoints(
    { values: columns, lines, size }: PointBuffer,
    position: number,
    start: number,
    extremes: ColumnStatistics,
  ): void {
    const values = columns[position];

    if (!isSentinel(extremes.min) && !isSentinel(extremes.max)) {
      this.min = Math.min(this.min, extremes.min);
      this.max = Math.max(this.max, extremes.max);
      return;
    }
    for (let i = start; i < size; i++) {
      const value = values[i];
      if (value >= this.min && value <= this.max) continue;
      if (isSentinel(value)) {
        const found = this.occurrences.get(value) ?? {
          count: 0,
          lines: [],
          otherValue: columns[position === 0 ? 1 : 0][i],
        };
        this.occurrences.set(value, found);
        addLine(found, lines[i]);
      } else {
        this.min = Math.min(this.min, value);
        this.max = Math.max(this.max, value);
      }
    }
  }

  /** Throws if a sentinel lies far outside the column. `other` watches the other axis. */
  validate(columnName: string, other: SentinelDetector): void {
    const found = [...this.occurrences].filter(([value, occurrences]) =>
      this.isFarOutside(value, occurrences, other),
    );
    if (found.length === 0) return;
    const lines = found.flatMap(([, occurrences]) => occurrences.lines).sort((p, q) => p - q);
    const count = found.reduce((sum, [, occurrences]) => sum + occurrences.count, 0);
    const location = describeCell(columnName, { line: lines[0], cell: String(found[0][0]) });
    const extent =
      count > 1 ? ` It occurs in ${formatCountOf(count, "row")}: ${describeLines(lines, count)}.` : "";
    throw new InputError(
      `${location} looks like a code for a missing value, because the other values are from ${this.min} to ${this.max}.${extent} Give ${found.map(([value]) => value).join(",")} as a missing value, or none to fit it.`,
      "na",
      lines,
    );
  }

  private isFarOutside(value: number, { count, otherValue }: Occurrences, other: SentinelDetector): boolean {
    const { min, max } = this;
    if (!(min < max) && (value > 0 || min > max)) return false;
    const distance = Math.max(min - value, value - max) / (max - min);
    // These also occur as measurements, and 99 is a textbook outlier.
    if (value > -99 && value < 100)
      return (
        (count > 1 || value !== 99) &&
        distance > (value < 0 && min >= 0 && count > 1 ? 0 : MIN_DISTANCE.single)
      );
    if (count > 1) return distance > MIN_DISTANCE.repeated || (value < 0 && min >= 0);
    if (value < 0 && min >= 0) return true;
    // The last standard of a dilution series is far out on both axes.
    const isExtrapolated = value === 999 && otherValue === other.max;
    return distance > (isExtrapolated ? MIN_DISTANCE.extrapolated : MIN_DISTANCE.single);
  }
}
