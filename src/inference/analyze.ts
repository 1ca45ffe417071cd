import type { Mutable } from "../core/line.ts";
import type { Method } from "../core/options/descriptor.ts";
import type { Points } from "../core/points.ts";
import { computeCorrelation } from "../fit/closed-form/common.ts";
import type { Moments } from "../moments/moments.ts";
import { computeAgreement } from "./agreement.ts";
import { type AnalysisInput, type AnalysisSettings, createAnalysisInput, resolveSettings } from "./input.ts";
import { METHODS } from "./methods.ts";
import { createNote, toNoteFields } from "./notes.ts";
import { omitOverflows } from "./overflow.ts";
import { predictUnknowns, predictValues } from "./predictions.ts";
import type { AnalyzeOptions, Report, ReportFor } from "./report.ts";

/** A report, with what a comparison of groups also needs. */
export interface Analysis {
  readonly report: Report;
  readonly moments: AnalysisInput["moments"];
  /** The p-value of the test for equal scatter, if it widened the intervals. */
  readonly scatterPValue?: number;
}

/**
 * Fits a line by any method, and reports it with its intervals, tests and predictions.
 *
 * @example
 * const report = analyze({ x: [1, 2, 3, 4], y: [2.1, 3.9, 6.2, 7.8] }, { method: "vertical", at: 5 });
 * console.log(report.slopeCI, report.slopePValue, report.predictions[0].yPI);
 */
export function analyze<
  Row,
  Name extends Method = "total",
  At extends AnalyzeOptions["at"] = undefined,
  AtY extends AnalyzeOptions["atY"] = undefined,
>(
  points: Points<Row> | Moments,
  options?: Omit<AnalyzeOptions<Row>, "method" | "at" | "atY"> & {
    readonly method?: Name;
    readonly at?: At;
    readonly atY?: AtY;
  },
): ReportFor<Name, At, AtY>;
export function analyze<Row>(points: Points<Row> | Moments, options: AnalyzeOptions<Row> = {}): Report {
  return runAnalysis(points, options).report;
}

export function runAnalysis<Row>(points: Points<Row> | Moments, options: AnalyzeOptions<Row>): Analysis {
  const settings = resolveSettings(options);
  return analyzeInput(createAnalysisInput(points, options, settings), settings);
}

export function analyzeInput(input: AnalysisInput, settings: AnalysisSettings): Analysis {
  const { method, level, nullSlope, at, atY } = settings;
  const { moments, summary, points, inliers } = input;
  const result = METHODS[method].infer(input, settings);
  const { fit, intervals = {}, statistics = {}, slopePValue, scatterPValue } = result;
  const notes = [...result.notes];
  const hasCorrelation = moments.sxx > 0 && moments.syy > 0;
  if (!hasCorrelation) {
    notes.push(
      createNote(
        "no-correlation",
        `All ${moments.sxx > 0 ? "y" : "x"} are equal, so there is no correlation r.`,
      ),
    );
  }
  const agreement = computeAgreement(input, fit, intervals, level);
  if (!agreement.percent && (method === "deming" || method === "passing-bablok") && summary) {
    notes.push(
      createNote(
        "no-percent-agreement",
        "There are no percent differences, because x + y is not always positive.",
      ),
    );
  }

  // V8 makes an object a slow dictionary once a dozen fields are added other than by name, so most are named.
  const { line, anchor, slope, intercept, xIntercept, angle, centroid, n } = fit;
  const common = { method, line, anchor, slope, intercept, xIntercept, angle, centroid, n };
  const fields = Object.assign(common, fit) as Mutable<Report>;
  fields.level = level;
  fields.nullSlope = nullSlope;
  Object.assign(fields, intervals, statistics);
  if (slopePValue !== undefined) fields.slopePValue = slopePValue;
  if (hasCorrelation) fields.r = computeCorrelation(moments);
  if (points?.skippedCount !== undefined) fields.skippedCount = points.skippedCount;
  if (summary) {
    fields.domain = summary.domain;
    fields.range = summary.range;
  }
  if (points?.isXDate) fields.isXDate = true;
  if (points?.isYDate) fields.isYDate = true;
  if (inliers) fields.inliers = inliers;
  const hasExactX = method === "vertical" || (method === "york" && !points?.sx?.some((error) => error > 0));
  const context = { fit, estimate: intervals.estimate, input, hasExactX, notes };
  if (at) fields.predictions = predictValues(context, at);
  if (atY) fields.inversePredictions = predictUnknowns(context, atY);
  fields.agreement = agreement;
  omitOverflows(fields, fit, notes);
  const noteFields = toNoteFields(notes);
  fields.notes = noteFields.notes;
  fields.noteCodes = noteFields.noteCodes;
  return { report: fields, moments, scatterPValue };
}
