// How unlikely it is that a row of data equals a statistic of the rows above it.
import { LABEL_SCORES } from "./row-labels.ts";
import type { ColumnStatistics, Statistic } from "./statistics.ts";

export interface ComparedCell {
  readonly index: number;
  readonly statistics: ColumnStatistics;
  readonly value: number;
  /** The unit of its last digit. */
  readonly resolution: number;
}

export interface Match {
  readonly statistic: Statistic;
  readonly score: number;
  /** Whether it is too exact to occur often by chance. */
  readonly isPrecise: boolean;
}

/** A match is precise if its last digit is below this share of the column's standard deviation. */
const MAX_PRECISE_RESOLUTION = 0.04;
/** With fewer rows a sum occurs by chance, as in 1, 2, 3, 6. */
const MIN_SUM_ROW_COUNT = 4;
const MIN_CERTAIN_SUM_ROW_COUNT = 6;
/** The same share, for every column of a row with no label that matches a measure of spread. */
const MAX_SPREAD_RESOLUTION = 0.25;

/** `hasExtraDigits` tells whether the row has more decimals than the data. */
export function scoreMatch(
  statistic: Statistic,
  cells: readonly ComparedCell[],
  labelScore: number,
  hasExtraDigits: () => boolean,
): Match {
  const isLabelled = labelScore > LABEL_SCORES.none;
  const { count } = cells[0].statistics;
  const hasManyRows = count >= MIN_CERTAIN_SUM_ROW_COUNT;
  // After a few rows, a replicate or a new group matches a statistic too often.
  const isSupported = labelScore >= LABEL_SCORES.summaryWord || (isLabelled && hasManyRows);
  const weakMatch = { statistic, score: Number(isSupported), isPrecise: false };
  const relativeResolutions = cells.map(
    ({ statistics, resolution }) => resolution / statistics.standardDeviation,
  );
  const isPrecise = Math.min(...relativeResolutions) <= MAX_PRECISE_RESOLUTION;
  if (statistic === "sum") {
    const hasEnoughRows = count >= MIN_SUM_ROW_COUNT;
    const isOutside = cells.some(({ statistics: { min, max }, value }) => value < min || value > max);
    const isOneCoincidence = !(hasManyRows && isLabelled) && areProportional(cells);
    if (!isOutside || isOneCoincidence || !(hasEnoughRows || (isLabelled && isPrecise))) return weakMatch;
    return { statistic, score: 1 + Number(hasEnoughRows) + Number(hasManyRows), isPrecise: true };
  }
  if (!isPrecise || ["count", "minimum", "maximum"].includes(statistic)) return weakMatch;
  // A point at the centre of a design equals the mean, but no design puts one at the standard deviation.
  const isRare =
    statistic !== "mean" && (isLabelled || Math.max(...relativeResolutions) <= MAX_SPREAD_RESOLUTION);
  return { statistic, score: 1 + Number(isRare) + Number(hasExtraDigits()), isPrecise };
}

/** If y is exactly proportional to x, a sum in both is one coincidence rather than two. */
function areProportional(cells: readonly ComparedCell[]): boolean {
  if (cells.length < 2) return false;
  const [x, y] = cells.map(({ statistics }) => Math.abs(statistics.mean) / statistics.standardDeviation);
  return Math.abs(x - y) <= 1e-9 * x;
}
