// orthofit plane FILE.
import type { PlaneJob } from "../job/job.ts";
import { runPlaneJob } from "../job/plane.ts";
import { validateJob } from "../job/validate.ts";
import { collectPlaneNotes, formatPlaneJson, generatePlaneCsv, generatePlaneText } from "../output/plane.ts";
import { openFiles } from "./files.ts";
import { resolveInputs } from "./fit.ts";
import { printNotes } from "./notes.ts";
import type { CommandOptions } from "./options.ts";
import { validateOutputs } from "./output/validate.ts";
import { writeOutputs } from "./output/write.ts";
import { Progress, writeStdoutChunks } from "./terminal.ts";

export async function runPlaneCommand(
  names: string[],
  { job, reading, output }: CommandOptions<PlaneJob>,
): Promise<void> {
  validateJob(job);
  const paths = resolveInputs(names);
  validateOutputs(output, paths);
  const progress = new Progress();
  const outcome = await openFiles(paths, reading, progress)
    .then((table) => runPlaneJob(table, job, { keepRows: output.residuals !== undefined }))
    .finally(() => progress.clear());
  const hasPlane = outcome.groups.some(({ fit }) => !("fails" in fit));
  if (hasPlane && output.residuals)
    await writeOutputs([{ path: output.residuals, chunks: generatePlaneCsv(outcome) }]);
  writeStdoutChunks(output.json ? [formatPlaneJson(outcome, reading)] : generatePlaneText(outcome));
  printNotes(outcome.notes, collectPlaneNotes(outcome), hasPlane);
}
