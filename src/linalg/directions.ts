// The sign and the rounding error of a unit vector, such as a singular vector.

/** Magnitudes within this relative distance differ only by rounding. */
const TIE_TOLERANCE = 4 * Number.EPSILON;

/** `vector` or its negative, whichever has its largest component positive. Of tied components, the first counts. */
export function normalizeSign(vector: readonly number[]): number[] {
  const maximum = vector.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  const index = vector.findIndex((value) => Math.abs(value) >= maximum * (1 - TIE_TOLERANCE));
  const sign = Math.sign(vector[index]);
  return vector.map((value, j) => (j === index ? maximum : sign * value + 0));
}

/** The rounding error of a linear combination of columns, from its `coefficients` and their `norms`. */
export function estimateRoundingError(coefficients: readonly number[], norms: readonly number[]): number {
  return Number.EPSILON * coefficients.reduce((sum, value, j) => sum + Math.abs(value) * norms[j], 0);
}
