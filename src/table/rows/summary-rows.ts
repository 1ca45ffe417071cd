// Recognises rows that summarise the rows above them. Each row scores its label and its values; consecutive
// candidates are judged together, because a mean beside a standard deviation is no coincidence.
import { formatCell } from "../cell.ts";
import type { Schema } from "../schema/schema.ts";
import { LABEL_SCORES } from "./row-labels.ts";
import type { ParsedRow } from "./row-parser.ts";
import { ColumnStatistics, computeResolution, type Statistic } from "./statistics.ts";
import { type ComparedCell, type Match, scoreMatch } from "./summary-match.ts";

export interface Verdict {
  readonly row: ParsedRow;
  readonly kind: "data" | "summary" | "ambiguous";
  readonly statistic?: Statistic;
}

interface Candidate {
  readonly row: ParsedRow;
  readonly labelScore: number;
  readonly match?: Match;
}

/** Summary rows with no label are looked for among this many rows at the end of a table. */
export const TAIL_ROW_COUNT = 30;
const AMBIGUOUS_SCORE = 2;
const CERTAIN_SCORE = 3;
export class SummaryDetector {
  /** For each compared column: the rows since the last summary row, and those before it. */
  private section: ColumnStatistics[];
  private readonly earlier: ColumnStatistics[];
  private endsSection = false;
  private firstSummaryLine = Infinity;
  private candidates: Candidate[] = [];
  private readonly schema: Schema;
  private readonly columnIndices: readonly number[];

  /** `columnIndices` are the columns of the first values of each row. */
  constructor(schema: Schema, columnIndices: readonly number[]) {
    this.schema = schema;
    this.columnIndices = columnIndices;
    this.section = columnIndices.map(() => new ColumnStatistics());
    this.earlier = columnIndices.map(() => new ColumnStatistics());
  }

  get hasCandidates(): boolean {
    return this.candidates.length > 0;
  }

  /** `added` has the statistics of new points, by column. */
  addStatistics(added: readonly ColumnStatistics[]): void {
    for (const [k, statistics] of this.openSection().entries()) statistics.merge(added[k]);
  }

  /** A spreadsheet's formulas also cover the rows that are not fitted. */
  addUnfittedRow({ values }: ParsedRow): void {
    for (const [k, statistics] of this.openSection().entries())
      if (!Number.isNaN(values[k])) statistics.addValues([values[k]]);
  }

  /** True if the row is held as a candidate. */
  offer(row: ParsedRow, labelScore: number, isTail: boolean): boolean {
    const match = labelScore > LABEL_SCORES.none || isTail ? this.matchRow(row, labelScore) : undefined;
    const continuesRun = isTail && this.hasCandidates && labelScore > LABEL_SCORES.none;
    const isCandidate =
      (match && labelScore + match.score >= 0) || labelScore >= AMBIGUOUS_SCORE || continuesRun;
    if (!isCandidate || this.candidates.length === TAIL_ROW_COUNT) return false;
    this.candidates.push({ row, labelScore, match });
    return true;
  }

  /** Judges the candidates. Those that data follow need a label. */
  resolve(isAtEnd: boolean): Verdict[] {
    const { candidates } = this;
    this.candidates = [];
    const getScore = ({ labelScore, match }: Candidate): number => {
      const isInBody =
        !isAtEnd && (labelScore <= LABEL_SCORES.none || (!match?.isPrecise && labelScore < AMBIGUOUS_SCORE));
      return isInBody ? 0 : labelScore + (match?.score ?? 0);
    };
    const scored = candidates.filter((candidate) => isAtEnd || getScore(candidate) > 0);
    const runScore = Math.max(...candidates.map(getScore)) + scoreCombination(scored);
    if (runScore >= AMBIGUOUS_SCORE) {
      this.endsSection = true;
      this.firstSummaryLine = Math.min(this.firstSummaryLine, candidates[0].row.line);
    }
    return candidates.map((candidate): Verdict => {
      const { row, labelScore, match } = candidate;
      if (runScore < AMBIGUOUS_SCORE || !scored.includes(candidate)) return { row, kind: "data" };
      const isSupported = match !== undefined || labelScore >= AMBIGUOUS_SCORE;
      return {
        row,
        kind: runScore >= CERTAIN_SCORE && isSupported ? "summary" : "ambiguous",
        statistic: match?.statistic,
      };
    });
  }

  private openSection(): ColumnStatistics[] {
    if (this.endsSection) {
      for (const [k, statistics] of this.section.entries()) this.earlier[k].merge(statistics);
      this.section = this.section.map(() => new ColumnStatistics());
      this.endsSection = false;
    }
    return this.section;
  }

  private matchRow(row: ParsedRow, labelScore: number): Match | undefined {
    const sectionMatch = this.matchScope(row, this.section, labelScore);
    if (sectionMatch || this.earlier.every(({ count }) => count === 0)) return sectionMatch;
    const whole = this.earlier.map((statistics, k) =>
      new ColumnStatistics().merge(statistics).merge(this.section[k]),
    );
    return this.matchScope(row, whole, labelScore);
  }

  private matchScope(
    row: ParsedRow,
    scope: readonly ColumnStatistics[],
    labelScore: number,
  ): Match | undefined {
    const isLabelled = labelScore > LABEL_SCORES.none;
    const cells = this.listComparedCells(row, scope);
    const isConstant = cells.every(({ statistics }) => statistics.min === statistics.max);
    if (cells.length < (isLabelled ? 1 : 2) || isConstant) return undefined;
    const matches = cells.map(({ statistics, value, resolution }) => {
      // Without many digits, the allowance would make 16 the sum of 1, 2, 4 and 8.
      const hasManyDigits = resolution < 1 && Math.abs(value) >= 100 * resolution;
      return statistics.findMatches(
        value,
        resolution,
        labelScore >= LABEL_SCORES.summaryWord || (isLabelled && hasManyDigits),
      );
    });
    const statistic = matches[0].find((name) => matches.every((names) => names.includes(name)));
    if (statistic) {
      const hasExtraDigits = (): boolean =>
        cells.some(({ index, resolution }) => resolution < this.findDataResolution(index, row.line));
      return scoreMatch(statistic, cells, labelScore, hasExtraDigits);
    }
    // A labelled row may total one column and average another.
    const isMixed = isLabelled && matches.every((names) => names.includes("sum") || names.includes("mean"));
    return isMixed ? { statistic: matches[0][0], score: 1, isPrecise: false } : undefined;
  }

  private listComparedCells(
    { cells, values }: ParsedRow,
    scope: readonly ColumnStatistics[],
  ): ComparedCell[] {
    return this.columnIndices
      .map((index, k) => ({
        index,
        statistics: scope[k],
        value: values[k],
        resolution: computeResolution(formatCell(cells[index])),
      }))
      .filter(({ index, value }) => !Number.isNaN(value) && this.schema.columns[index].kind === "number");
  }

  private findDataResolution(columnIndex: number, beforeLine: number): number {
    const firstLine = Math.min(this.firstSummaryLine, this.candidates[0]?.row.line ?? beforeLine);
    const rows = this.schema.sampleRows.filter(
      ({ line, kinds }) => line < firstLine && kinds[columnIndex] === "number",
    );
    return Math.min(1, ...rows.map(({ cells }) => computeResolution(cells[columnIndex])));
  }
}

/** The additional score of consecutive rows that match different statistics. */
function scoreCombination(candidates: readonly Candidate[]): number {
  const matches = candidates.flatMap(({ match }) => match ?? []);
  const countDistinct = (list: readonly Match[]): number =>
    new Set(list.map(({ statistic }) => statistic)).size;
  const preciseCount = countDistinct(matches.filter(({ isPrecise }) => isPrecise));
  const areLabelled = candidates.every(({ labelScore }) => labelScore > LABEL_SCORES.none);
  return preciseCount > 0 || areLabelled
    ? Math.max(0, countDistinct(matches) - 1) + Number(preciseCount > 1)
    : 0;
}
