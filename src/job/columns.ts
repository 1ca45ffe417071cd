// Which columns of a block a job reads.
import { formatList, quoteText } from "../format/text.ts";
import { InputError } from "../table/error.ts";
import { REPLACEMENT_CHARACTER } from "../table/rows/group-index.ts";
import type { Column, Schema } from "../table/schema/schema.ts";
import { isTimeKind } from "../table/time.ts";
import { type Job, PER_POINT, type PerPointName } from "./job.ts";
import { getJobOption } from "./options.ts";
import { UsageError } from "./usage-error.ts";

export type AxisName = "x" | "y" | "z";
export type Role = AxisName | PerPointName;

/** Indices into the block's columns. */
export type ChosenColumns = Partial<Record<Role, number>> & {
  readonly x: number;
  readonly y: number;
  readonly by: readonly number[];
};

type ColumnJob = Job & { readonly z?: string };

export const PLANAR_AXES: readonly AxisName[] = ["x", "y"];

const TIME_NAME = /^(?:t|time|date|zeit|temps|tiempo|tempo|tijd)(?![a-z])/i;
const TIME_NOUNS = { date: "dates", clock: "clock times", duration: "durations" };

/** An axis that the job leaves open is chosen only by its name, or if no other choice is possible. */
export function chooseColumns(schema: Schema, job: ColumnJob, axes = PLANAR_AXES): ChosenColumns {
  const chosen = findRequestedColumns(schema, job, axes);
  const by = (job.by ?? []).map((name) => findColumn(schema, name, "by"));
  const listFree = (): number[] =>
    [...schema.columns.keys()].filter((i) => ![...Object.values(chosen), ...by].includes(i));
  const findByName = (axis: AxisName): number | undefined => {
    const matches = matchColumns(schema, axis).filter((i) => listFree().includes(i));
    return matches.length === 1 ? matches[0] : undefined;
  };
  const namedX = findByName("x");
  const hasTime = listFree().some((i) => isTimeColumn(schema.columns[i]));
  // Without a y, a column named x may be a position that depends on time.
  const isXAxis = matchColumns(schema, "y").length > 0 || (chosen.y !== undefined && !hasTime);
  for (const axis of axes) if (axis !== "x" || isXAxis) chosen[axis] ??= findByName(axis);

  const open = axes.filter((axis) => chosen[axis] === undefined);
  if (open.length > 0) {
    const candidates = listCandidates(schema, listFree(), open);
    if (candidates.length < open.length)
      throw new InputError(
        `A ${axes.length > 2 ? "plane needs three" : "line needs two"} columns of numbers. ${describeColumns(schema)}`,
      );
    const isXMisplaced =
      open[0] === "x" && candidates.includes(namedX ?? -1, 1) && !isTimeColumn(schema.columns[candidates[0]]);
    if (candidates.length > open.length || isXMisplaced)
      throw new UsageError(
        `Choose the column for ${open.join(" and ")}. ${describeColumns(schema)}`,
        open.join(" "),
      );
    for (const [k, axis] of open.entries()) chosen[axis] = candidates[k];
  }
  validateKinds(schema, job, chosen);
  return { ...chosen, by } as ChosenColumns;
}

/** Whether the block has every column that the job names. */
export function hasRequestedColumns(schema: Schema, job: ColumnJob, axes = PLANAR_AXES): boolean {
  const names = [...listRequests(schema, job, axes).map(([, name]) => name), ...(job.by ?? [])];
  return names.every((name) => matchColumns(schema, name).length > 0 || schema.columns[parsePosition(name)]);
}

function listRequests(
  schema: Schema,
  job: ColumnJob,
  axes: readonly AxisName[],
): [role: Role, name: string][] {
  const isKeyword = (role: PerPointName, name: string): boolean =>
    Boolean(getJobOption(role).choices?.includes(name)) && matchColumns(schema, name).length === 0;
  const perPoint = PER_POINT.filter((role) => !isKeyword(role, String(job[role])));
  return [...axes, ...perPoint].flatMap((role): [Role, string][] => {
    const name = job[role];
    return typeof name === "string" ? [[role, name]] : [];
  });
}

function findRequestedColumns(
  schema: Schema,
  job: ColumnJob,
  axes: readonly AxisName[],
): Partial<Record<Role, number>> {
  return Object.fromEntries(
    listRequests(schema, job, axes).map(([role, name]) => [role, findColumn(schema, name, role)]),
  );
}

/** The numeric columns, after a column of times if x needs one. */
function listCandidates(
  { columns, headerLine }: Schema,
  free: readonly number[],
  open: readonly AxisName[],
): number[] {
  // A column with no name, among others that have one, holds row numbers or notes.
  const named = free.filter(
    (i) => (columns[i].isNamed || headerLine === undefined) && columns[i].kind === "number",
  );
  if (open[0] !== "x" || named.length >= open.length) return named;
  const dates = free.filter((i) => columns[i].kind === "date");
  const times = dates.length > 0 ? dates : free.filter((i) => isTimeKind(columns[i].kind));
  return [...times, ...named];
}

function isTimeColumn({ name, aliases = [], kind }: Column): boolean {
  return isTimeKind(kind) || [name, ...aliases].some((text) => TIME_NAME.test(text));
}

function validateKinds({ columns }: Schema, job: Job, chosen: Partial<Record<Role, number>>): void {
  for (const [role, index] of Object.entries(chosen)) {
    const { name, kind } = columns[index];
    if (role === "x" && job.per && !isTimeKind(kind))
      throw new UsageError(`This option needs dates or times as x, but ${quoteText(name)} has none.`, "per");
    if (!isTimeKind(kind)) continue;
    if (role !== "x")
      throw new UsageError(`${quoteText(name)} holds ${TIME_NOUNS[kind]}, which can only be x.`, role);
    if (job.log?.includes("x") && kind === "date") throw new UsageError("Dates have no logarithm.", "log");
  }
}

function parsePosition(name: string): number {
  return Number(name.replace(/^#/, "")) - 1;
}

function findColumn(schema: Schema, name: string, setting: string): number {
  const position = parsePosition(name);
  if (name.startsWith("#") && schema.columns[position]) return position;
  const matches = matchColumns(schema, name);
  if (matches.length === 1) return matches[0];
  if (matches.length > 1) {
    const positions = matches.map((i) => `#${i + 1}`).join(" or ");
    throw new UsageError(
      `More than one column is called ${quoteText(name)}. Give its position: ${positions}.`,
      setting,
    );
  }
  if (schema.columns[position]) return position;
  const message = `There is no column ${quoteText(name)}. ${describeColumns(schema)}`;
  if (!schema.columns.some((column) => column.name.includes(REPLACEMENT_CHARACTER)))
    throw new UsageError(message, setting);
  throw new UsageError(
    `${message} Some names could not be decoded: give the file's encoding, such as windows-1252.`,
    "encoding",
  );
}

/** The columns with exactly this name; or else in another case, with a unit after it, or in another header row. */
function matchColumns({ columns }: Schema, requested: string): number[] {
  const normalizeName = (text: string): string => text.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  const isEquivalent = (name: string): boolean => normalizeName(name) === normalizeName(requested);
  const tests: ((column: Column) => boolean)[] = [
    ({ name }) => name === requested,
    ({ name }) => isEquivalent(name),
    ({ name }) => isEquivalent(name.replace(/[([].*[)\]]$/, "")),
    ({ name, unit, aliases = [] }) => [`${name} (${unit})`, ...aliases].some(isEquivalent),
  ];
  const matches = tests.map((test) => [...columns.keys()].filter((i) => test(columns[i])));
  return matches.find((indices) => indices.length > 0) ?? [];
}

function describeColumns({ columns, sampleRows }: Schema): string {
  const descriptions = columns.map(({ name, kind }, i) => {
    const example =
      kind === "text" && sampleRows.find(({ kinds, cells }) => cells[i] && kinds[i] !== "empty")?.cells[i];
    return `${quoteText(name)} (${example ? `text, such as ${quoteText(example)}` : kind})`;
  });
  return `The columns are ${formatList(descriptions)}.`;
}
