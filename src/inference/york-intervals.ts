// York's standard errors (York and others, 2004). They come from the stated errors; excess scatter widens the intervals.
import { centerX } from "../core/anchor.ts";
import { getPivotMoments } from "../fit/closed-form/common.ts";
import { getStatedErrors, type StatedErrors, solveYork, type YorkSolution } from "../fit/york/york.ts";
import { formatNumber } from "../format/numbers.ts";
import { computeMoments } from "../moments/accumulate.ts";
import { getCentroid } from "../moments/centered-moments.ts";
import { computeChiSquarePValue, computeStudentPValue, getStudentCritical } from "./distributions.ts";
import { type AnalysisInput, type AnalysisSettings, getPoints } from "./input.ts";
import { createIntervals, VERTICAL_LINE_NOTE } from "./line-errors.ts";
import { createEnvelope, createLineEstimate, type LineErrors } from "./line-estimate.ts";
import type { InferenceResult } from "./method.ts";
import { createNote, type Note } from "./notes.ts";

/** IsoplotR's default. It does not follow `level`, so intervals of different levels are nested. */
const DISPERSION_SIGNIFICANCE = 0.05;

interface Dispersion {
  readonly statistics: {
    readonly mswd?: number;
    readonly pValue?: number;
    readonly dispersionFactor: number;
  };
  /** Infinite unless the scale is estimated from the scatter. */
  readonly degreesOfFreedom: number;
  readonly notes: readonly Note[];
}

export function inferYork(
  input: AnalysisInput,
  { level, nullSlope, through }: AnalysisSettings,
): InferenceResult {
  const points = getPoints(input);
  const statedErrors = getStatedErrors(points);
  const solution = solveYork(points, statedErrors, through);
  const { fit } = solution;
  const { statistics, degreesOfFreedom, notes } = testDispersion(fit.error, fit.n - (through ? 1 : 2));
  if (fit.slope === Infinity) return { fit, statistics, notes: [VERTICAL_LINE_NOTE, ...notes] };

  const factor = statistics.dispersionFactor;
  const errors = computeYorkErrors(solution);
  const scaled = { ...errors, heightSE: factor * errors.heightSE, slopeSE: factor * errors.slopeSE };
  const critical = getStudentCritical(level, degreesOfFreedom);
  const commonError = findCommonError(statedErrors);
  const estimate = createLineEstimate(fit, scaled, {
    critical,
    ...(degreesOfFreedom < Infinity && { degreesOfFreedom }),
    envelopes: [createEnvelope(scaled, critical)],
    ...(commonError !== undefined && { noise: { sd: factor * commonError } }),
  });
  return {
    fit,
    statistics,
    intervals: createIntervals(fit, "classical", [errors], estimate),
    slopePValue: computeStudentPValue((fit.slope - nullSlope) / scaled.slopeSE || 0, degreesOfFreedom),
    notes,
  };
}

function computeYorkErrors({ fit, frame, angle, offset, weights }: YorkSolution): LineErrors {
  const { x, y, xx, xy, origin, scale, errorScale, isThroughOrigin } = frame;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  // The most likely true x of each point.
  const adjusted = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    adjusted[i] = x[i] - weights[i] * (cos * y[i] - sin * x[i] - offset) * (cos * xy[i] - sin * xx[i]);
  }
  const centered = computeMoments({ x: adjusted, y }, { weights });
  const moments = isThroughOrigin ? getPivotMoments(centered, [0, 0]) : centered;
  // The weights are for perpendicular distances; vertical ones are longer by 1/cos.
  const height = (scale[1] * errorScale) / Math.abs(cos) / Math.sqrt(moments.unitWeight);
  return {
    waistOffset: centerX(fit.anchor, origin[0]) + getCentroid(moments)[0] * scale[0],
    heightSE: isThroughOrigin ? 0 : height / Math.sqrt(moments.weight),
    slopeSE: height / scale[0] / (Math.sqrt(moments.sxx) * moments.unitX),
  };
}

/** The error of a new observation is known only if x is exact and every y has the same error. */
function findCommonError({ sx, sy }: StatedErrors): number | undefined {
  return sy.every((error, i) => error === sy[0] && sx[i] === 0) ? sy[0] : undefined;
}

function testDispersion(chiSquare: number, degreesOfFreedom: number): Dispersion {
  if (degreesOfFreedom === 0) {
    const note = createNote(
      "no-dispersion",
      "A line through two points leaves no scatter, so there is no MSWD.",
    );
    return { statistics: { dispersionFactor: 1 }, degreesOfFreedom: Infinity, notes: [note] };
  }
  const mswd = chiSquare / degreesOfFreedom;
  const pValue = computeChiSquarePValue(chiSquare, degreesOfFreedom);
  if (!(pValue < DISPERSION_SIGNIFICANCE)) {
    return { statistics: { mswd, pValue, dispersionFactor: 1 }, degreesOfFreedom: Infinity, notes: [] };
  }
  const dispersionFactor = Math.sqrt(mswd);
  const text =
    `The scatter exceeds the stated errors (MSWD ${formatNumber(mswd, 3)}), so the intervals are widened by ` +
    `√MSWD = ${formatNumber(dispersionFactor, 3)} and use t. The standard errors are not scaled.`;
  return {
    statistics: { mswd, pValue, dispersionFactor },
    degreesOfFreedom,
    notes: [createNote("overdispersion", text)],
  };
}
