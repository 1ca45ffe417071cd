// Every option of a job, and the conversion between its value and its text.
import type { Method, OptionTable } from "../core/options/descriptor.ts";
import { INFERENCE_OPTIONS } from "../core/options/inference-options.ts";
import { LIBRARY_OPTIONS } from "../core/options/library-options.ts";
import type { TextOptionDescriptor, TextOptionTable } from "../core/options/text-option.ts";
import { createParseError, parseList, TEXT_TYPES } from "./parse.ts";
import { ROW_OPTIONS } from "./row-options.ts";

const ALL_METHODS = INFERENCE_OPTIONS.method.choices;

type Labelled<Table> = {
  [Name in keyof Table as Table[Name] extends { label: string } ? Name : never]: Table[Name];
};

function selectLabelled<Table extends OptionTable>(table: Table): Labelled<Table> {
  return Object.fromEntries(Object.entries(table).filter(([, { label }]) => label)) as Labelled<Table>;
}

/** The options that a job passes on to the library. */
export const FORWARDED_OPTIONS = selectLabelled(LIBRARY_OPTIONS);

/** The options that select what is computed and shown. */
export const ANALYSIS_OPTIONS = {
  method: {
    type: "text",
    methods: ALL_METHODS,
    label: "Methods",
    argument: "A,B",
    help: "one or more of the methods below; by default vertical and total",
    parse: (text: string): Method[] => parseList(text, parseMethod),
    isRepeatable: true,
  },
  agreement: {
    type: "flag",
    methods: ALL_METHODS,
    label: "x and y measure the same quantity",
    help: "show how well y agrees with x, for a method comparison",
  },
  calibration: {
    type: "flag",
    methods: ALL_METHODS,
    label: "x holds the known values of standards",
    help: "show R² and the residual standard deviation, for a calibration",
  },
  compare: {
    type: "flag",
    methods: ALL_METHODS,
    label: "Test for equal slopes and intercepts",
    help: "test whether the groups have equal slopes and intercepts",
  },
} as const satisfies TextOptionTable;

export const PLANE_OPTIONS = {
  z: { type: "column", methods: ["space"], label: "z", help: "the column of z" },
} as const satisfies TextOptionTable;

export const JOB_OPTIONS = { ...ROW_OPTIONS, ...PLANE_OPTIONS, ...ANALYSIS_OPTIONS, ...FORWARDED_OPTIONS };

export type JobOptionName = keyof typeof JOB_OPTIONS;

export function getJobOption(name: JobOptionName): TextOptionDescriptor {
  return JOB_OPTIONS[name];
}

function parseMethod(text: string): Method {
  const method = ALL_METHODS.find((name) => name === text);
  if (method) return method;
  throw createParseError(`one or more of ${ALL_METHODS.join(", ")}`, text);
}

/** Throws an `InputError` whose message starts with "expected". The caller names the flag or the control. */
export function parseOption(descriptor: TextOptionDescriptor, text: string): unknown {
  const { type, choices = [], parse = TEXT_TYPES[type].parse } = descriptor;
  if (type === "choice" && !choices.includes(text))
    throw createParseError(`one of ${choices.join(", ")}`, text);
  return parse(text);
}

/** The arguments that parse to `value`, one for each occurrence of the flag. */
export function formatOption(
  { type, format = TEXT_TYPES[type].format ?? String }: TextOptionDescriptor,
  value: unknown,
): string[] {
  return [format(value as never)].flat();
}

/** The flag of an option: -x, or --variance-ratio for varianceRatio. */
export function getFlag(name: string): string {
  return name.length === 1
    ? `-${name}`
    : `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
