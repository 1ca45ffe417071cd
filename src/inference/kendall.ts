// Kendall's rank test, on which the median methods base their intervals and p-values.
import type { Columns } from "../core/points.ts";
import { sortPoints } from "../fit/slopes/sweep.ts";
import { computeKendallScore, countPairs, sumOverTies } from "../fit/slopes/ties.ts";
import { computeStudentPValue } from "./distributions.ts";

export interface KendallStatistics {
  /** S: the concordant pairs minus the discordant pairs. */
  readonly score: number;
  /** Of S under independence, corrected for ties. */
  readonly variance: number;
  /** The same without the terms for ties in both columns, as Sen's interval has it in SciPy. */
  readonly intervalVariance: number;
  /** Tau-b. NaN if either column is constant. */
  readonly tau: number;
  /** The pairs that are tied in y but not in x. */
  readonly tiedPairCount: number;
}

/** The variance of S among `count` independent points with no ties. */
export function computeScoreVariance(count: number): number {
  return (count * (count - 1) * (2 * count + 5)) / 18;
}

/** `sorted` is ordered by x, then y. */
export function computeKendallStatistics(sorted: Columns): KendallStatistics {
  const { x, y } = sorted;
  const n = x.length;
  const { score, orderByY } = computeKendallScore(sorted);
  const sortedY = new Float64Array(n);
  for (let i = 0; i < n; i++) sortedY[i] = y[orderByY[i]];
  const [xTies, yTies] = [x, sortedY].map((values) => ({
    pairs: sumOverTies(countPairs, values),
    triples: sumOverTies(countTriples, values),
    variance: sumOverTies(computeScoreVariance, values),
  }));
  const pairCount = countPairs(n);
  const intervalVariance = computeScoreVariance(n) - xTies.variance - yTies.variance;
  const tripleCorrection = n > 2 ? ((2 / 3) * xTies.triples * yTies.triples) / countTriples(n) : 0;
  const jointCorrection = (xTies.pairs * yTies.pairs) / pairCount + tripleCorrection;
  return {
    score,
    variance: yTies.pairs < pairCount ? intervalVariance + jointCorrection : 0,
    intervalVariance,
    tau: score / Math.sqrt((pairCount - xTies.pairs) * (pairCount - yTies.pairs)),
    tiedPairCount: yTies.pairs - sumOverTies(countPairs, x, y),
  };
}

function countTriples(count: number): number {
  return (count * (count - 1) * (count - 2)) / 6;
}

/** The two-sided p-value of `score`, after `correction` is subtracted from its size. Undefined if all is tied. */
export function computeKendallPValue(
  score: number,
  variance: number,
  correction: number,
): number | undefined {
  if (!(variance > 0)) return undefined;
  return computeStudentPValue(Math.max(0, Math.abs(score) - correction) / Math.sqrt(variance), Infinity);
}

/** Kendall's statistics of two derived columns. */
export function correlateRanks(first: Float64Array, second: Float64Array): KendallStatistics {
  return computeKendallStatistics(sortPoints({ x: first, y: second }));
}
