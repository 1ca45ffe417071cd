// The jackknife for proportional errors, where omitting a point also changes the weights of the others.
// A refit is the fixed point of reweighting. Newton's method finds it from a first-order estimate in one to three passes.
import { FitError } from "../core/error.ts";
import { computeMaxMagnitude, convertUnit } from "../core/units.ts";
import { computeMajorAxis } from "../fit/closed-form/major-axis.ts";
import {
  getLevelScale,
  iterateUntilConverged,
  type ProportionalData,
  type ProportionalFit,
} from "../fit/closed-form/proportional-errors.ts";
import { computeMoments } from "../moments/accumulate.ts";
import { type CenteredMoments, cloneMoments, setFromSums } from "../moments/centered-moments.ts";
import {
  computeJackknifeErrors,
  computeRefit,
  computeRelativeHeight,
  DOMINANT_FRACTION,
  type Refit,
  subtractPoint,
} from "./jackknife.ts";
import type { LineErrors } from "./line-estimate.ts";

/** Up to this many points every refit is iterated, which takes time n². */
const MAX_ITERATED_COUNT = 1000;
/** Above it, only the points that contribute more than this fraction of a sum are: at most 1,500. */
const INFLUENTIAL_FRACTION = 1 / 500;
/** The step of the central differences, as a fraction of the data's spread. */
const DIFFERENCE_STEP = 1e-5;
/** The error allowed in a refit, relative to a typical refit's distance from the fit. */
const TOLERANCE = 1e-11;
const MAX_NEWTON_STEPS = 12;

/** Undefined if one of the refits has no line. */
export function computeProportionalErrors(
  data: ProportionalData,
  solution: ProportionalFit,
): LineErrors | undefined {
  try {
    return computeJackknifeErrors(computeRefitMoments(data, solution), solution.summary);
  } catch (error) {
    if (error instanceof FitError) return undefined;
    throw error;
  }
}

/** Every point has a positive weight. */
function computeRefitMoments(data: ProportionalData, solution: ProportionalFit): CenteredMoments {
  const { x, y, varianceRatio } = data;
  const { summary: whole, weights } = solution;
  const solver = new RefitSolver(data, solution);
  const refits = { x: new Float64Array(x.length), y: new Float64Array(x.length) };
  const remainder = cloneMoments(whole);
  for (let i = 0; i < x.length; i++) {
    const fraction = subtractPoint(remainder, whole, x[i], y[i], weights[i]);
    let refit: Refit | undefined;
    if (fraction <= DOMINANT_FRACTION) {
      const { slope } = computeMajorAxis(remainder, varianceRatio);
      const estimate = solver.takeNewtonStep(solver.fullLine, [
        slope,
        computeRelativeHeight(remainder, slope, whole),
      ]);
      const isIterated = x.length <= MAX_ITERATED_COUNT || fraction >= INFLUENTIAL_FRACTION;
      refit = isIterated ? solver.refineRefit(estimate, i) : estimate;
    }
    refit ??= fitWithoutPoint(data, solution, i);
    refits.x[i] = refit[0];
    refits.y[i] = refit[1];
  }
  return computeMoments(refits, {});
}

/** By the iteration of the fit itself. */
function fitWithoutPoint(data: ProportionalData, { fit, summary }: ProportionalFit, index: number): Refit {
  const weights = data.weights?.slice() ?? new Float64Array(data.x.length).fill(1);
  weights[index] = 0;
  const moments = iterateUntilConverged({ ...data, weights }, fit, new Float64Array(weights.length));
  return computeRefit(moments, summary, data.varianceRatio);
}

/** Works in the units of the full fit's moments, about its centroid. */
class RefitSolver {
  readonly fullLine: Refit;
  readonly #whole: CenteredMoments;
  readonly #varianceRatio: number;
  readonly #levelScale: number;
  /** For each point: its centred x and y, its level (δx + y)/(δ + 1) before projection, and its weight. */
  readonly #rows: Float64Array;
  readonly #moments: CenteredMoments;
  readonly #sums = new Float64Array(6);
  /** (I − J)⁻¹ by rows, where J is the Jacobian of `#reweight` at the full fit. */
  readonly #inverse: readonly number[];

  constructor({ x, y, weights, varianceRatio }: ProportionalData, { fit, summary: whole }: ProportionalFit) {
    this.#whole = whole;
    this.#varianceRatio = varianceRatio;
    this.#levelScale = getLevelScale(fit);
    this.#moments = cloneMoments(whole);
    this.#rows = new Float64Array(4 * x.length);
    const maxWeight = weights ? computeMaxMagnitude(weights) : 1;
    const xFraction = varianceRatio / (varianceRatio + 1);
    for (let i = 0; i < x.length; i++) {
      this.#rows[4 * i] = x[i] / whole.unitX - whole.x - whole.xLow;
      this.#rows[4 * i + 1] = y[i] / whole.unitY - whole.y - whole.yLow;
      this.#rows[4 * i + 2] = (xFraction * x[i] + y[i] / (varianceRatio + 1)) / this.#levelScale;
      this.#rows[4 * i + 3] = weights ? weights[i] / maxWeight : 1;
    }
    this.fullLine = [computeMajorAxis(whole, varianceRatio).slope, 0];
    const bySlope = this.#differentiate(DIFFERENCE_STEP * Math.sqrt(whole.syy / whole.sxx), 0);
    const byHeight = this.#differentiate(0, DIFFERENCE_STEP * Math.sqrt(whole.syy / whole.weight));
    const determinant = (1 - bySlope[0]) * (1 - byHeight[1]) - byHeight[0] * bySlope[1];
    this.#inverse = [1 - byHeight[1], byHeight[0], bySlope[1], 1 - bySlope[0]].map(
      (entry) => entry / determinant,
    );
  }

  /** Estimates the fixed point from one step of reweighting, which took `line` to `next`. */
  takeNewtonStep(line: Refit, next: Refit): Refit {
    const inverse = this.#inverse;
    const slopeChange = next[0] - line[0];
    const heightChange = next[1] - line[1];
    return [
      line[0] + inverse[0] * slopeChange + inverse[1] * heightChange,
      line[1] + inverse[2] * slopeChange + inverse[3] * heightChange,
    ];
  }

  /** Undefined if it does not converge. */
  refineRefit(estimate: Refit, omittedIndex: number): Refit | undefined {
    const { n, residual, weight } = this.#whole;
    const typicalDistance = Math.sqrt(residual / weight) / n;
    let line = estimate;
    let previousStep = Math.max(typicalDistance, this.#measureDistance(this.fullLine, line));
    for (let count = 0; count < MAX_NEWTON_STEPS; count++) {
      const next = this.takeNewtonStep(line, this.#reweight(line, omittedIndex));
      const step = this.#measureDistance(line, next);
      // Convergence is linear, so the remaining error is about the last step times the ratio of the last two.
      if (step * step <= TOLERANCE * typicalDistance * previousStep) return next;
      line = next;
      previousStep = step;
    }
    return undefined;
  }

  /** A bound on the root mean square difference in y over the points. */
  #measureDistance(first: Refit, second: Refit): number {
    const { sxx, weight } = this.#whole;
    return Math.abs(second[0] - first[0]) * Math.sqrt(sxx / weight) + Math.abs(second[1] - first[1]);
  }

  #differentiate(slopeStep: number, heightStep: number): number[] {
    const [up, down] = [1, -1].map((sign) =>
      this.#reweight([this.fullLine[0] + sign * slopeStep, sign * heightStep], -1),
    );
    return up.map((value, k) => (value - down[k]) / (2 * (slopeStep + heightStep)));
  }

  /** The Deming line under the weights that `line` gives. One fused pass is four times as fast as the fit's own step. */
  #reweight(line: Refit, omittedIndex: number): Refit {
    const rows = this.#rows;
    const whole = this.#whole;
    const ratio = this.#varianceRatio;
    const slope = line[0];
    const height = line[1];
    const userSlope = convertUnit(slope, whole.unitY, whole.unitX);
    const levelPerResidual =
      (((ratio / (ratio + 1)) * (userSlope - 1)) / (ratio + userSlope * userSlope)) *
      (whole.unitY / this.#levelScale);
    let sw = 0;
    let su = 0;
    let sv = 0;
    let suu = 0;
    let suv = 0;
    let svv = 0;
    for (let offset = 0; offset < rows.length; offset += 4) {
      if (offset === 4 * omittedIndex) continue;
      const u = rows[offset];
      const v = rows[offset + 1];
      const level = rows[offset + 2] + levelPerResidual * (v - height - slope * u);
      const w = rows[offset + 3] / (level * level);
      const wu = w * u;
      const wv = w * v;
      sw += w;
      su += wu;
      sv += wv;
      suu += wu * u;
      suv += wu * v;
      svv += wv * v;
    }
    const sums = this.#sums;
    sums[1] = su;
    sums[2] = sv;
    sums[3] = suu;
    sums[4] = suv;
    sums[5] = svv;
    const moments = setFromSums(this.#moments, 0, 0, sw, sums);
    const nextSlope = computeMajorAxis(moments, ratio).slope;
    return [nextSlope, moments.yLow - nextSlope * moments.xLow];
  }
}
