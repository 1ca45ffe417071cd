// One pass over a table for a job.
import { formatCount } from "../format/text.ts";
import { InputError } from "../table/error.ts";
import { RowReader } from "../table/rows/row-reader.ts";
import type { Table } from "../table/table.ts";
import { FormatConflict } from "../table/values/column-parser.ts";
import type { AxisName } from "./columns.ts";
import { describeJob } from "./describe.ts";
import type { TableDescription } from "./description.ts";
import type { Job } from "./job.ts";
import { createReadPlan, type ReadPlan } from "./plan.ts";
import { convertPoints, type JobPoints, splitByGroup } from "./points.ts";
import { RowStore } from "./row-store.ts";

export interface PointGroup {
  /** `keys`, joined by commas. Both are absent without `by`. */
  readonly name?: string;
  readonly keys?: readonly string[];
  readonly points: JobPoints;
}

export interface Pass {
  /** Whether the description gets every row's cells and status. Not with `onPoints`. */
  readonly keepRows?: boolean;
  /** If the points exceed one batch, gets them all, by batch and group. It must not keep them. */
  readonly onPoints?: (points: JobPoints, group: number) => void;
  /** Called often with the number of lines read. */
  readonly onProgress?: (lineCount: number) => void;
}

export interface PassResult {
  readonly description: TableDescription;
  /** Their points are empty if `onPoints` got them. */
  readonly groups: PointGroup[];
}

/** Points that are held before streaming starts, and then passed on at a time: about 7 MB. */
export const BATCH_ROW_COUNT = 2 ** 18;
/** With groups a batch is larger, because each group adds a fixed cost to it. */
export const GROUPED_BATCH_ROW_COUNT = 2 ** 20;
/** With a method's working copies, a few gigabytes. */
const MAX_HELD_ROW_COUNT = 20_000_000;

/** Calls `read` again if a late row changes how earlier cells are read. */
export async function retryOnFormatConflict<Result>(
  table: Table,
  read: (table: Table) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(table);
  } catch (error) {
    if (!(error instanceof FormatConflict && table.canRepeat)) throw error;
    return retryOnFormatConflict({ ...table, options: { ...table.options, ...error.resolved } }, read);
  }
}

/** All the points of a job, without fitting them. */
export async function readJobPoints(
  table: Table,
  job: Job,
  { axes, ...pass }: Omit<Pass, "onPoints"> & { readonly axes?: readonly AxisName[] } = {},
): Promise<PassResult> {
  const plan = createReadPlan(table, job, axes);
  return retryOnFormatConflict(table, (resolved) => readPoints(resolved, plan, pass));
}

export async function readPoints(
  table: Table,
  plan: ReadPlan,
  { keepRows, onPoints, onProgress }: Pass,
): Promise<PassResult> {
  const { schema, job, roles, selection } = plan;
  const reader = new RowReader(schema, table.options, {
    ...selection,
    maxSkippedLines: onPoints ? undefined : Infinity,
  });
  const { points: buffer, groups } = reader;
  const request = { options: table.options, selection, columnIndices: reader.listColumnIndices() };
  const store = keepRows ? new RowStore(schema) : undefined;
  const splitPoints = (count: number): Iterable<JobPoints> => {
    const points = convertPoints(buffer, count, roles, job);
    return selection.groupIndices.length === 0
      ? [points]
      : splitByGroup(points, buffer.groups, groups.keys.length);
  };
  const batchRowCount = selection.groupIndices.length > 0 ? GROUPED_BATCH_ROW_COUNT : BATCH_ROW_COUNT;
  let isStreaming = false;
  const streamPoints = (count: number): void => {
    isStreaming = true;
    let group = 0;
    for (const points of splitPoints(count)) onPoints?.(points, group++);
    buffer.dropFirst(count);
  };
  try {
    for await (const batch of table.readBatches(schema, keepRows ? undefined : request)) {
      reader.read(batch);
      store?.addBatch(batch);
      while (onPoints && buffer.size > batchRowCount) streamPoints(batchRowCount);
      if (buffer.size > MAX_HELD_ROW_COUNT) throw createRowLimitError();
      onProgress?.(batch.endLine);
    }
    reader.finish();
  } catch (error) {
    if (error instanceof InputError && error.line !== undefined && table.locateLine)
      error.message += ` Line ${error.line} is ${table.locateLine(error.line)}.`;
    throw error;
  }
  const description = describeJob(table, plan, reader.log, reader.parser.columns[0].parser);
  // Before `splitPoints` reorders the lines.
  const rows = store?.listRows(buffer.lines.slice(0, buffer.size), description.skipped, selection.exclude);
  if (isStreaming) streamPoints(buffer.size);
  const noPoints = convertPoints(buffer, 0, roles, job);
  const pointSets = isStreaming
    ? Array<JobPoints>(Math.max(1, groups.keys.length)).fill(noPoints)
    : splitPoints(buffer.size);
  return {
    description: { ...description, rows },
    groups: Array.from(pointSets, (points, i) => ({ ...describeGroup(groups.keys[i]), points })),
  };
}

export function describeGroup(keys: readonly string[] | undefined): Omit<PointGroup, "points"> {
  return keys ? { name: keys.join(", "), keys } : {};
}

function createRowLimitError(): InputError {
  return new InputError(
    `This job must hold every point, and there are more than ${formatCount(MAX_HELD_ROW_COUNT)}. Use a sample, or a least-squares method with no plot or residuals.`,
  );
}
