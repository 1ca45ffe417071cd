// What a row's labels say about whether it is data.
import { type Cell, formatCell, startsComment } from "../cell.ts";
import { getLabelPattern } from "../schema/labels.ts";
import { classifyText } from "../schema/sample.ts";
import type { Schema } from "../schema/schema.ts";
import type { ParsedRow } from "./row-parser.ts";

/** Evidence that a row is a summary, on the scale of summary-rows.ts. */
export const LABEL_SCORES = {
  ordinary: -1,
  none: 0,
  unusual: 1,
  summaryWord: 2,
  summaryWordAsValue: 3,
} as const;

export const TOTAL_LABEL =
  /^\s*(?:(?:grand |sub[- ]?)?total(?:s|e|t)?|sum|summe|somme|suma|gesamt|mean|average|avg|median|mittelwert|moyenne|std?\.? ?dev\.?|Σ)\s*(?:\(.*\))?:?\s*$/i;
const ALSO_A_NAME = /^(?:min|max|s[de])$/i;
/** These count fully only among labels that follow a pattern. */
const STATISTIC_LABEL =
  /^(?:s\.?[de]\.?m?|std|standard (?:deviation|error)|%? ?(?:cv|rsd) ?%?|var(?:iance)?|min(?:imum)?|max(?:imum)?|count|slope|steigung|pente|pendiente|intercept|achsenabschnitt|r(?:²|\^2|[- ]?squared)) ?[:=]?$/i;

export interface LabelColumn {
  readonly index: number;
  readonly patterns: Set<string>;
  readonly isRegular: boolean;
  readonly outliers: Set<string>;
  previousPattern?: string;
  /** The last cell that `isSuspect` cleared. */
  cleared?: Cell;
}

export class RowLabels {
  readonly columns: readonly LabelColumn[];
  private readonly schema: Schema;
  private readonly numericIndices: readonly number[];

  constructor(schema: Schema, numericIndices: readonly number[]) {
    this.schema = schema;
    this.numericIndices = numericIndices;
    this.columns = [...schema.labelProfiles]
      .filter(([index]) => !numericIndices.includes(index))
      .map(([index, profile]) => {
        // A column to the right of the values holds remarks, in which anything is ordinary.
        const isRegular = profile.isRegular && index < Math.max(...numericIndices);
        return {
          index,
          isRegular,
          patterns: new Set(profile.patterns),
          outliers: new Set(isRegular ? profile.outliers : []),
        };
      });
  }

  /** A quick test of whether `scoreRow` could be positive for a row in the body of the table. */
  isSuspect(column: LabelColumn, cell: Cell): boolean {
    if (typeof cell !== "string" || cell === column.cleared) return false;
    const isOutlier = column.outliers.size > 0 && column.outliers.has(cell.trim());
    // Spares identifiers such as S12 the regular expression.
    const lastCode = cell.charCodeAt(cell.length - 1);
    const endsInDigit = lastCode >= 48 && lastCode <= 57;
    if (
      isOutlier ||
      (!endsInDigit && TOTAL_LABEL.test(cell) && !column.patterns.has(getLabelPattern(cell.trim())))
    )
      return true;
    column.cleared = cell;
    return false;
  }

  /** Call it for rows in order: a label that occurs in two consecutive rows becomes ordinary. */
  scoreRow({ cells, defect }: ParsedRow, isTail: boolean): number {
    // In the body, a label that the sample lacks more likely starts a new group.
    const scores = this.columns.map((column) =>
      isTail || this.isSuspect(column, cells[column.index] ?? "")
        ? scoreLabel(column, formatCell(cells[column.index]))
        : LABEL_SCORES.none,
    );
    const leading = defect && formatCell(cells[Math.min(...this.numericIndices)]);
    if (leading && classifyText(leading) === "text") {
      const isSummaryWord = TOTAL_LABEL.test(leading) || STATISTIC_LABEL.test(leading);
      scores.push(isSummaryWord ? LABEL_SCORES.summaryWordAsValue : LABEL_SCORES.unusual);
    }
    const highest = Math.max(LABEL_SCORES.none, ...scores);
    return highest > LABEL_SCORES.none ? highest : Math.min(LABEL_SCORES.none, ...scores);
  }

  /** A leading # starts a comment, unless it is part of a label such as #12 in a full row. */
  isComment(cells: readonly Cell[]): boolean {
    if (!startsComment(cells[0]) || this.schema.isRecordSet) return false;
    const { columns, shape, labelProfiles } = this.schema;
    const text = formatCell(cells[0]);
    const hasValues = shape.valueIndices.some(
      (i) => classifyText(formatCell(cells[i])) !== "text" && formatCell(cells[i]) !== "",
    );
    if (columns[0].kind !== "text" || cells.length < shape.cellCount || !hasValues) return true;
    const patterns = labelProfiles.get(0)?.patterns ?? [];
    if (/^#\s/.test(text)) return !patterns.includes(getLabelPattern(text));
    // #S3 among S1 and S2 is a row that was commented out.
    return patterns.includes(getLabelPattern(text.slice(1)));
  }
}

function scoreLabel(column: LabelColumn, label: string): number {
  const pattern = getLabelPattern(label);
  if (pattern !== "" && pattern === column.previousPattern) column.patterns.add(pattern);
  column.previousPattern = pattern;
  if (column.patterns.has(pattern)) return column.isRegular ? LABEL_SCORES.ordinary : LABEL_SCORES.none;
  if (TOTAL_LABEL.test(label)) return LABEL_SCORES.summaryWord;
  const isStatistic = STATISTIC_LABEL.test(label);
  if (column.isRegular)
    return isStatistic && !ALSO_A_NAME.test(label) ? LABEL_SCORES.summaryWord : LABEL_SCORES.unusual;
  return isStatistic || (label === "" && column.index === 0) ? LABEL_SCORES.unusual : LABEL_SCORES.none;
}
