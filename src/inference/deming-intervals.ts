// Inference for Deming's fit: the jackknife, or its large-sample form where only sums were kept.
import type { Fit } from "../core/line.ts";
import { getResidualSum } from "../fit/closed-form/common.ts";
import { resolveDemingOptions } from "../fit/closed-form/deming.ts";
import { solveDeming } from "../fit/closed-form/major-axis.ts";
import { solveProportionalDeming } from "../fit/closed-form/proportional-errors.ts";
import { computeStudentPValue, getStudentCritical } from "./distributions.ts";
import { type AnalysisInput, type AnalysisSettings, getPoints } from "./input.ts";
import { Jackknife } from "./jackknife.ts";
import { createIntervals, EXACT_FIT_NOTE, TWO_POINTS_NOTE, VERTICAL_LINE_NOTE } from "./line-errors.ts";
import { createEnvelope, createLineEstimate, type LineErrors } from "./line-estimate.ts";
import type { InferenceResult } from "./method.ts";
import { createNote } from "./notes.ts";
import { computeProportionalErrors } from "./proportional-jackknife.ts";
import type { IntervalMethod } from "./report.ts";
import { computeResidualMoments, createResidualModel } from "./residual-model.ts";
import { estimateSandwichErrors } from "./sandwich.ts";

const MOMENTS_NOTE = /* @__PURE__ */ createNote(
  "no-intervals",
  "The jackknife intervals and test need the points themselves; only their moments were kept.",
);
const NO_REFIT_NOTE = /* @__PURE__ */ createNote(
  "no-intervals",
  "Without one of the points there is no finite slope, so the jackknife gives no interval or test.",
);

export function inferDeming(input: AnalysisInput, settings: AnalysisSettings): InferenceResult {
  const { moments, summary, points, jackknife, estimatedRatio } = input;
  const options = resolveDemingOptions(settings);
  const varianceRatio = estimatedRatio ?? options.varianceRatio;
  const infer = (fit: Fit, intervalMethod: IntervalMethod, computeErrors: () => LineErrors | undefined) => ({
    statistics: estimatedRatio === undefined ? {} : { varianceRatio },
    ...inferFromErrors(fit, intervalMethod, computeErrors, input, settings),
  });
  if (options.proportional) {
    const data = { ...getPoints(input), varianceRatio };
    const solution = solveProportionalDeming(data);
    return infer(solution.fit, "jackknife", () => computeProportionalErrors(data, solution));
  }
  const fit = solveDeming(moments, varianceRatio);
  if (jackknife) return infer(fit, "jackknife", () => jackknife.computeErrors());
  if (points) {
    return infer(fit, "jackknife", () =>
      new Jackknife({ summary: moments }, varianceRatio).addAll(points, points.weights).computeErrors(),
    );
  }
  if (!summary) return { fit, notes: [MOMENTS_NOTE] };
  return infer(fit, "sandwich", () => {
    const model = createResidualModel(fit, moments, true, varianceRatio);
    // With no excess over its factor, the sandwich approximates the jackknife.
    return estimateSandwichErrors(model, computeResidualMoments(model, summary), 1);
  });
}

function inferFromErrors(
  fit: Fit,
  intervalMethod: IntervalMethod,
  computeErrors: () => LineErrors | undefined,
  { moments }: AnalysisInput,
  { level, nullSlope }: AnalysisSettings,
): InferenceResult {
  if (fit.n === 2) return { fit, notes: [TWO_POINTS_NOTE] };
  if (fit.slope === Infinity) return { fit, notes: [VERTICAL_LINE_NOTE] };
  const errors = computeErrors();
  if (!errors) return { fit, notes: [NO_REFIT_NOTE] };
  const degreesOfFreedom = fit.n - 2;
  const critical = getStudentCritical(level, degreesOfFreedom);
  const envelopes = [createEnvelope(errors, critical)];
  const estimate = createLineEstimate(fit, errors, { critical, degreesOfFreedom, envelopes });
  const intervals = createIntervals(fit, intervalMethod, [errors], estimate);
  if (getResidualSum(moments) === 0 || errors.slopeSE === 0)
    return { fit, intervals, notes: [EXACT_FIT_NOTE] };
  const slopePValue = computeStudentPValue((fit.slope - nullSlope) / errors.slopeSE, degreesOfFreedom);
  return { fit, intervals, slopePValue, notes: [] };
}
