// Linnet's weighted Deming fit. The weights, 1/level², depend on the line, so the two are found by iteration.
import { createInvalidValueError, FitError } from "../../core/error.ts";
import type { Fit, LeastSquaresFit, Line } from "../../core/line.ts";
import type { Columns } from "../../core/points.ts";
import type { CenteredMoments } from "../../moments/centered-moments.ts";
import { resolveMoments } from "./common.ts";
import { computeMajorAxis, solveDeming } from "./major-axis.ts";

export interface ProportionalData extends Columns {
  /** The caller's weights, which multiply Linnet's. */
  readonly weights?: Float64Array;
  readonly varianceRatio: number;
  /** The input index of each point, if rows were skipped. */
  readonly indices?: Int32Array;
}

export interface ProportionalFit {
  readonly fit: LeastSquaresFit;
  /** The final weights, up to a common factor, and the moments under them. */
  readonly weights: Float64Array;
  readonly summary: CenteredMoments;
}

/** The relative change of the line at which the iteration has converged. */
const TOLERANCE = 1e-13;
/** Assay data takes about ten steps. After this many, only rounding or a cycle keeps the line moving. */
const STRICT_ITERATIONS = 50;
const MAX_ITERATIONS = 500;

export function solveProportionalDeming(data: ProportionalData): ProportionalFit {
  validatePositiveColumn("x", data.x, data);
  validatePositiveColumn("y", data.y, data);
  const start = solveDeming(resolveMoments(data, { weights: data.weights }), data.varianceRatio);
  const weights = new Float64Array(data.x.length);
  const summary = iterateUntilConverged(data, start, weights);
  // With lengths in units of `levelScale`, E has the weights 1/level².
  const levelScale = getLevelScale(start);
  const relative = { ...summary, unitX: summary.unitX / levelScale, unitY: summary.unitY / levelScale };
  const error = computeMajorAxis(relative, data.varianceRatio).minorEigenvalue;
  return { fit: { ...solveDeming(summary, data.varianceRatio), error }, weights, summary };
}

/** Iterates from `start`. Leaves the last weights in `weights` and returns their moments. */
export function iterateUntilConverged(
  data: ProportionalData,
  start: Fit,
  weights: Float64Array,
): CenteredMoments {
  let fit = start;
  for (let step = 0; step < MAX_ITERATIONS; step++) {
    const summary = updateWeights(data, fit.line, getLevelScale(start), weights);
    const next = solveDeming(summary, data.varianceRatio);
    if (hasConverged(TOLERANCE * Math.max(1, step - STRICT_ITERATIONS), fit, next)) return summary;
    fit = next;
  }
  throw createConvergenceError();
}

/** Levels are divided by this scale, so that their squares stay in range. */
export function getLevelScale({ centroid }: Fit): number {
  return Math.max(centroid[0], centroid[1]);
}

/** Weights each point by its level, (δX + Y)/(δ + 1) of its projection (X, Y) on the line. */
function updateWeights(
  data: ProportionalData,
  { a, b, c }: Line,
  levelScale: number,
  weights: Float64Array,
): CenteredMoments {
  const { x, y, weights: givenWeights, varianceRatio } = data;
  const fractionX = varianceRatio / (varianceRatio + 1);
  const projection = (fractionX * (a + b)) / (a * a + varianceRatio * b * b);
  const [perX, perY, constant] = [
    fractionX - projection * a,
    1 / (varianceRatio + 1) - projection * b,
    -projection * c,
  ];
  let total = 0;
  for (let i = 0; i < weights.length; i++) {
    const inverse = levelScale / (perX * x[i] + perY * y[i] + constant);
    const weight = givenWeights ? givenWeights[i] : 1;
    weights[i] = weight === 0 ? 0 : weight * inverse * inverse;
    total += weights[i];
  }
  if (!Number.isFinite(total)) throw createConvergenceError();
  return resolveMoments(data, { weights });
}

function hasConverged(tolerance: number, before: Fit, { slope, intercept, centroid }: Fit): boolean {
  if (slope === Infinity) return before.slope === Infinity;
  return (
    Math.abs(slope - before.slope) <= tolerance * Math.abs(slope) &&
    Math.abs(intercept - before.intercept) <=
      tolerance * (Math.abs(intercept) + Math.abs(slope * centroid[0]))
  );
}

export function validatePositiveColumn(
  name: string,
  values: Float64Array,
  { weights, indices }: Pick<ProportionalData, "weights" | "indices">,
): void {
  for (let i = 0; i < values.length; i++) {
    if (values[i] <= 0 && weights?.[i] !== 0)
      throw createInvalidValueError(name, values[i], "positive for proportional errors", indices?.[i] ?? i);
  }
}

function createConvergenceError(): FitError {
  return new FitError(
    "no-convergence",
    "The weights for proportional errors did not converge. Use constant errors, or fit the logarithms.",
  );
}
