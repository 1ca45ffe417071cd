// The patterns of the labels in a column, which distinguish rows of data from summary rows and comments.
import { isValue, type SampleRow } from "./sample.ts";

export interface LabelProfile {
  /** The patterns of the labels of data rows. */
  readonly patterns: readonly string[];
  /** Whether most labels have one of those patterns, unlike a column of names. */
  readonly isRegular: boolean;
  /** The labels in the sample that have none of them, if the column is regular. */
  readonly outliers: readonly string[];
}

const MIN_REGULAR_SHARE = 0.6;
/** The share of rows with the pattern of the previous row. Names repeat less often by chance. */
const MIN_REPEAT_SHARE = 0.35;

/** S1 and S12 have one pattern, and so do all numbers. */
export function getLabelPattern(label: string): string {
  return label.replace(/[-+]?\d[\d.,]*/g, "0");
}

export function createLabelProfile(rows: readonly SampleRow[], columnIndex: number): LabelProfile {
  const labels = rows.map(({ cells }) => cells[columnIndex] ?? "");
  const all = labels.map(getLabelPattern);
  // A summary row is not one of the first two rows, and does not follow a row with the same label.
  const patterns = new Set(all.filter((pattern, i) => i < 2 || (pattern !== "" && pattern === all[i - 1])));
  const outliers = labels.filter((_, i) => !patterns.has(all[i]) && !isValue(rows[i].kinds[columnIndex]));
  const repeatCount = all.filter((pattern, i) => pattern === all[i - 1]).length;
  const isRegular =
    repeatCount >= Math.max(2, MIN_REPEAT_SHARE * labels.length) &&
    labels.length - outliers.length >= MIN_REGULAR_SHARE * labels.length;
  return { patterns: [...patterns], isRegular, outliers: isRegular ? [...new Set(outliers)] : [] };
}
