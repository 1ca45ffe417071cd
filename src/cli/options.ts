// The options that only the command has.
import type { ParsedOptions, TextOptionDescriptor, TextOptionTable } from "../core/options/text-option.ts";
import type { Job } from "../job/job.ts";
import { FORWARDED_OPTIONS, parseOption } from "../job/options.ts";
import { createParseError, parseInteger } from "../job/parse.ts";
import { FIGURE_OPTIONS } from "../plot/options.ts";
import type { ReadOptions } from "../table/options.ts";

export const OUTPUT_OPTIONS = {
  json: { type: "flag", help: "print JSON, with every digit" },
  residuals: { type: "text", argument: "OUT.csv", help: "write each row with its fitted value and residual" },
  plot: { type: "text", argument: "OUT.svg", help: "draw the points and the lines" },
  report: { type: "text", argument: "OUT.html", help: "write the settings, tables and figures as one page" },
  ...FIGURE_OPTIONS,
} as const satisfies TextOptionTable;

export const ENGINE_OPTIONS = {
  engine: { type: "choice", choices: ["duckdb"], help: "have DuckDB read and sum a large CSV file" },
} as const satisfies TextOptionTable;

/** In the command, `atY` may also name a file of unknowns. */
export const AT_Y_OPTION = {
  ...FORWARDED_OPTIONS.atY,
  argument: "Y,Y|FILE",
  help: `${FORWARDED_OPTIONS.atY.help}, with replicates as 0.41/0.43, or from a file of them`,
  parse: (text: string) =>
    /^[-+\d.e,;/\s]*$/i.test(text) ? parseOption(FORWARDED_OPTIONS.atY, text) : [text],
} as const satisfies TextOptionDescriptor;

export const PORT_OPTION = {
  type: "integer",
  default: 4173,
  help: "the port; 0 selects any free port, as does the default if it is in use",
  parse: parsePort,
} as const satisfies TextOptionDescriptor;

export type OutputOptions = ParsedOptions<typeof OUTPUT_OPTIONS>;

export interface CommandOptions<AnyJob = Job> extends ParsedOptions<typeof ENGINE_OPTIONS> {
  readonly job: AnyJob;
  readonly unknownFiles: readonly string[];
  readonly reading: ReadOptions;
  readonly output: OutputOptions;
}

function parsePort(text: string): number {
  if (parseInteger(text) < 2 ** 16) return +text;
  throw createParseError("a port from 0 to 65535", text);
}
