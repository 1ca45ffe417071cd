// Resolves a job against a table: the block, the columns, and what to read from them.
import type { NumberRange } from "../core/options/descriptor.ts";
import { toLineRange } from "../table/line-range.ts";
import type { NumericSelection } from "../table/rows/row-parser.ts";
import type { Selection } from "../table/rows/row-reader.ts";
import type { Schema } from "../table/schema/schema.ts";
import { selectBlock } from "../table/schema/select-block.ts";
import type { Table } from "../table/table.ts";
import { getDefaultUnit, isTimeKind } from "../table/time.ts";
import { parseTimeCell } from "../table/values/time-parser.ts";
import {
  type AxisName,
  type ChosenColumns,
  chooseColumns,
  hasRequestedColumns,
  PLANAR_AXES,
  type Role,
} from "./columns.ts";
import { type Job, PER_POINT } from "./job.ts";
import { getJobOption } from "./options.ts";
import { getAxis, type ResolvedJob } from "./points.ts";

/** Plain data, so it can be sent to a worker. */
export interface ReadPlan {
  readonly schema: Schema;
  readonly job: ResolvedJob;
  readonly chosen: ChosenColumns;
  /** The role of each of `selection.numeric`. */
  readonly roles: readonly Role[];
  readonly selection: Selection;
}

export function createReadPlan(table: Table, job: Job, axes: readonly AxisName[] = PLANAR_AXES): ReadPlan {
  const candidates = table.blocks.filter((block) => hasRequestedColumns(block, job, axes));
  // With no candidate, `chooseColumns` reports the missing column.
  const schema = candidates.length > 0 ? selectBlock(candidates) : table.schema;
  const chosen = chooseColumns(schema, job, axes);
  const roles = [...axes, ...PER_POINT].filter((role) => chosen[role] !== undefined);
  const numeric = roles.map(
    (role): NumericSelection => ({
      index: chosen[role] as number,
      range: getValueRange(role, job),
      // Isotope laboratories leave the correlation of uncorrelated errors empty.
      defaultValue: role === "rho" ? 0 : undefined,
    }),
  );
  const exclude = (job.exclude ?? []).map(toLineRange);
  const selection = {
    numeric,
    axisCount: axes.length,
    groupIndices: chosen.by,
    exclude,
    skipInvalid: job.skipInvalid,
  };
  return { schema, job: resolveJob(job, schema, chosen), chosen, roles, selection };
}

function resolveJob(job: Job, { columns, sampleRows }: Schema, { x, weights }: ChosenColumns): ResolvedJob {
  const { kind } = columns[x];
  const firstClockTime =
    kind === "clock"
      ? sampleRows.map(({ sourceCells }) => parseTimeCell(sourceCells[x] ?? "")).find(Number.isFinite)
      : undefined;
  const resolved = isTimeKind(kind)
    ? { ...job, firstClockTime, xTime: { kind, unit: job.per ?? getDefaultUnit(kind) } }
    : job;
  // A column named like a keyword is given by its position, so that nothing reads the name as the keyword.
  const isShadowed = weights !== undefined && getJobOption("weights").choices?.includes(String(job.weights));
  return isShadowed ? Object.assign({}, resolved, { weights: `#${weights + 1}` }) : resolved;
}

function getValueRange(role: Role, job: Job): NumericSelection["range"] {
  const axis = getAxis(role);
  if (axis)
    return job.log?.includes(axis)
      ? { min: Number.MIN_VALUE, max: Infinity, predicate: "has no logarithm" }
      : undefined;
  const { min = -Infinity, max = Infinity }: NumberRange =
    getJobOption(role as Exclude<Role, AxisName>).range ?? {};
  return { min, max, predicate: min === 0 ? "is negative" : `is not between ${min} and ${max}` };
}
