// The shell command that gives what the page shows.
import { formatOption, getFlag } from "../../../job/options.ts";
import type { FigureOptions } from "../../../plot/options.ts";
import type { CommandInput } from "../worker/protocol.ts";
import { FIGURE_FIELDS, type FieldName, getDescriptor, JOB_FIELDS, READ_FIELDS } from "./fields.ts";

export const EDITED_TABLE_SUFFIX = "-edited.csv";

/** Replaces the extension: "assays.xlsx" and "-fit.svg" give "assays-fit.svg". */
export function deriveFileName(name: string, suffix: string): string {
  return name.replace(/\.\w+$/, "") + suffix;
}

/** For bash and zsh. `npx` finds the command in a clone, in a project that installs it, and in a global install. */
export function formatCommand({ fileName, readOptions, job }: CommandInput, figure: FigureOptions): string {
  const values: Partial<Record<FieldName, unknown>> = { ...job, ...readOptions, ...figure };
  const words = [
    ...(job.kind === "fit" ? [] : [job.kind]),
    formatPath(fileName),
    ...[...JOB_FIELDS, ...READ_FIELDS, ...FIGURE_FIELDS].flatMap((name) => formatFlag(name, values[name])),
    "--plot",
    formatPath(deriveFileName(fileName, `-${figure.view ?? "fit"}.svg`)),
  ];
  return `npx orthofit ${words.map(quoteWord).join(" ")}`;
}

function formatFlag(name: FieldName, value: unknown): string[] {
  if (value === undefined) return [];
  const descriptor = getDescriptor(name);
  if (descriptor.type === "flag") return [getFlag(name)];
  return formatOption(descriptor, value).flatMap((argument) => [getFlag(name), argument]);
}

/** A bare name could be taken for an option or a subcommand. */
function formatPath(name: string): string {
  return /^-|^\w+$/.test(name) ? `./${name}` : name;
}

/** Control characters become escapes, because a terminal acts on them when they are pasted. */
function quoteWord(word: string): string {
  if (/^[\w./,+-]+$/.test(word)) return word;
  return word
    .split(/(\p{Cc})/u)
    .filter(Boolean)
    .map((part) => (/\p{Cc}/u.test(part) ? escapeBytes(part) : `'${part.replaceAll("'", "'\\''")}'`))
    .join("");
}

function escapeBytes(text: string): string {
  return `$'${new TextEncoder().encode(text).toHex().replace(/../g, "\\x$&")}'`;
}
