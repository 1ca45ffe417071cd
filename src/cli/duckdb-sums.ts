// A job's moments, summed by DuckDB. It answers only where the row rules would have nothing to decide.
import { createAnalysisInput } from "../inference/input.ts";
import { describeJob } from "../job/describe.ts";
import { fitGroups, type GroupInput } from "../job/fit-groups.ts";
import type { OutcomeStream } from "../job/outcome.ts";
import type { ReadPlan } from "../job/plan.ts";
import { describeGroup } from "../job/read.ts";
import { canStream, needsSecondPass, type RunOptions } from "../job/run.ts";
import { Moments } from "../moments/moments.ts";
import { DIALECTS } from "../sql/dialects.ts";
import { queryGroupMoments } from "../sql/group-moments.ts";
import { MAX_GROUP_COUNT } from "../table/rows/group-index.ts";
import { RowLog } from "../table/rows/row-log.ts";
import { isSentinel } from "../table/rows/sentinels.ts";
import type { Table } from "../table/table.ts";
import { runQuery } from "./duckdb.ts";

/** Whether the job needs only the numbers of x, y and the weights, from every row. */
export function isPlainJob(
  { options }: Table,
  { job }: ReadPlan,
  { mayStream, keepRows }: RunOptions,
): boolean {
  const selectsRows = job.exclude || options.rows || options.na;
  return Boolean(mayStream) && !keepRows && !job.log && !job.xTime && !selectsRows && canStream(job);
}

/** Sums give only the classical intervals. */
export function canUseSums({ job }: ReadPlan): boolean {
  return job.intervals === "classical" && !needsSecondPass(job);
}

/** The columns x, y, w, g0, g1, ... that `fitSums` reads, from the SQL for a column's number and for its text. */
export function selectPointColumns(
  { chosen: { x, y, weights, by } }: ReadPlan,
  selectNumber: (index: number) => string,
  selectText: (index: number) => string,
): string {
  const columns = [`${selectNumber(x)} AS x`, `${selectNumber(y)} AS y`];
  if (weights !== undefined) columns.push(`${selectNumber(weights)} AS w`);
  return [...columns, ...by.map((index, k) => `nfc_normalize(trim(${selectText(index)})) AS g${k}`)].join(
    ", ",
  );
}

/** Undefined if some row needs the row rules. */
export async function fitSums(
  points: string,
  table: Table,
  plan: ReadPlan,
): Promise<OutcomeStream | undefined> {
  const { chosen } = plan;
  const keyColumns = chosen.by.map((_, k) => `g${k}`);
  const [extremes] = await runQuery(`SELECT min(x), max(x), min(y), max(y) FROM ${points}`);
  if (Object.values(extremes).some((value) => isSentinel(Number(value)))) return undefined;
  const groupKeys = keyColumns.length > 0 ? await queryGroupKeys(points, keyColumns) : [undefined];
  const isPlainKey = (key: string): boolean => key !== "" && key === key.trim();
  if (groupKeys.length > MAX_GROUP_COUNT || !groupKeys.every((keys = []) => keys.every(isPlainKey)))
    return undefined;
  const weights = chosen.weights === undefined ? undefined : "t.w";
  const source = {
    table: points,
    x: "t.x",
    y: "t.y",
    weights,
    by: keyColumns.map((column) => `t.${column}`),
  };
  const sums = await queryGroupMoments(runQuery, source, DIALECTS.duckdb).catch(() => undefined);
  if (!sums) return undefined;
  const momentsByKey = new Map(sums.map(({ keys, moments }) => [JSON.stringify(keys), moments]));
  const log = new RowLog();
  const skippedCount = sums.reduce((count, { skipped }) => count + skipped, 0);
  if (skippedCount > 0) log.skippedByKind.set("missing", { count: skippedCount, lines: [] });
  const inputs = groupKeys.map((keys): GroupInput => {
    const moments = momentsByKey.get(JSON.stringify(keys ?? [])) ?? new Moments();
    return {
      ...describeGroup(keys),
      createInput: (options, settings) => createAnalysisInput(moments, options, settings),
    };
  });
  return fitGroups(describeJob(table, plan, log), inputs);
}

/** In the order of their first points, as the default reader lists them. */
async function queryGroupKeys(points: string, keyColumns: readonly string[]): Promise<string[][]> {
  const numbered = `SELECT ${keyColumns}, row_number() OVER () AS i FROM ${points} WHERE x IS NOT NULL AND y IS NOT NULL`;
  const rows = await runQuery(
    `SELECT ${keyColumns} FROM (${numbered}) GROUP BY ${keyColumns} ORDER BY min(i) LIMIT ${MAX_GROUP_COUNT + 1}`,
  );
  return rows.map((row) => keyColumns.map((column) => String(row[column] ?? "")));
}
