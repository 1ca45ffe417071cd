// Option descriptors → commander's flags, and the parsed flags → a job.
import { type Command, Option } from "commander";
import { appliesTo } from "../core/options/descriptor.ts";
import type { TextOptionDescriptor, TextOptionTable } from "../core/options/text-option.ts";
import { getPossibleTargets, type Job } from "../job/job.ts";
import {
  ANALYSIS_OPTIONS,
  FORWARDED_OPTIONS,
  getFlag,
  JOB_OPTIONS,
  PLANE_OPTIONS,
  parseOption,
} from "../job/options.ts";
import { TEXT_TYPES } from "../job/parse.ts";
import { ROW_OPTIONS } from "../job/row-options.ts";
import { UsageError } from "../job/usage-error.ts";
import { FIGURE_OPTIONS } from "../plot/options.ts";
import { InputError } from "../table/error.ts";
import { READ_OPTIONS } from "../table/options.ts";
import { AT_Y_OPTION, type CommandOptions, ENGINE_OPTIONS, OUTPUT_OPTIONS } from "./options.ts";

const { x, y, ...otherRowOptions } = ROW_OPTIONS;

const HELP_GROUPS: Record<string, TextOptionTable> = {
  "Columns and rows:": { x, y, ...PLANE_OPTIONS, ...otherRowOptions },
  "Fitting:": { ...ANALYSIS_OPTIONS, ...FORWARDED_OPTIONS, atY: AT_Y_OPTION },
  "Output:": OUTPUT_OPTIONS,
  "Reading:": { ...READ_OPTIONS, ...ENGINE_OPTIONS },
};

const MAX_ARGUMENT_LENGTH = 12;
const LINE_ONLY_OPTIONS = ["plot", "report", ...Object.keys({ ...FIGURE_OPTIONS, ...ENGINE_OPTIONS })];

/** Adds the file arguments, and a flag for each option that this kind of job accepts. */
export function addTableFlags(command: Command, kind: Job["kind"]): Command {
  const targets = getPossibleTargets(kind);
  for (const [heading, table] of Object.entries(HELP_GROUPS)) {
    for (const [name, descriptor] of Object.entries(table)) {
      const accepting = targets.filter((target) => appliesTo(descriptor, target));
      if (accepting.length === 0 || (kind === "plane" && LINE_ONLY_OPTIONS.includes(name))) continue;
      const flag = createFlag(name, descriptor).helpGroup(heading);
      if (accepting.length < targets.length) flag.description += ` [${accepting.join(", ")}]`;
      command.addOption(flag);
    }
  }
  return command.argument("[FILE...]", "CSV, TSV, aligned text, .xlsx or Parquet; - is standard input");
}

export function createFlag(name: string, descriptor: TextOptionDescriptor): Option {
  const { type, help, choices = [] } = descriptor;
  const choiceList = choices.join("|");
  // Commander aligns every description with the longest flag.
  const defaultArgument = choiceList.length > MAX_ARGUMENT_LENGTH ? "NAME" : choiceList;
  const { argument = defaultArgument, isRepeatable } = { ...TEXT_TYPES[type], ...descriptor };
  const flag = getFlag(name);
  const needsChoices = argument !== choiceList && !choices.every((choice) => help?.includes(choice));
  const description = [
    needsChoices ? `${help}${type === "choice" ? ":" : "; or"} ${choices.join(", ")}` : help,
    ...(descriptor.default === undefined ? [] : [`default ${descriptor.default}`]),
  ].join("; ");
  if (type === "flag") return new Option(flag, description);
  return new Option(`${name === "method" ? "-m, " : ""}${flag} <${argument}>`, description).argParser(
    (text, previous: unknown) => {
      // Commander would keep the last value and drop the others silently.
      if (previous !== undefined && !isRepeatable) throw new UsageError(`${flag} is given more than once.`);
      try {
        const value = parseOption(descriptor, text);
        return previous === undefined ? value : [previous, value].flat();
      } catch (error) {
        throw error instanceof InputError ? new UsageError(`${flag}: ${error.message}`) : error;
      }
    },
  );
}

/** What commander has parsed, by option name. */
export interface FlagValues {
  readonly atY?: readonly (string | readonly number[])[];
}

export function groupFlagValues<Kind extends Job["kind"]>(
  kind: Kind,
  values: FlagValues,
): CommandOptions<{ kind: Kind }> {
  const select = (table: TextOptionTable): object =>
    Object.fromEntries(Object.entries(values).filter(([name]) => name in table));
  const { atY } = values;
  const readings: object = atY ? { atY: atY.filter((item) => typeof item !== "string") } : {};
  return {
    job: { kind, ...select(JOB_OPTIONS), ...readings },
    unknownFiles: atY?.filter((item) => typeof item === "string") ?? [],
    reading: select(READ_OPTIONS),
    output: select(OUTPUT_OPTIONS),
    ...select(ENGINE_OPTIONS),
  };
}
