// The rows of the table that no line was fitted to, with the reason for each.

import { formatCount, formatCountOf } from "../../format/text.ts";
import { getAxisFormat } from "../../job/axis-values.ts";
import type { TableRow } from "../../job/description.ts";
import { type GroupOutcome, isFailure, type Outcome } from "../../job/outcome.ts";
import { MAX_ROW_COUNT, type ReportTable } from "./table.tsx";
import type { Grid } from "./table-layout.ts";

interface OmittedRows {
  /** Such as "120 rows used, 2 excluded, 3 skipped". */
  readonly summary: string;
  readonly tables: readonly ReportTable[];
}

export function describeOmittedRows(outcome: Outcome): OmittedRows {
  const { groups, skipped } = outcome;
  const { excluded, excludedCount, skippedRows } = collectRows(outcome);
  const pointCount = groups.reduce((sum, group) => sum + countGroupPoints(group), 0);
  const inGroups = outcome.by === undefined ? "" : ` in ${formatCountOf(groups.length, "group")}`;
  const counts = [
    `${formatCountOf(pointCount, "row")} used${inGroups}`,
    `${formatCount(excludedCount)} excluded`,
    `${formatCount(skipped.count)} skipped`,
  ];
  const tables = [
    { title: "Excluded rows", rowCount: excludedCount, ...tabulateRows(outcome, excluded) },
    { title: "Skipped rows", rowCount: skipped.count, ...tabulateRows(outcome, skippedRows) },
    createOutlierTable(outcome),
  ];
  return { summary: counts.join(", "), tables: tables.filter(({ rows }) => rows.length > 0) };
}

function countGroupPoints({ points, fits }: GroupOutcome): number {
  return points?.x.length ?? Math.max(0, ...fits.map((fit) => (isFailure(fit) ? 0 : fit.n)));
}

/** The first rows of each status. They have cells if the outcome kept its rows. */
function collectRows({ job, rows, excluded: excludedPoints, skipped }: Outcome): {
  excluded: TableRow[];
  excludedCount: number;
  skippedRows: TableRow[];
} {
  const skippedByLine = new Map<number, TableRow>();
  for (const [i, line] of skipped.lines.slice(0, MAX_ROW_COUNT).entries()) {
    skippedByLine.set(line, { line, cells: [], status: "skipped", reason: skipped.reasons[i] });
  }
  // `outcome.excluded` lacks the excluded rows that hold no point, so the rows are the better source.
  const excludedRows = excludedPoints.map(({ line }): TableRow => ({ line, cells: [], status: "excluded" }));
  const excluded: TableRow[] = [];
  let excludedCount = 0;
  for (const row of rows && (job.exclude || skipped.count > 0) ? rows : excludedRows) {
    if (row.status === "excluded" && ++excludedCount <= MAX_ROW_COUNT) excluded.push(row);
    if (row.status === "skipped" && skippedByLine.has(row.line)) skippedByLine.set(row.line, row);
  }
  return { excluded, excludedCount, skippedRows: [...skippedByLine.values()] };
}

/** Only the columns that the job read are listed, because the others may be confidential. */
function tabulateRows({ schema, columnIndices }: Outcome, rows: readonly TableRow[]): Grid {
  const columns = [...new Set(Object.values(columnIndices).flat())].sort((a, b) => a - b);
  const head = ["line", ...columns.map((column) => schema.columns[column].name), "reason"];
  const listCells = ({ line, cells, reason = "" }: TableRow): string[] => [
    String(line),
    ...columns.map((column) => cells[column] ?? ""),
    reason,
  ];
  return { head, rows: rows.map(listCells), labels: head.length };
}

function createOutlierTable(outcome: Outcome): ReportTable {
  const rows: string[][] = [];
  let rowCount = 0;
  const [xFormat, yFormat] = [getAxisFormat(outcome, "x"), getAxisFormat(outcome, "y")];
  for (const { points, fits } of outcome.groups) {
    const reports = fits.flatMap((fit) => (isFailure(fit) || !fit.inliers ? [] : fit));
    if (!points || reports.length === 0) continue;
    for (let i = 0; i < points.x.length; i++) {
      if (points.weights?.[i] === 0 || reports.every(({ inliers }) => inliers?.[i])) continue;
      if (++rowCount > MAX_ROW_COUNT) continue;
      const methods = reports.filter(({ inliers }) => !inliers?.[i]).map(({ method }) => method);
      rows.push([
        String(points.lines[i]),
        methods.join(", "),
        xFormat.formatExact(points.x[i]),
        yFormat.formatExact(points.y[i]),
      ]);
    }
  }
  return {
    title: "Outliers",
    head: ["line", "omitted by", outcome.x.name, outcome.y.name],
    rows,
    labels: 2,
    rowCount,
  };
}
