// Converts rows as read to points as fitted: errors at 1σ, times in their unit, logarithms, one set for each group.
import { scatterValues } from "../core/gather.ts";
import type { PointBuffer } from "../table/rows/point-buffer.ts";
import { getDefaultUnit, type TimeScale, UNIT_SECONDS } from "../table/time.ts";
import type { AxisName, Role } from "./columns.ts";
import type { Job, PerPoint } from "./job.ts";

export interface JobPoints extends PerPoint {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z?: Float64Array;
  /** Each point's line in the table. */
  readonly lines: Float64Array;
}

/** `xTime` is present once x is known to be a column of dates or times. */
export type ResolvedJob = Job & {
  readonly xTime?: TimeScale;
  /** If x holds clock times: the first, in seconds since midnight. */
  readonly firstClockTime?: number;
};

const AXIS_BY_ROLE: Partial<Record<Role, AxisName>> = {
  x: "x",
  y: "y",
  z: "z",
  xReplicate: "x",
  yReplicate: "y",
};

/** The axis of a role that holds coordinates. */
export function getAxis(role: Role): AxisName | undefined {
  return AXIS_BY_ROLE[role];
}

/** The first `count` rows. `roles` has the role of each column. The result may share the buffer's memory. */
export function convertPoints(
  buffer: PointBuffer,
  count: number,
  roles: readonly Role[],
  job: ResolvedJob,
): JobPoints {
  const [x, y] = buffer.values.map((values) => values.subarray(0, count));
  const columns: Partial<Record<Role, Float64Array>> = {};
  for (const [k, role] of roles.entries()) {
    const values = buffer.values[k].subarray(0, count);
    const axis = getAxis(role);
    const isConverted = axis && (job.log?.includes(axis) || getUnitScale(job, axis) !== 1);
    columns[role] = isConverted ? values.map((value) => convertCoordinate(job, axis, value)) : values;
  }
  if (typeof job.rho === "number") columns.rho = new Float64Array(count).fill(job.rho);
  for (const [axis, values] of [
    ["x", x],
    ["y", y],
  ] as const) {
    const errors = convertErrors(axis, values, columns[`s${axis}`], job);
    if (errors) columns[`s${axis}`] = errors;
  }
  return { x, y, ...columns, lines: buffer.lines.subarray(0, count) };
}

/** A coordinate in the table's units (days for a date, seconds for another time), in the units that are fitted. */
export function convertCoordinate(job: ResolvedJob, axis: AxisName, value: number): number {
  const scaled = value / getUnitScale(job, axis);
  return job.log?.includes(axis) ? Math.log10(scaled) : scaled;
}

/** The length of the fitted unit in the table's units. */
function getUnitScale({ xTime }: ResolvedJob, axis: AxisName): number {
  return axis === "x" && xTime ? UNIT_SECONDS[xTime.unit] / UNIT_SECONDS[getDefaultUnit(xTime.kind)] : 1;
}

/** The 1σ errors of the fitted coordinates, from a column of errors or from the job's one value. */
function convertErrors(
  axis: "x" | "y",
  values: Float64Array,
  column: Float64Array | undefined,
  job: ResolvedJob,
): Float64Array | undefined {
  const option = job[`s${axis}`];
  if (option === undefined) return undefined;
  const constant = typeof option === "object" ? option.percent : Number(option);
  const isPercent = typeof option === "object" || job.errorsAs?.endsWith("percent");
  const sigmaCount = job.errorsAs?.startsWith("2sigma") ? 2 : 1;
  const isLog = job.log?.includes(axis);
  const scale = getUnitScale(job, axis);
  return values.map((value, i) => {
    const stated = column ? column[i] : constant;
    const sigma = (isPercent ? (stated / 100) * Math.abs(value) : stated) / sigmaCount;
    return sigma / (isLog ? value * Math.LN10 : scale);
  });
}

/**
 * Each group's points, in their order in the table. Reorders `points`, of which the sets are views.
 * They are created one at a time, so that on a long stream they are garbage-collected in the young generation.
 */
export function* splitByGroup(
  points: JobPoints,
  groups: Int32Array,
  groupCount: number,
): Generator<JobPoints> {
  const { starts, destinations } = sortByGroup(groups.subarray(0, points.x.length), groupCount);
  const columns = Object.entries(points) as [keyof JobPoints, Float64Array][];
  const unsorted = new Float64Array(destinations.length);
  for (const [, values] of columns) {
    unsorted.set(values);
    scatterValues(unsorted, destinations, values);
  }
  for (let group = 0; group < groupCount; group++) {
    const set = { ...points };
    for (const [name, values] of columns) set[name] = values.subarray(starts[group], starts[group + 1]);
    yield set;
  }
}

/** A counting sort: the index at which each group starts, and to which each row moves. */
function sortByGroup(groups: Int32Array, groupCount: number): Record<"starts" | "destinations", Int32Array> {
  const starts = new Int32Array(groupCount + 1);
  const destinations = new Int32Array(groups.length);
  rankWithinGroups(groups, starts.subarray(1), destinations);
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];
  addGroupStarts(groups, starts, destinations);
  return { starts, destinations };
}

function rankWithinGroups(groups: Int32Array, counts: Int32Array, ranks: Int32Array): void {
  for (let i = 0, count = groups.length; i < count; i++) ranks[i] = counts[groups[i]]++;
}

function addGroupStarts(groups: Int32Array, starts: Int32Array, ranks: Int32Array): void {
  for (let i = 0, count = groups.length; i < count; i++) ranks[i] += starts[groups[i]];
}
