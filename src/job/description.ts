// The part of an outcome that says what was read.
import type { ExcludedRow, Skipped } from "../table/rows/row-log.ts";
import type { Schema } from "../table/schema/schema.ts";
import type { TimeScale } from "../table/time.ts";
import type { ChosenColumns } from "./columns.ts";
import type { ResolvedJob } from "./points.ts";

export interface Axis {
  /** The column's name. */
  readonly name: string;
  /** What was fitted, such as "log10(mass)" or "mass (kg)". */
  readonly label: string;
  /** Present if the column holds dates, clock times or durations. */
  readonly time?: TimeScale;
}

export interface TableRow {
  readonly line: number;
  readonly cells: readonly string[];
  readonly status: "fitted" | "skipped" | "excluded";
  readonly reason?: string;
}

export interface TableRows extends Iterable<TableRow> {
  /** Whether every cell is ASCII. */
  isAscii(): boolean;
}

export interface TableDescription {
  /** The job as it was resolved for this table. */
  readonly job: ResolvedJob;
  /** The block that was read. */
  readonly schema: Schema;
  readonly columnIndices: ChosenColumns;
  readonly x: Axis;
  readonly y: Axis;
  readonly z?: Axis;
  /** The names of the columns of groups. */
  readonly byColumns: readonly string[];
  /** The same, joined by commas. Absent without groups. */
  readonly by?: string;
  /** Every row of data, if the pass kept them. */
  readonly rows?: TableRows;
  readonly skipped: Skipped;
  /** In the units of the points. */
  readonly excluded: readonly ExcludedRow[];
  /** On how the table was read and the job run. Each report has its own notes too. */
  readonly notes: readonly string[];
}
