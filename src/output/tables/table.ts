// A table of formatted results, and how one is defined.
import type { Report } from "../../inference/report.ts";
import type { TableDescription } from "../../job/description.ts";
import { type GroupOutcome, isFailure } from "../../job/outcome.ts";

export interface TextTable {
  readonly id: string;
  readonly title: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The number of leading columns that hold names rather than numbers. */
  readonly labels: number;
}

/** Cells by column name. Every row of a table has the same keys, and a column that is always undefined is omitted. */
export type Row = Readonly<Record<string, string | undefined>>;

export interface TableDefinition {
  readonly id: string;
  readonly title: string;
  /** The keys of the leading columns that hold names. */
  readonly labelKeys: readonly string[];
  /** The heading of each key that is not its own heading. Constant keys make rows several times cheaper. */
  readonly headings?: Readonly<Record<string, string>>;
  createRows(group: GroupOutcome): Row[];
}

/** Returns undefined if the job does not ask the table's question. */
export type TableFactory = (description: TableDescription) => TableDefinition | undefined;

/** The rows of each method that has a line, after the method's name. */
export function mapReports({ fits }: GroupOutcome, createRows: (report: Report) => Row | Row[]): Row[] {
  const rows: Row[] = [];
  for (const fit of fits) {
    if (isFailure(fit)) continue;
    const created = createRows(fit);
    for (const row of Array.isArray(created) ? created : [created]) rows.push({ method: fit.method, ...row });
  }
  return rows;
}

/** Stores rows as arrays, which are several times smaller than objects. */
export class TableBuilder {
  private readonly heading: Omit<TableDefinition, "createRows">;
  private readonly groupColumns: readonly string[];
  private readonly rows: (string | undefined)[][] = [];
  private keys: readonly string[] = [];

  constructor(heading: Omit<TableDefinition, "createRows">, groupColumns: readonly string[] = []) {
    this.heading = heading;
    this.groupColumns = groupColumns;
  }

  addRows(rows: readonly Row[], groupKeys: readonly string[] = []): this {
    if (this.rows.length === 0) this.keys = Object.keys(rows[0] ?? {});
    for (const row of rows) this.rows.push((groupKeys as (string | undefined)[]).concat(Object.values(row)));
    return this;
  }

  build(): TextTable {
    const { id, title, labelKeys, headings = {} } = this.heading;
    const head = [...this.groupColumns, ...this.keys.map((key) => headings[key] ?? key)];
    const columns = [...head.keys()].filter((i) => this.rows.some((row) => row[i] !== undefined));
    return {
      id,
      title,
      head: columns.map((i) => head[i]),
      rows: this.rows.map((row) => columns.map((i) => row[i] ?? "")),
      labels: columns.filter((i) => i < this.groupColumns.length || labelKeys.includes(head[i])).length,
    };
  }
}

export function formatOptional<Value>(
  value: Value | undefined,
  format: (value: Value) => string,
): string | undefined {
  return value === undefined ? undefined : format(value);
}
