// Selects classical or sandwich errors for a fit from moments, as the option `intervals` specifies.
import { getResidualSum } from "../fit/closed-form/common.ts";
import type { FourthMoments } from "./fourth-moments.ts";
import type { AnalysisInput, AnalysisSettings } from "./input.ts";
import { computeHeightSE, type LineErrors } from "./line-estimate.ts";
import { createNote, type Note } from "./notes.ts";
import { computeResidualMoments, computeResiduals, type ResidualModel } from "./residual-model.ts";
import { computeModelErrors, computeSandwichErrors, estimateSandwichErrors } from "./sandwich.ts";
import { fitScatterModels, MAX_SMALL_SAMPLE, testScatterByMoments } from "./unequal-scatter.ts";

export interface ErrorSelection {
  readonly model: ResidualModel;
  readonly classical: LineErrors;
  readonly intervalMethod: "classical" | "sandwich";
  /** The widest applies. Empty if the data support none. */
  readonly candidates: readonly LineErrors[];
  /** The table of Σw²·zⁱ·eʲ, if the intervals allow for unequal scatter. */
  readonly table?: FourthMoments;
  readonly scatterPValue?: number;
  readonly note?: Note;
}

const SCATTER_SIGNIFICANCE = 0.05;
// The next three were chosen by simulation (bench/coverage.bench.ts), between coverage at n = 10 and keeping the
// classical numbers under constant scatter.
const CLEAR_LIKELIHOOD_RATIO = 4;
/** Weaker evidence is enough where the classical interval would be too narrow by `LARGE_WIDTH_RATIO`. */
const PLAUSIBLE_LIKELIHOOD_RATIO = 0.4;
const LARGE_WIDTH_RATIO = 2;
/** Unlimited, HC4 gives one in seven calibrations of ten skewed standards a slope interval that contains 0. */
const MAX_AUTO_EXCESS = 9;
/** Up to this count HC4 rests on one or two residuals, which may be small by chance, so the fitted scatter bounds it below. */
const MAX_MODEL_COUNT = 15;

const MOMENTS_NOTE = /* @__PURE__ */ createNote(
  "moments-only",
  "Moments cannot show whether the scatter is constant, which these classical intervals assume. Pass the points to test it.",
);
const WIDENED_NOTE = /* @__PURE__ */ createNote(
  "unequal-scatter",
  "The scatter may change along the line, so the intervals are widened to the sandwich estimate.",
);
const LEVERAGE_NOTE = /* @__PURE__ */ createNote(
  "no-intervals",
  "One point alone determines the slope, so there are no sandwich intervals.",
);

export function selectErrors(
  model: ResidualModel,
  classical: LineErrors,
  { summary, points }: AnalysisInput,
  intervals: AnalysisSettings["intervals"],
): ErrorSelection {
  const unchanged = { model, classical, intervalMethod: "classical", candidates: [classical] } as const;
  if (intervals === "classical") return unchanged;
  if (!summary) return { ...unchanged, note: MOMENTS_NOTE };
  const isAuto = intervals === "auto";
  if (getResidualSum(model.pivot) === 0)
    return isAuto ? unchanged : { ...unchanged, intervalMethod: "sandwich" };

  const table = computeResidualMoments(model, summary);
  const residuals =
    points && (!isAuto || model.pivot.n <= MAX_SMALL_SAMPLE) ? computeResiduals(model, points) : undefined;
  const maxExcess = isAuto ? MAX_AUTO_EXCESS : Infinity;
  const computeErrors = (): LineErrors | undefined =>
    residuals
      ? computeSandwichErrors(model, residuals, maxExcess)
      : estimateSandwichErrors(model, table, maxExcess);
  const widened = { model, classical, intervalMethod: "sandwich", table } as const;
  if (!isAuto) {
    const errors = computeErrors();
    return errors
      ? { ...widened, candidates: [errors] }
      : { ...widened, candidates: [], note: LEVERAGE_NOTE };
  }

  const momentPValue = testScatterByMoments(model, table);
  const evidence = residuals && model.degreesOfFreedom > 1 ? fitScatterModels(model, residuals) : undefined;
  const likelihoodRatio = evidence?.likelihoodRatio ?? 0;
  const isUnequal = momentPValue < SCATTER_SIGNIFICANCE || likelihoodRatio > CLEAR_LIKELIHOOD_RATIO;
  const sandwich = isUnequal || likelihoodRatio > PLAUSIBLE_LIKELIHOOD_RATIO ? computeErrors() : undefined;
  if (!sandwich) return unchanged;
  const { x, xLow, unitX } = model.pivot;
  const isWiderAt = (end: number): boolean => {
    const offset = end - x * unitX - xLow * unitX;
    return computeHeightSE(sandwich, offset) > computeHeightSE(classical, offset);
  };
  const widens = isUnequal
    ? sandwich.slopeSE > classical.slopeSE || summary.domain.some(isWiderAt)
    : sandwich.slopeSE > LARGE_WIDTH_RATIO * classical.slopeSE;
  if (!widens) return unchanged;
  const scatterPValue = Math.min(momentPValue, 1 / likelihoodRatio);
  const usesModel = model.pivot.n <= MAX_MODEL_COUNT && likelihoodRatio > PLAUSIBLE_LIKELIHOOD_RATIO;
  const modelErrors =
    usesModel && residuals && evidence?.best && computeModelErrors(model, residuals, evidence.best);
  const candidates = modelErrors ? [classical, sandwich, modelErrors] : [classical, sandwich];
  return { ...widened, candidates, scatterPValue, note: WIDENED_NOTE };
}
