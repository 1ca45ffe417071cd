// The only module that knows which library supplies the distributions. A p-value is never rounded to 0.
import { centralF, chisquare, normal, studentt } from "jstat";

/** z such that ±z contains the fraction `level` of a standard normal distribution. */
export function getNormalCritical(level: number): number {
  return getStudentCritical(level, Infinity);
}

/** The groups of one table mostly share a few sizes, and inverting t costs more than the rest of a report. */
const cache = { level: 0, criticalValues: /* @__PURE__ */ new Map<number, number>() };
const MAX_CACHE_SIZE = 1000;

/** The same for Student's t. `degreesOfFreedom` may be infinite. */
export function getStudentCritical(level: number, degreesOfFreedom: number): number {
  const { criticalValues } = cache;
  if (level !== cache.level || criticalValues.size >= MAX_CACHE_SIZE) criticalValues.clear();
  cache.level = level;
  let critical = criticalValues.get(degreesOfFreedom);
  if (critical === undefined) {
    const tail = (1 - level) / 2;
    critical =
      degreesOfFreedom === Infinity ? -normal.inv(tail, 0, 1) : -studentt.inv(tail, degreesOfFreedom);
    criticalValues.set(degreesOfFreedom, critical);
  }
  return critical;
}

export function computeNormalTail(statistic: number): number {
  return normal.sf(statistic, 0, 1);
}

/** Two-sided. `degreesOfFreedom` may be infinite. */
export function computeStudentPValue(statistic: number, degreesOfFreedom: number): number {
  const size = Math.abs(statistic);
  if (size === Infinity) return clampPValue(0);
  const tail = degreesOfFreedom === Infinity ? computeNormalTail(size) : studentt.sf(size, degreesOfFreedom);
  return clampPValue(2 * tail);
}

export function computeChiSquarePValue(statistic: number, degreesOfFreedom: number): number {
  return clampPValue(statistic === Infinity ? 0 : chisquare.sf(statistic, degreesOfFreedom));
}

export function computeFPValue(statistic: number, numeratorDf: number, denominatorDf: number): number {
  return clampPValue(centralF.sf(statistic, numeratorDf, denominatorDf));
}

/** The upper tail of Kolmogorov's distribution. */
export function computeKolmogorovPValue(statistic: number): number {
  // Below 0.2 the tail is 1 to twelve digits; above it, 25 terms reach rounding.
  if (statistic < 0.2) return 1;
  let sum = 0;
  for (let k = 25; k >= 1; k--) sum = Math.exp(-2 * (k * statistic) ** 2) - sum;
  return clampPValue(2 * sum);
}

function clampPValue(probability: number): number {
  return Math.min(1, Math.max(Number.MIN_VALUE, probability));
}
