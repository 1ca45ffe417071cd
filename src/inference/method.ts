// The contract between `analyze` and one row of the table of methods.
import type { Fit } from "../core/line.ts";
import type { AnalysisInput, AnalysisSettings } from "./input.ts";
import type { Note } from "./notes.ts";
import type { AnalyzeOptions, Intervals, MethodStatistics } from "./report.ts";

export interface InferenceResult {
  readonly fit: Fit;
  readonly intervals?: Intervals;
  /** Those that the fit itself does not have. Like `intervals`, it has no field whose value is undefined. */
  readonly statistics?: MethodStatistics;
  readonly slopePValue?: number;
  /** The p-value of the test for equal scatter, if it widened the intervals. */
  readonly scatterPValue?: number;
  readonly notes: readonly Note[];
}

export interface MethodDescriptor {
  readonly title: string;
  /** Follows the title and a colon: what the method minimises, or how else it selects the line. */
  readonly criterion: string;
  /** Whether sums are enough to fit it with these options. */
  fromMoments(options: AnalyzeOptions): boolean;
  /** Whether a second pass over streamed points gives it jackknife intervals. */
  readonly jackknifed?: true;
  infer(input: AnalysisInput, settings: AnalysisSettings): InferenceResult;
}
