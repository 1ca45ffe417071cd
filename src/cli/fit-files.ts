// Reads the input files by the route that suits them, and runs the job.
import type { Job } from "../job/job.ts";
import type { OutcomeStream } from "../job/outcome.ts";
import { type RunOptions, streamJob } from "../job/run.ts";
import type { ReadOptions } from "../table/options.ts";
import { isParquet, openFiles } from "./files.ts";
import { Progress } from "./terminal.ts";

export async function fitFiles(
  paths: string[],
  job: Job,
  options: ReadOptions,
  { engine, ...runOptions }: RunOptions & { engine?: "duckdb" },
): Promise<OutcomeStream> {
  const progress = new Progress();
  try {
    const table = await openFiles(paths, options, progress);
    if (isParquet(paths))
      return await (await import("./parquet.ts")).fitParquet(paths, table, job, runOptions);
    if (engine) return await (await import("./duckdb-csv.ts")).fitCsv(paths, table, job, runOptions);
    return await streamJob(table, job, runOptions);
  } finally {
    progress.clear();
  }
}
