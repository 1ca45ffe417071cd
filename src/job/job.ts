// What to fit, as plain data. The command and the workbench both build a job, so both give the same numbers.
import { appliesTo, type Method, type OptionTarget } from "../core/options/descriptor.ts";
import { INFERENCE_OPTIONS } from "../core/options/inference-options.ts";
import type { ParsedValue } from "../core/options/text-option.ts";
import { FORWARDED_OPTIONS, getJobOption, type JOB_OPTIONS, type JobOptionName } from "./options.ts";
import { isCalibration } from "./questions.ts";

type JobOptions = typeof JOB_OPTIONS;

/** An option that no target in `Target` accepts is always undefined. `at` and `through` are in the table's units. */
type OptionsFor<Target> = {
  readonly [Name in JobOptionName]?: JobOptions[Name] extends {
    methods: readonly (infer Accepted extends OptionTarget)[];
  }
    ? [Extract<Accepted, Target>] extends [never]
      ? undefined
      : ParsedValue<JobOptions[Name]>
    : ParsedValue<JobOptions[Name]>;
};

/** One line for each method. */
export interface FitJob extends OptionsFor<Method> {
  readonly kind: "fit";
  /** The name of each item of `atY`. */
  readonly unknownNames?: readonly string[];
}

/** A search for several line segments. */
export interface LinesJob extends OptionsFor<"lines"> {
  readonly kind: "lines";
}

/** One plane through three columns. */
export interface PlaneJob extends OptionsFor<"space"> {
  readonly kind: "plane";
}

export type Job = FitJob | LinesJob | PlaneJob;

type ForwardedOptions = typeof FORWARDED_OPTIONS;

export type PerPointName = {
  [Name in keyof ForwardedOptions]: ForwardedOptions[Name]["type"] extends `column${string}` ? Name : never;
}[keyof ForwardedOptions];

/** The options that have a value for each point. */
export const PER_POINT = Object.entries(FORWARDED_OPTIONS)
  .filter(([, { type }]) => type.startsWith("column"))
  .map(([name]) => name as PerPointName);

export type PerPoint = Partial<Record<PerPointName, Float64Array>>;

export function getMethods(job: Job): readonly Method[] {
  return job.kind === "fit" ? [...new Set(job.method ?? getDefaultMethods(job))] : [];
}

/** Stated errors, replicates and a calibration each suit one method. */
function getDefaultMethods(job: FitJob): readonly Method[] {
  if (job.sx !== undefined || job.sy !== undefined) return ["york"];
  if (job.xReplicate !== undefined || job.yReplicate !== undefined) return ["deming"];
  return isCalibration(job) ? ["vertical"] : ["vertical", "total"];
}

export function getTargets(job: Job): readonly OptionTarget[] {
  return job.kind === "fit" ? getMethods(job) : getPossibleTargets(job.kind);
}

export function getPossibleTargets(kind: Job["kind"]): readonly OptionTarget[] {
  return { fit: INFERENCE_OPTIONS.method.choices, lines: ["lines"] as const, plane: ["space"] as const }[
    kind
  ];
}

export function acceptsOption(target: OptionTarget, name: JobOptionName): boolean {
  return appliesTo(getJobOption(name), target);
}

export function isOptionUsed(job: Job, name: JobOptionName): boolean {
  return getTargets(job).some((target) => acceptsOption(target, name));
}

export function getMethodsAccepting(name: JobOptionName): Method[] {
  return INFERENCE_OPTIONS.method.choices.filter((method) => acceptsOption(method, name));
}
