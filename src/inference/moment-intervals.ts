// Inference for the vertical, total and reduced major axis fits.

import type { Fit, Mutable } from "../core/line.ts";
import { convertUnit } from "../core/units.ts";
import { computeCorrelation, getPivotMoments, getResidualSum } from "../fit/closed-form/common.ts";
import { solveReducedMajorAxis } from "../fit/closed-form/reduced-major-axis.ts";
import { solveTotal } from "../fit/closed-form/total.ts";
import { selectVerticalSlope, solveVertical } from "../fit/closed-form/vertical.ts";
import { computeStudentPValue, getStudentCritical } from "./distributions.ts";
import type { AnalysisInput, AnalysisSettings } from "./input.ts";
import { type ErrorSelection, selectErrors } from "./interval-rule.ts";
import {
  createIntervals,
  EXACT_FIT_NOTE,
  selectWidestSlope,
  TWO_POINTS_NOTE,
  VERTICAL_LINE_NOTE,
} from "./line-errors.ts";
import { createEnvelope, createLineEstimate } from "./line-estimate.ts";
import type { InferenceResult } from "./method.ts";
import { createNote, type Note } from "./notes.ts";
import { computeResidualSD, estimateObservationNoise } from "./observation-noise.ts";
import type { MethodStatistics } from "./report.ts";
import { createResidualModel } from "./residual-model.ts";
import {
  computeScatterShape,
  REDUCED_MAJOR_AXIS_RULE,
  type SlopeRule,
  TOTAL_RULE,
  VERTICAL_RULE,
} from "./slope-rules.ts";

const WEAK_CORRELATION_NOTE = /* @__PURE__ */ createNote(
  "weak-correlation",
  "r does not differ significantly from 0. This method gives a slope other than 0 for any data, so its interval is no evidence of a trend.",
);

export function inferVertical(input: AnalysisInput, settings: AnalysisSettings): InferenceResult {
  const { through } = settings;
  const fit = solveVertical(input.moments, through);
  const pivot = getPivotMoments(input.moments, through);
  const degreesOfFreedom = pivot.n - (through ? 1 : 2);
  const statistics: Mutable<MethodStatistics> = {};
  if (pivot.syy > 0) statistics.rSquared = computeCorrelation(pivot) ** 2;
  if (degreesOfFreedom > 0) statistics.residualSD = computeResidualSD(pivot, degreesOfFreedom);
  return { statistics, ...inferFromMoments(fit, VERTICAL_RULE, input, settings) };
}

export function inferTotal(input: AnalysisInput, settings: AnalysisSettings): InferenceResult {
  return inferFromMoments(solveTotal(input.moments, settings.through), TOTAL_RULE, input, settings);
}

export function inferReducedMajorAxis(input: AnalysisInput, settings: AnalysisSettings): InferenceResult {
  const result = inferFromMoments(
    solveReducedMajorAxis(input.moments),
    REDUCED_MAJOR_AXIS_RULE,
    input,
    settings,
  );
  const estimate = result.intervals?.estimate;
  const { r, correlationSE } = computeScatterShape(input.moments, input.moments.n - 2);
  const isWeak = estimate && Math.abs(r) < estimate.critical * correlationSE;
  return isWeak ? { ...result, notes: [...result.notes, WEAK_CORRELATION_NOTE] } : result;
}

/** Total least squares on the inliers. */
export function inferRobust(input: AnalysisInput, settings: AnalysisSettings): InferenceResult {
  const result = inferTotal(input, settings);
  const { moments } = input;
  const { line, n } = result.fit;
  // The root of `error` is in range where `error` itself is not.
  const norm =
    line.b === 0
      ? Math.sqrt(moments.sxx) * moments.unitX
      : Math.sqrt(createResidualModel(result.fit, moments, true, 1).see) * line.b * moments.unitY;
  return { ...result, statistics: { sigma: n > 2 ? norm / Math.sqrt(n - 2) : 0 } };
}

/** The errors of the line of `slope` under `rule`, as `settings.intervals` specifies. */
function computeErrors(
  slope: number,
  rule: SlopeRule,
  input: AnalysisInput,
  { through, intervals }: AnalysisSettings,
): ErrorSelection {
  const pivot = getPivotMoments(input.moments, through);
  const model = createResidualModel({ slope }, pivot, !through, rule.errorRatio);
  const classical = {
    waistOffset: 0,
    heightSE: through ? 0 : Math.sqrt(model.see / model.degreesOfFreedom / pivot.weight) * pivot.unitY,
    slopeSE: rule.computeSE(slope, computeScatterShape(pivot, model.degreesOfFreedom)),
  };
  return selectErrors(model, classical, input, intervals);
}

function inferFromMoments(
  fit: Fit,
  rule: SlopeRule,
  input: AnalysisInput,
  settings: AnalysisSettings,
): InferenceResult {
  const { level, through } = settings;
  if (fit.n === 2 && !through) return { fit, notes: [TWO_POINTS_NOTE] };
  if (fit.slope === Infinity) return { fit, notes: [VERTICAL_LINE_NOTE] };
  const selection = computeErrors(fit.slope, rule, input, settings);
  const { model, classical, intervalMethod, candidates, scatterPValue, note } = selection;
  const notes: Note[] = note ? [note] : [];
  if (candidates.length === 0) return { fit, notes };

  const { degreesOfFreedom } = model;
  const isExact = getResidualSum(model.pivot) === 0;
  if (isExact) notes.push(EXACT_FIT_NOTE);
  const slopePValue = isExact
    ? undefined
    : computeStudentPValue(
        computeSlopeStatistic(fit.slope, rule, selection, input, settings),
        degreesOfFreedom,
      );
  const critical = getStudentCritical(level, degreesOfFreedom);
  const limits = rule.computeLimits(fit.slope, critical * classical.slopeSE);
  if (typeof limits === "string") return { fit, slopePValue, notes: [createNote("no-intervals", limits)] };
  const envelopes = candidates.map((errors) =>
    createEnvelope(errors, critical, errors === classical ? limits : undefined),
  );
  const noise = rule === VERTICAL_RULE ? estimateObservationNoise(selection, input, level) : undefined;
  const details = { critical, degreesOfFreedom, envelopes };
  const estimate = createLineEstimate(
    fit,
    selectWidestSlope(candidates),
    noise ? { ...details, noise } : details,
  );
  return {
    fit,
    intervals: createIntervals(fit, intervalMethod, candidates, estimate),
    slopePValue,
    scatterPValue,
    notes,
  };
}

/** |t| for `nullSlope`. */
function computeSlopeStatistic(
  slope: number,
  rule: SlopeRule,
  selection: ErrorSelection,
  input: AnalysisInput,
  settings: AnalysisSettings,
): number {
  const { nullSlope, through } = settings;
  const statistic = computeLeastStatistic(slope, rule, selection, nullSlope);
  const cache = through ? undefined : input.cache;
  if (rule === VERTICAL_RULE && nullSlope === 0 && cache) cache.trendStatistic = statistic;
  if (rule === VERTICAL_RULE || Math.sign(slope) * nullSlope > 0) return statistic;
  const trendStatistic = cache?.trendStatistic ?? computeTrendStatistic(input, settings);
  // Pitman's statistic is 0 at the minor axis too, whose slope has the other sign. The correlation excludes that sign.
  return nullSlope === 0 ? trendStatistic : Math.max(statistic, trendStatistic);
}

/** |t| for a vertical slope of 0. */
function computeTrendStatistic(input: AnalysisInput, settings: AnalysisSettings): number {
  const pivot = getPivotMoments(input.moments, settings.through);
  const slope = convertUnit(selectVerticalSlope(pivot), pivot.unitY, pivot.unitX);
  return computeLeastStatistic(slope, VERTICAL_RULE, computeErrors(slope, VERTICAL_RULE, input, settings), 0);
}

/** The least |t| that the selected errors give, as their intervals are the widest. */
function computeLeastStatistic(
  slope: number,
  rule: SlopeRule,
  { classical, candidates }: ErrorSelection,
  nullSlope: number,
): number {
  const statistics = candidates.map((errors) =>
    Math.abs(
      (errors === classical ? rule : VERTICAL_RULE).computeStatistic(slope, errors.slopeSE, nullSlope),
    ),
  );
  return candidates.length > 0 ? Math.min(...statistics) || 0 : 0;
}
