// --engine duckdb. It answers only for text in which the default reader would find nothing to decide or report.
import { statSync } from "node:fs";
import type { Job } from "../job/job.ts";
import type { OutcomeStream } from "../job/outcome.ts";
import type { ReadPlan } from "../job/plan.ts";
import { createValidatedPlan, type RunOptions, streamJob } from "../job/run.ts";
import { InputError } from "../table/error.ts";
import { RowLabels, TOTAL_LABEL } from "../table/rows/row-labels.ts";
import { ColumnStatistics, computeResolution } from "../table/rows/statistics.ts";
import { TAIL_ROW_COUNT } from "../table/rows/summary-rows.ts";
import type { Table } from "../table/table.ts";
import { formatFileList, getConnection, quoteLiteral, runQuery } from "./duckdb.ts";
import { queryBatches } from "./duckdb-batches.ts";
import { canUseSums, fitSums, isPlainJob, selectPointColumns } from "./duckdb-sums.ts";
import { readChunks, STANDARD_INPUT } from "./files.ts";

export async function fitCsv(
  paths: readonly string[],
  table: Table,
  job: Job,
  options: RunOptions,
): Promise<OutcomeStream> {
  await getConnection();
  const plan = createValidatedPlan(table, job);
  const obstacle = findObstacle(paths, table, plan, options);
  const fitted = obstacle ? undefined : await fitInDuckDb(paths[0], table, plan);
  if (fitted) return fitted;
  const outcome = await streamJob(table, job, options);
  const note = `Read without DuckDB, because ${obstacle ?? "some rows are not plain numbers"}.`;
  return { ...outcome, notes: [...outcome.notes, note] };
}

/** The reason why DuckDB cannot be used, if it is known before reading. */
function findObstacle(
  paths: readonly string[],
  table: Table,
  plan: ReadPlan,
  options: RunOptions,
): string | undefined {
  const { delimiter, columns, dataLine, ignoredLines } = plan.schema;
  if (!options.mayStream) return "an output needs the points";
  if (!isPlainJob(table, plan, options)) return "this job needs more than sums";
  if (
    paths.length > 1 ||
    paths[0] === STANDARD_INPUT ||
    !statSync(paths[0]).isFile() ||
    delimiter === undefined
  )
    return "the input is not one text file";
  if (table.options.encoding) return "of the file's encoding";
  const hasDecimalCommas = table.options.decimal === "," || columns.some(({ decimal }) => decimal === ",");
  if (hasDecimalCommas || !",\t|".includes(delimiter)) return "of the file's delimiter or decimal separator";
  return ignoredLines.some((line) => line > dataLine) ? "text follows the table" : undefined;
}

async function fitInDuckDb(path: string, table: Table, plan: ReadPlan): Promise<OutcomeStream | undefined> {
  const { schema, chosen, selection } = plan;
  const numeric = selection.numeric.map(({ index }) => index);
  const labels = new RowLabels(schema, numeric).columns;
  // Text is slower to load, so numbers are loaded as text only where their format must be checked.
  const checked = mayHaveNonstandardNumbers(path, schema.dataLine) ? numeric : [];
  const getType = (i: number): string => (numeric.includes(i) && !checked.includes(i) ? "DOUBLE" : "VARCHAR");
  const suspectTests = [
    ...labels.map(({ index }) => `regexp_matches(c${index}, ${quoteLiteral(TOTAL_LABEL.source)}, 'i')`),
    ...labels.flatMap(({ index, outliers }) =>
      outliers.size > 0 ? `coalesce(trim(c${index}), '') IN (${[...outliers].map(quoteLiteral)})` : [],
    ),
    numeric.includes(0) ? "false" : "contains(c0, '#')",
    ...checked.flatMap((i) => [`contains(c${i}, '_')`, `contains(c${i}, '+-')`]),
  ];
  const selectNumber = (i: number): string =>
    `CASE WHEN ${i === chosen.x ? suspectTests.join(" OR ") : "false"} THEN NULL ELSE TRY_CAST(c${i} AS DOUBLE) END`;
  const csv = `read_csv(${formatFileList([path])}, auto_detect = false, header = false, skip = ${schema.dataLine - 1},
    delim = ${quoteLiteral(schema.delimiter ?? ",")}, quote = '"', escape = '"', hive_partitioning = false,
    columns = {${schema.columns.map((_, i) => `c${i}: '${getType(i)}'`).join(", ")}})`;
  // The sums take several scans, and text is slow to scan.
  const load = `CREATE TEMP TABLE points AS SELECT ${selectPointColumns(plan, selectNumber, (i) => `c${i}`)} FROM ${csv}`;
  const mayHaveSummary = await runQuery(load)
    .then(mayEndInSummary)
    .catch(() => true);
  if (mayHaveSummary) return undefined;
  const outcome = await (canUseSums(plan) ? fitSums("points", table, plan) : fitLoadedPoints(table, plan));
  return outcome?.skipped.count === 0 ? outcome : undefined;
}

/** Undefined if a row is invalid: only the default reader knows its line. */
async function fitLoadedPoints(
  table: Table,
  { schema: textSchema, chosen, job }: ReadPlan,
): Promise<OutcomeStream | undefined> {
  const names = new Map([
    [chosen.x, "x"],
    [chosen.y, "y"],
    [chosen.weights, "w"],
    ...chosen.by.map((index, k) => [index, `g${k}`] as const),
  ]);
  const schema = { ...textSchema, isRecordSet: true, labelProfiles: new Map() };
  const sql = `SELECT ${schema.columns.map((_, i) => names.get(i) ?? "NULL")} FROM points`;
  const readBatches: Table["readBatches"] = () => queryBatches(sql, schema.columns, schema.dataLine);
  try {
    return await streamJob({ ...table, schema, blocks: [schema], readBatches }, job, { mayStream: true });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Only DuckDB reads 1_000 and +-1 as numbers. Most files have neither character below their header. */
function mayHaveNonstandardNumbers(path: string, dataLine: number): boolean {
  let line = 1;
  for (const chunk of readChunks(path)) {
    let start = 0;
    for (; line < dataLine && chunk.includes("\n", start); line++) start = chunk.indexOf("\n", start) + 1;
    if (chunk.includes("_", start) || chunk.includes("+", start)) return true;
  }
  return false;
}

/** Whether one of the last rows equals a statistic of the rows above it in both x and y. */
async function mayEndInSummary(): Promise<boolean> {
  const firstTailRow = `(SELECT max(rowid) - ${TAIL_ROW_COUNT - 1} FROM points)`;
  const tail = await runQuery(`SELECT x, y FROM points WHERE rowid >= ${firstTailRow} ORDER BY rowid`);
  const matchesByAxis: boolean[][] = [];
  for (const axis of ["x", "y"]) {
    const [row] =
      await runQuery(`SELECT count(${axis})::DOUBLE AS count, avg(${axis}) AS mean, min(${axis}) AS min,
      max(${axis}) AS max, var_pop(${axis}) * count(${axis}) AS "sumOfSquares" FROM points WHERE rowid < ${firstTailRow}`);
    const statistics = new ColumnStatistics().merge(Object.assign(new ColumnStatistics(), row));
    const matches = tail.map((point) => {
      const value = Number(point[axis]);
      const isMatch = statistics.findMatches(value, computeResolution(String(value)), true).length > 0;
      statistics.addValues([value]);
      return isMatch;
    });
    matchesByAxis.push(matches);
  }
  return tail.some((_, i) => matchesByAxis.every((matches) => matches[i]));
}
