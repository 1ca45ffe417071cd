// --at-y FILE.
import type { FitJob } from "../job/job.ts";
import { readUnknowns } from "../job/unknowns.ts";
import { InputError } from "../table/error.ts";
import type { ReadOptions } from "../table/options.ts";
import { openTable } from "../table/table.ts";
import { openSource } from "./files.ts";
import { Progress, writeStderr } from "./terminal.ts";

/** The other reading options describe the layout of the standards' file. */
const CELL_OPTIONS = ["decimal", "encoding", "na"];

/** `job` with the files' unknowns after those that were typed. */
export async function addUnknowns(
  job: FitJob,
  paths: readonly string[],
  reading: ReadOptions,
): Promise<FitJob> {
  const atY = [...(job.atY ?? [])];
  const unknownNames = atY.map(() => "");
  const cellOptions = Object.fromEntries(
    Object.entries(reading).filter(([name]) => CELL_OPTIONS.includes(name)),
  );
  for (const path of paths) {
    try {
      const table = await openTable(openSource(path, new Progress()), cellOptions);
      const { unknowns, notes } = await readUnknowns(table, job.y);
      for (const { name, readings } of unknowns) {
        atY.push(readings);
        unknownNames.push(name);
      }
      for (const note of notes) writeStderr(`note: ${note}`);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${path}: ${error.message}`, "atY") : error;
    }
  }
  return { ...job, atY, unknownNames };
}
