// Parquet files as a table of typed columns. The column names count as line 1.
import type { Job } from "../job/job.ts";
import type { OutcomeStream } from "../job/outcome.ts";
import { createValidatedPlan, type RunOptions, streamJob } from "../job/run.ts";
import { UsageError } from "../job/usage-error.ts";
import type { ColumnBatch } from "../table/batch.ts";
import { InputError } from "../table/error.ts";
import type { ReadOptions } from "../table/options.ts";
import { createSampleRow, SAMPLE_LINE_COUNT } from "../table/schema/sample.ts";
import { createRecordSetSchema } from "../table/schema/schema.ts";
import type { Table } from "../table/table.ts";
import { queryBatches } from "./duckdb-batches.ts";
import { canUseSums, fitSums, isPlainJob, selectPointColumns } from "./duckdb-sums.ts";
import { describeParquet } from "./parquet-columns.ts";

const FIRST_DATA_LINE = 2;

export async function openParquet(paths: readonly string[], options: ReadOptions): Promise<Table> {
  const ignored = (["sheet", "header", "delimiter", "encoding"] as const).find(
    (name) => options[name] !== undefined,
  );
  if (ignored) throw new UsageError("This option would be ignored for Parquet.", ignored);
  const { relation, columns } = await describeParquet(paths);
  const [firstRequested, lastLine] = options.rows ?? [FIRST_DATA_LINE, Infinity];
  const firstLine = Math.max(FIRST_DATA_LINE, firstRequested);

  function readLines(rowCount: number, indices?: readonly number[]): AsyncGenerator<ColumnBatch> {
    const selected = columns.map(({ expression }, i) =>
      !indices || indices.includes(i) ? expression : "NULL",
    );
    const limit = Number.isFinite(rowCount) ? `LIMIT ${Math.max(0, rowCount)}` : "";
    const offset = firstLine > FIRST_DATA_LINE ? `OFFSET ${firstLine - FIRST_DATA_LINE}` : "";
    return queryBatches(`SELECT ${selected} FROM ${relation} ${limit} ${offset}`, columns, firstLine);
  }

  const rowCount = lastLine - firstLine + 1;
  const sample = await Array.fromAsync(readLines(Math.min(rowCount, SAMPLE_LINE_COUNT)));
  const sampleRows = sample.flatMap(({ lines, getRow }) =>
    lines.map((line, i) => createSampleRow(getRow(i), line)),
  );
  if (sampleRows.length === 0) throw new InputError("There are no rows of data.");
  const schema = createRecordSetSchema(columns, sampleRows);
  return {
    options,
    schema,
    blocks: [schema],
    canRepeat: true,
    readBatches: (_, request) => readLines(rowCount, request?.columnIndices),
  };
}

/** Sums inside DuckDB if that is enough, and otherwise reads the rows. */
export async function fitParquet(
  paths: readonly string[],
  table: Table,
  job: Job,
  options: RunOptions,
): Promise<OutcomeStream> {
  const plan = createValidatedPlan(table, job);
  if (!(isPlainJob(table, plan, options) && canUseSums(plan))) return streamJob(table, job, options);
  const { relation, columns } = await describeParquet(paths);
  const isTyped = plan.selection.numeric.every(({ index }) => columns[index].kind === "number");
  const hasPlainKeys = plan.chosen.by.every((i) => columns[i].keyExpression);
  if (!(isTyped && hasPlainKeys)) return streamJob(table, job, options);
  const selected = selectPointColumns(
    plan,
    (i) => columns[i].expression,
    (i) => columns[i].keyExpression ?? "NULL",
  );
  return (
    (await fitSums(`(SELECT ${selected} FROM ${relation})`, table, plan)) ?? streamJob(table, job, options)
  );
}
