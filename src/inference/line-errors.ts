// From the errors of a line's slope and height to the fields of a report.
import { centerX } from "../core/anchor.ts";
import type { Fit } from "../core/line.ts";
import {
  computeHeightSE,
  getInterceptInterval,
  getSlopeInterval,
  type LineErrors,
  type LineEstimate,
} from "./line-estimate.ts";
import { createNote } from "./notes.ts";
import type { IntervalMethod, Intervals } from "./report.ts";

export const VERTICAL_LINE_NOTE = /* @__PURE__ */ createNote(
  "no-intervals",
  "The line is vertical, so its slope and intercept have no intervals or test. Swap x and y to get them.",
);

export const TWO_POINTS_NOTE = /* @__PURE__ */ createNote(
  "no-intervals",
  "Two points leave no scatter from which to estimate standard errors, intervals or a p-value.",
);

export const EXACT_FIT_NOTE = /* @__PURE__ */ createNote(
  "no-slope-test",
  "The points lie exactly on the line, so there is no scatter against which to test the slope.",
);

/** Each standard error is the largest that one of `candidates` gives. */
export function createIntervals(
  fit: Fit,
  intervalMethod: IntervalMethod,
  candidates: readonly LineErrors[],
  estimate: LineEstimate,
): Intervals {
  const originOffset = centerX(fit.anchor, 0);
  const { slopeSE, waistOffset } = selectWidestSlope(candidates);
  return {
    intervalMethod,
    slopeSE,
    interceptSE: Math.max(...candidates.map((errors) => computeHeightSE(errors, originOffset))),
    covariance: (originOffset - waistOffset) * slopeSE * slopeSE + 0,
    slopeCI: getSlopeInterval(fit, estimate),
    interceptCI: getInterceptInterval(fit, estimate),
    estimate,
  };
}

export function selectWidestSlope<Errors extends LineErrors>(candidates: readonly Errors[]): Errors {
  return candidates.reduce((widest, errors) => (errors.slopeSE > widest.slopeSE ? errors : widest));
}
