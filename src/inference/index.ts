// The public names of this directory.

export type { Method } from "../core/options/descriptor.ts";
export { analyze } from "./analyze.ts";
export { type CompareOptions, compareGroups, type GroupComparison } from "./compare-groups.ts";
export type {
  Agreement,
  AnalyzeOptions,
  GroupTest,
  InversePrediction,
  MethodReport,
  Prediction,
  Report,
} from "./report.ts";
export { type LineSample, type SampleOptions, sampleLine } from "./sample-line.ts";
