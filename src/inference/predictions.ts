// y from x (`at`), and x from readings of y (`atY`).
import { centerX, centerY, predictY, uncenterX } from "../core/anchor.ts";
import type { Interval } from "../core/interval.ts";
import type { Fit, Mutable } from "../core/line.ts";
import { formatCount } from "../format/text.ts";
import type { AnalysisInput } from "./input.ts";
import { containsValue, createInterval, encloseValues } from "./interval.ts";
import {
  computeBand,
  computeBandOffsets,
  computeConfidenceOffsets,
  computeObservationSD,
  getSlopeInterval,
  type LineEstimate,
} from "./line-estimate.ts";
import { createNote, type Note } from "./notes.ts";
import type { InversePrediction, Prediction } from "./report.ts";

/** A line with what is known of its uncertainty and its data. The functions add to `notes`. */
export interface PredictionContext {
  readonly fit: Fit;
  readonly estimate?: LineEstimate;
  readonly input: AnalysisInput;
  /** Whether the method takes x as exact, so that users expect intervals for new observations. */
  readonly hasExactX: boolean;
  readonly notes: Note[];
}

export function predictValues(context: PredictionContext, at: Float64Array): Prediction[] {
  const { fit, estimate, hasExactX, notes } = context;
  if (fit.slope === Infinity) {
    notes.push(createNote("no-predictions", "A vertical line predicts no y."));
    return [];
  }
  const predictions = Array.from(at, (x) => predictValue(fit, estimate, x));
  if (estimate && hasExactX && predictions.some(({ yPI }) => !yPI)) {
    notes.push(
      createNote("no-prediction-interval", `No prediction interval: ${explainUnknownNoise(context)}.`),
    );
  }
  if (at.includes(0)) notes.push(createNote("no-percent-bias", "There is no percent bias at x = 0."));
  return predictions;
}

function predictValue(fit: Fit, estimate: LineEstimate | undefined, x: number): Prediction {
  const { anchor, slope } = fit;
  const bias = slope * centerX(anchor, x) - centerY(anchor, x);
  const prediction: Mutable<Prediction> = { x, y: predictY(fit, x), bias };
  if (x !== 0) prediction.biasPercent = 100 * (bias / x);
  const offsets = estimate && computeBandOffsets(fit, estimate, x, "confidence");
  if (!estimate || !offsets) return prediction;
  const biasCI: Interval = [bias + offsets[0], bias + offsets[1]];
  prediction.yCI = computeBand(fit, estimate, x, "confidence");
  prediction.biasCI = biasCI;
  if (x !== 0) prediction.biasPercentCI = encloseValues(100 * (biasCI[0] / x), 100 * (biasCI[1] / x));
  const yPI = computeBand(fit, estimate, x, "prediction");
  if (yPI) prediction.yPI = yPI;
  return prediction;
}

export function predictUnknowns(
  context: PredictionContext,
  atY: readonly Float64Array[],
): InversePrediction[] {
  const { fit, estimate, input, notes } = context;
  if (fit.slope === 0) {
    notes.push(createNote("no-inverse-predictions", "The line is horizontal, so y does not determine x."));
    return [];
  }
  const isSlopeUncertain = estimate && containsValue(getSlopeInterval(fit, estimate), 0);
  const unknowns = atY.map((replicates) =>
    predictUnknown(fit, isSlopeUncertain ? undefined : estimate, replicates),
  );
  if (estimate && unknowns.some(({ xCI }) => !xCI)) {
    const reason = isSlopeUncertain ? "the slope's interval contains 0" : explainUnknownNoise(context);
    notes.push(createNote("no-inverse-interval", `No interval for x: ${reason}.`));
  }
  if (estimate?.noise?.growth && !input.weighting) {
    const text = "If the error grows with x, the weights 1/x or 1/x^2 give narrower intervals for small x.";
    notes.push(createNote("weights-suggested", text));
  }
  const domain = input.summary?.domain;
  const outsideCount = domain ? unknowns.filter(({ x }) => !containsValue(domain, x)).length : 0;
  if (outsideCount > 0) {
    const subject =
      outsideCount === 1 ? "1 estimate of x is" : `${formatCount(outsideCount)} estimates of x are`;
    notes.push(createNote("extrapolation", `${subject} outside the range of the standards.`));
  }
  return unknowns;
}

function predictUnknown(
  { anchor, slope }: Fit,
  estimate: LineEstimate | undefined,
  replicates: Float64Array,
): InversePrediction {
  const replicateCount = replicates.length;
  const first = replicates[0];
  const meanOffset = replicates.reduce((sum, y) => sum + (y - first) / replicateCount, 0);
  const offset = (centerY(anchor, first) + meanOffset) / slope;
  const x = uncenterX(anchor, offset);
  const unknown = { y: first + meanOffset, replicateCount, x };
  const sd = estimate && computeObservationSD(estimate, x, offset);
  if (!estimate || sd === undefined) return unknown;
  const lineSE = computeConfidenceOffsets(estimate, offset)[1] / estimate.critical;
  const xSE = Math.hypot(sd / Math.sqrt(replicateCount), lineSE) / Math.abs(slope);
  const [low, high] = createInterval(offset, estimate.critical * xSE);
  return { ...unknown, xSE, xCI: [uncenterX(anchor, low), uncenterX(anchor, high)] };
}

function explainUnknownNoise({ estimate, input, hasExactX }: PredictionContext): string {
  const rule = estimate?.noise?.weightRule;
  if (rule) return `the weight ${rule} is not positive and finite at that x`;
  if (!hasExactX)
    return "this method does not estimate the error of one reading of y. The vertical method does";
  if (input.weighting)
    return "a column of weights does not determine the weight of a new reading. The rules 1/x and 1/x^2 do";
  return "the standard errors of y differ between points, so that of a new reading is not known";
}
