// From a preset and its fields to a job.
import { getMethods, isOptionUsed, type Job } from "../../../job/job.ts";
import { type FieldName, type Fields, JOB_FIELDS, parseFields } from "./fields.ts";
import { PRESETS, type PresetName } from "./presets.ts";
import type { Problem } from "./problem.ts";
import { splitUnknownNames } from "./unknowns.ts";

export interface ParsedJob {
  /** Runnable only if no field is missing or invalid. */
  readonly job: Job;
  /** The fields that the job's methods accept. The others keep their text, but have no effect. */
  readonly usedFields: readonly FieldName[];
  readonly missingFields: readonly FieldName[];
  readonly problems: readonly Problem[];
}

export function parseJob(presetName: PresetName, fields: Fields): ParsedJob {
  const { kind, requiredFields = [] } = PRESETS[presetName];
  const methodsOnly: Job = { kind, ...parseFields(fields, ["method"]).values };
  const usedFields = JOB_FIELDS.filter((name) => isOptionUsed(methodsOnly, name));
  const { readings, names } = splitUnknownNames(fields.atY ?? "");
  const { values, problems } = parseFields({ ...fields, atY: readings }, usedFields);
  const required: FieldName[] = ["x", "y", ...requiredFields];
  if (getMethods(methodsOnly).includes("york")) required.push("sy");
  return {
    job: kind === "fit" ? { kind, ...values, unknownNames: names } : { kind, ...values },
    usedFields,
    missingFields: required.filter((name) => !fields[name]),
    problems,
  };
}
