// The questions that a job asks beyond the line itself. Each one adds tables and notes.
import { isWeightRule } from "../core/input/resolve.ts";
import type { ParsedOptions } from "../core/options/text-option.ts";
import type { JOB_OPTIONS } from "./options.ts";

type JobOptions = ParsedOptions<typeof JOB_OPTIONS>;

export function isCalibration({ calibration, atY, weights }: JobOptions): boolean {
  return calibration === true || atY !== undefined || isWeightRule(weights);
}

export function isMethodComparison({ agreement, xReplicate, yReplicate }: JobOptions): boolean {
  return agreement === true || xReplicate !== undefined || yReplicate !== undefined;
}

/** A unit for the slope asks about a trend. */
export function isSlopeTest({ nullSlope, per }: JobOptions): boolean {
  return nullSlope !== undefined || per !== undefined;
}
