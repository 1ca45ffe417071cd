// The rules for rows, the same for every source. Plain rows take a fast path; all others go through `readRow`.
import { quoteText } from "../../format/text.ts";
import { type ColumnBatch, getRow, type Row } from "../batch.ts";
import { formatCell, isBlank } from "../cell.ts";
import { InputError, MAX_LISTED_LINES } from "../error.ts";
import { formatLineRange, type LineRange } from "../line-range.ts";
import { createSampleRow } from "../schema/sample.ts";
import type { Schema } from "../schema/schema.ts";
import { isDataRow, matchesShape } from "../schema/shape.ts";
import { type FormatOptions, validateFormats } from "../values/column-parser.ts";
import { GroupIndex, type GroupLookup } from "./group-index.ts";
import { PlainRowParser } from "./plain-rows.ts";
import { PointBuffer } from "./point-buffer.ts";
import { RowLabels } from "./row-labels.ts";
import { type RowDefect, RowLog } from "./row-log.ts";
import { type NumericSelection, type ParsedRow, RowParser } from "./row-parser.ts";
import { SentinelDetector } from "./sentinels.ts";
import { ColumnStatistics } from "./statistics.ts";
import { SummaryDetector, TAIL_ROW_COUNT, type Verdict } from "./summary-rows.ts";
import { type RowRange, TailBuffer } from "./tail-buffer.ts";

/** What to read from a block, as plain data. */
export interface Selection {
  /** x, y, and any others. */
  readonly numeric: readonly NumericSelection[];
  /** How many of `numeric` are coordinates. */
  readonly axisCount: number;
  readonly groupIndices: readonly number[];
  readonly exclude: readonly LineRange[];
  readonly skipInvalid?: boolean;
  /** How many skipped rows are listed, and how many excluded ones. */
  readonly maxSkippedLines?: number;
}

export class RowReader {
  /** The caller may drop points between batches. */
  readonly points: PointBuffer;
  readonly groups: GroupIndex;
  readonly log: RowLog;
  readonly parser: RowParser;

  private readonly schema: Schema;
  private readonly options: FormatOptions;
  private readonly selection: Selection;
  /** For excluded rows and comments, which must not affect how the other rows are read. */
  private readonly isolatedParser: RowParser;
  private readonly labels: RowLabels;
  private summaries: SummaryDetector;
  private readonly sentinels: SentinelDetector[];
  /** The ranges that have not ended yet, the next one last. */
  private readonly pendingExclusions: LineRange[];
  private readonly tail: TailBuffer;
  /** Rows of another shape: a footer if the table ends with them, and otherwise invalid. */
  private strayRows: ParsedRow[] = [];
  private hiddenLines?: ReadonlySet<number>;
  /** How many of `points` the detectors have seen. */
  private scannedCount = 0;
  private previousLine = 0;
  private endLine = 0;

  constructor(schema: Schema, options: FormatOptions, selection: Selection) {
    const { numeric, axisCount, groupIndices, exclude } = selection;
    this.schema = schema;
    this.options = options;
    this.selection = selection;
    this.points = new PointBuffer(numeric.length);
    this.groups = new GroupIndex(groupIndices.map((index) => schema.columns[index].name));
    this.log = new RowLog(selection.maxSkippedLines);
    this.parser = new RowParser(schema, options, numeric);
    this.isolatedParser = new RowParser(schema, options, numeric);
    this.labels = new RowLabels(
      schema,
      numeric.map(({ index }) => index),
    );
    this.tail = new TailBuffer(schema.isRecordSet ? 0 : TAIL_ROW_COUNT);
    this.summaries = this.createSummaryDetector();
    this.sentinels = Array.from({ length: axisCount }, () => new SentinelDetector());
    this.pendingExclusions = exclude.toSorted((p, q) => q[0] - p[0]);
  }

  /** The columns whose cells are needed. */
  listColumnIndices(): number[] {
    const numeric = this.parser.columns.flatMap(({ index, column }) => [
      index,
      column.timeOfDayIndex ?? index,
    ]);
    return [...numeric, ...this.labels.columns.map(({ index }) => index), ...this.selection.groupIndices];
  }

  read(batch: ColumnBatch): void {
    this.scannedCount = this.points.size;
    if (batch.startsFile) this.endTable();
    if (batch.startsFile || batch.hiddenLines) this.hiddenLines = batch.hiddenLines;
    this.endLine = batch.endLine;
    const rows = new PlainRowParser(batch, this.parser, this.labels);
    for (const range of this.tail.append(rows)) this.readBody(range);
    this.scanPoints();
  }

  /** Makes the checks that need every row. */
  finish(): void {
    this.scannedCount = this.points.size;
    this.endTable();
    const isOutside = ([first, last]: LineRange): boolean =>
      first > this.endLine || last <= (this.schema.headerLine ?? 0);
    const outside = this.selection.exclude.find(isOutside);
    if (outside) throw new InputError(`Line ${formatLineRange(outside)} is not a row of data.`, "exclude");
    this.log.throwIfRejected();
    validateFormats(this.parser.columns, this.schema, this.options);
    if (this.options.na?.includes("none")) return;
    for (const [k, detector] of this.sentinels.entries()) {
      const { kind, name } = this.parser.columns[k].column;
      if (kind === "number") detector.validate(name, this.sentinels[k === 0 ? 1 : 0]);
    }
  }

  private readBody({ rows, start, end }: RowRange): void {
    const { batch } = rows;
    const { groupIndices } = this.selection;
    const findGroup = groupIndices.length > 0 ? this.groups.createLookup(batch, groupIndices) : undefined;
    for (let index = start, limit = start; index < end; index++) {
      if (limit <= index) limit = this.findOmittedRow(batch.lines, index, end);
      const isUndecided = this.summaries.hasCandidates || this.strayRows.length > 0;
      const plainEnd = isUndecided ? index : rows.parseRows(index, limit);
      if (plainEnd > index) this.commitPlainRows({ rows, start: index, end: plainEnd }, findGroup);
      index = plainEnd;
      if (index < end) this.readRow(getRow(batch, index), false);
    }
  }

  /** The index of the first row from `start` on that may be excluded or hidden, or `end`. */
  private findOmittedRow(lines: readonly number[], start: number, end: number): number {
    const { hiddenLines } = this;
    const excludedLine = this.pendingExclusions.at(-1)?.[0] ?? Infinity;
    if (!hiddenLines && lines[end - 1] < excludedLine) return end;
    let index = start;
    while (index < end && lines[index] < excludedLine && !hiddenLines?.has(lines[index])) index++;
    return index;
  }

  private commitPlainRows({ rows: { batch, values }, start, end }: RowRange, findGroup?: GroupLookup): void {
    for (let i = start; i < end; i++) {
      i = this.points.append(values, batch.lines, i, end, findGroup);
      // A row with no group is skipped.
      if (i < end) this.commitRow({ ...getRow(batch, i), values: values.map((column) => column[i]) });
    }
    this.previousLine = batch.lines[end - 1];
  }

  private readRow(row: Row, isTail: boolean): void {
    const { line, cells } = row;
    const { schema, log } = this;
    if (!schema.isRecordSet && cells.every(isBlank)) return;
    if (this.isExcluded(line)) this.addRow(this.parseInIsolation(row), isTail);
    else if (this.hiddenLines?.has(line)) log.skip(line, "hidden", "hidden by a filter");
    else if (this.labels.isComment(cells)) {
      const { values } = this.parseInIsolation({
        line,
        cells: cells.with(0, formatCell(cells[0]).replace(/^#+/, "")),
      });
      if (!values.some(Number.isNaN)) log.skip(line, "commented", "commented out");
    } else {
      const parsed = this.parser.parseRow(row);
      const isPoint = !parsed.defect && parsed.missingReason === undefined;
      if (!isPoint && this.isRepeatedHeader(row)) return;
      if (this.isStray(parsed)) {
        if (this.strayRows.push(parsed) > MAX_LISTED_LINES) this.releaseStrayRows();
        return;
      }
      this.releaseStrayRows();
      this.addRow(parsed, isTail);
    }
    this.previousLine = line;
  }

  private isExcluded(line: number): boolean {
    const ranges = this.pendingExclusions;
    while (ranges.length > 0 && ranges[ranges.length - 1][1] < line) ranges.pop();
    return line >= (ranges.at(-1)?.[0] ?? Infinity);
  }

  private parseInIsolation(row: Row): ParsedRow {
    this.isolatedParser.continueFrom(this.parser);
    return { ...this.isolatedParser.parseRow(row), isExcluded: true };
  }

  private isRepeatedHeader({ cells }: Row): boolean {
    const isEqual = (names: readonly string[]): boolean =>
      names.every((name, i) => name === formatCell(cells[i]));
    const hasName = ({ index }: NumericSelection): boolean =>
      formatCell(cells[index]) === this.schema.columns[index].name;
    return (
      !this.schema.isRecordSet &&
      (this.schema.headerRows.some(isEqual) || this.selection.numeric.every(hasName))
    );
  }

  /** Within the sample, the schema has already separated the block from its footer. */
  private isStray({ line, cells, defect }: ParsedRow): boolean {
    const { shape, sampleRows, isRecordSet, lastLine } = this.schema;
    const isInSample =
      line <= sampleRows[sampleRows.length - 1].line || (Number.isFinite(lastLine) && line <= lastLine);
    if (isRecordSet || isInSample || (!defect && this.strayRows.length === 0)) return false;
    const sampleRow = createSampleRow(cells, line);
    if (this.strayRows.length > 0) return !matchesShape(sampleRow, shape);
    return !isDataRow(sampleRow, shape, line === this.previousLine + 1);
  }

  private releaseStrayRows(): void {
    if (this.strayRows.length > 0) for (const row of this.strayRows.splice(0)) this.addRow(row, false);
  }

  private addRow(row: ParsedRow, isTail: boolean): void {
    if (!this.schema.isRecordSet) {
      const labelScore = this.labels.scoreRow(row, isTail);
      if (this.offerSummary(row, labelScore, isTail)) return;
      if (this.summaries.hasCandidates) {
        this.resolveSummaries(false);
        if (this.offerSummary(row, labelScore, isTail)) return;
      }
    }
    this.commitRow(row);
  }

  private offerSummary(row: ParsedRow, labelScore: number, isTail: boolean): boolean {
    if (labelScore > 0 || isTail) this.scanPoints();
    return this.summaries.offer(row, labelScore, isTail);
  }

  private resolveSummaries(isAtEnd: boolean): void {
    for (const verdict of this.summaries.resolve(isAtEnd)) {
      const { row, kind, statistic } = verdict;
      const isPoint = !row.defect && row.missingReason === undefined;
      // A user who names the last line has said that it is data.
      const isConfirmed = Number.isFinite(this.options.rows?.[1]);
      if (row.isExcluded && kind !== "data") this.recordExclusion(row);
      else if (kind === "summary")
        this.log.skip(row.line, "summary", `summary row${statistic ? ` (${statistic})` : ""}`);
      else if (kind === "ambiguous" && isPoint && !isConfirmed)
        this.log.reject(row.line, createSummaryDefect(verdict));
      else this.commitRow(row);
    }
  }

  private commitRow(row: ParsedRow): void {
    const { line, cells, values, defect } = row;
    const { points, log, selection } = this;
    const keys = selection.groupIndices.map((index) => formatCell(cells[index]));
    const blankKeyName = this.schema.columns[selection.groupIndices[keys.indexOf("")]]?.name;
    const missingReason = row.missingReason ?? (blankKeyName && `${quoteText(blankKeyName)} is missing`);
    if (row.isExcluded) this.recordExclusion(row);
    else if (defect && selection.skipInvalid) log.skip(line, "invalid", defect.reason);
    else if (defect) log.reject(line, defect);
    else if (missingReason) log.skip(line, "missing", missingReason);
    else {
      points.reserve(1);
      for (const [k, value] of values.entries()) points.values[k][points.size] = value;
      points.groups[points.size] = keys.length > 0 ? this.groups.findOrAdd(keys, line) : 0;
      points.lines[points.size++] = line;
      return;
    }
    this.summaries.addUnfittedRow(row);
  }

  private recordExclusion({ line, values: [x, y] }: ParsedRow): void {
    if (!Number.isNaN(x + y)) this.log.exclude({ line, x, y });
  }

  private scanPoints(): void {
    if (this.scannedCount === this.points.size) return;
    const added = this.sentinels.map((detector, k) => {
      const statistics = new ColumnStatistics();
      statistics.addValues(this.points.values[k], this.scannedCount, this.points.size);
      detector.addPoints(this.points, k, this.scannedCount, statistics);
      return statistics;
    });
    this.summaries.addStatistics(added);
    this.scannedCount = this.points.size;
  }

  /** Reads the rows that were held back, now that they are known to end a file. */
  private endTable(): void {
    for (const row of this.tail.drainRows()) this.readRow(row, true);
    this.resolveSummaries(true);
    this.scanPoints();
    for (const { line } of this.strayRows.splice(0)) this.log.footerLines.push(line);
    this.summaries = this.createSummaryDetector();
  }

  private createSummaryDetector(): SummaryDetector {
    const [x, y] = this.selection.numeric;
    return new SummaryDetector(this.schema, [...new Set([x.index, y.index])]);
  }
}

function createSummaryDefect({ row, statistic }: Verdict): RowDefect {
  const reason = statistic ? `has the ${statistic} of the rows above it` : "has the label of a summary row";
  return {
    kind: "summary",
    message: `Line ${row.line} ${reason}, and could be a summary or a point.`,
    reason,
    remedy: "Exclude it, or give the first and last lines of the data to fit it.",
    setting: "exclude rows",
  };
}
