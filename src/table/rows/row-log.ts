// The rows that are not fitted, with the reason for each.
import { formatCount, formatList, formatRanges, quoteText } from "../../format/text.ts";
import { InputError, MAX_LISTED_LINES } from "../error.ts";

export type SkipKind = "missing" | "invalid" | "summary" | "hidden" | "commented";

/** `lines` may hold only the first `count` of them. */
export interface LineList {
  count: number;
  readonly lines: number[];
}

export interface Skipped extends LineList {
  /** One for each of `lines`. */
  readonly reasons: string[];
}

export interface ExcludedRow {
  readonly line: number;
  readonly x: number;
  readonly y: number;
}

/** Why a row is invalid. */
export interface RowDefect {
  /** Defects of one kind are reported together. */
  readonly kind: string;
  /** The first sentence of the error. */
  readonly message: string;
  /** The same, for a row that is skipped. */
  readonly reason: string;
  readonly remedy: string;
  readonly setting: string;
  readonly cell?: string;
}

interface DefectGroup extends LineList {
  readonly first: RowDefect;
  readonly cells: Set<string>;
}

const MAX_LISTED_CELL_COUNT = 5;
const MAX_LISTED_RANGE_COUNT = 20;
/** A source with this many invalid rows is refused without reading the rest. */
const MAX_INVALID_ROW_COUNT = 100_000;

export class RowLog {
  readonly skippedByKind = new Map<SkipKind, LineList>();
  /** The excluded rows that hold a point. */
  readonly excluded: ExcludedRow[] = [];
  readonly footerLines: number[] = [];
  private readonly skippedRows: { line: number; reason: string }[] = [];
  private readonly defects = new Map<string, DefectGroup>();
  private readonly maxSkippedLines: number;

  constructor(maxSkippedLines = MAX_LISTED_LINES) {
    this.maxSkippedLines = maxSkippedLines;
  }

  skip(line: number, kind: SkipKind, reason: string): void {
    const list = this.skippedByKind.get(kind) ?? { count: 0, lines: [] };
    this.skippedByKind.set(kind, list);
    addLine(list, line);
    if (this.skippedRows.length < this.maxSkippedLines) this.skippedRows.push({ line, reason });
  }

  exclude(row: ExcludedRow): void {
    if (this.excluded.length < this.maxSkippedLines) this.excluded.push(row);
  }

  getSkipped(): Skipped {
    const rows = this.skippedRows.toSorted((p, q) => p.line - q.line);
    const count = this.skippedByKind.values().reduce((sum, list) => sum + list.count, 0);
    return { count, lines: rows.map(({ line }) => line), reasons: rows.map(({ reason }) => reason) };
  }

  reject(line: number, defect: RowDefect): void {
    const group = this.defects.get(defect.kind) ?? { first: defect, count: 0, lines: [], cells: new Set() };
    this.defects.set(defect.kind, group);
    addLine(group, line);
    if (defect.cell !== undefined && group.cells.size <= MAX_LISTED_CELL_COUNT) group.cells.add(defect.cell);
    if (group.count === MAX_INVALID_ROW_COUNT) this.throwIfRejected();
  }

  /** One error for all the invalid rows. */
  throwIfRejected(): void {
    const groups = [...this.defects.values()];
    if (groups.length === 0) return;
    const settings = new Set(groups.flatMap(({ first }) => first.setting.split(" ")));
    const lines = groups.flatMap((group) => group.lines).sort((p, q) => p - q);
    throw new InputError(
      groups.map(describeDefects).join(" "),
      [...settings].join(" "),
      lines.slice(0, MAX_LISTED_LINES),
    );
  }
}

export function addLine(list: LineList, line: number): void {
  if (list.count++ < MAX_LISTED_LINES) list.lines.push(line);
}

/** "line 4" or "lines 4, 7-9". */
export function describeLines(lines: readonly number[], count = lines.length): string {
  const ranges = formatRanges(lines).split(", ");
  const isTruncated = count > lines.length || ranges.length > MAX_LISTED_RANGE_COUNT;
  return `${count === 1 ? "line" : "lines"} ${ranges.slice(0, MAX_LISTED_RANGE_COUNT).join(", ")}${isTruncated ? " and more" : ""}`;
}

function describeDefects({ first, count, lines, cells }: DefectGroup): string {
  if (count === 1) return `${first.message} ${first.remedy}`;
  const listed = [...cells].slice(0, MAX_LISTED_CELL_COUNT).map(quoteText);
  const values =
    cells.size > 1 ? ` (${formatList(listed)}${cells.size > listed.length ? " and others" : ""})` : "";
  const total = `${count === MAX_INVALID_ROW_COUNT ? "At least " : ""}${formatCount(count)}`;
  return `${first.message} ${total} rows have this error${values}: ${describeLines(lines, count)}. ${first.remedy}`;
}
