import { collectOutcome, hasLine, type OutcomeStream } from "../job/outcome.ts";
import { UsageError } from "../job/usage-error.ts";
import { validateJob } from "../job/validate.ts";
import { generateOutcomeJson } from "../output/json.ts";
import { NoteCollector } from "../output/notes.ts";
import { generateOutcomeText } from "../output/text.ts";
import { expandPattern, STANDARD_INPUT } from "./files.ts";
import { fitFiles } from "./fit-files.ts";
import { printNotes } from "./notes.ts";
import type { CommandOptions } from "./options.ts";
import { validateOutputs } from "./output/validate.ts";
import { writeStdoutChunks } from "./terminal.ts";

export async function runFitCommand(names: string[], options: CommandOptions): Promise<void> {
  const { reading, output, engine, unknownFiles } = options;
  validateJob(options.job);
  const paths = resolveInputs(names);
  validateOutputs(output, [...paths, ...unknownFiles]);
  const job =
    options.job.kind === "fit" && unknownFiles.length > 0
      ? await (await import("./unknown-files.ts")).addUnknowns(options.job, unknownFiles, reading)
      : options.job;
  const hasOutputFiles = Boolean(output.residuals ?? output.plot ?? output.report);
  const runOptions = {
    engine,
    mayStream: !hasOutputFiles,
    keepRows: Boolean(output.residuals ?? output.report),
  };
  const stream = await fitFiles(paths, job, reading, runOptions);
  if (!hasOutputFiles) return printOutcome(stream, options);
  const outcome = collectOutcome(stream);
  if (hasLine(outcome)) {
    const { writeOutcomeFiles } = await import("./output/outcome-files.ts");
    await writeOutcomeFiles(outcome, paths, options);
  }
  printOutcome(outcome, options);
}

export function resolveInputs(names: readonly string[]): string[] {
  if (names.length === 0) throw new UsageError("Give a file, or - for standard input.");
  if (names.length > 1 && names.includes(STANDARD_INPUT)) throw new UsageError("Give files or -, not both.");
  return names.flatMap(expandPattern);
}

function printOutcome(outcome: OutcomeStream, { reading, output }: CommandOptions): void {
  const collector = new NoteCollector(outcome);
  const observed = {
    ...outcome,
    groups: Iterator.from(outcome.groups).map((group) => collector.addGroup(group)),
  };
  writeStdoutChunks(output.json ? generateOutcomeJson(observed, reading) : generateOutcomeText(observed));
  printNotes(outcome.notes, collector.getNotes(), collector.hasLine);
}
