import { FitError, type FitErrorCode } from "../core/error.ts";
import { type ResolvedPoints, resolvePoints } from "../core/input/resolve.ts";
import { setSkippedCount } from "../core/line.ts";
import type { Method, OptionTable } from "../core/options/descriptor.ts";
import { LIBRARY_OPTIONS } from "../core/options/library-options.ts";
import type { Channel, Points } from "../core/points.ts";
import { requirePoints } from "../fit/closed-form/common.ts";
import { type Analysis, analyzeInput } from "./analyze.ts";
import { compareLines } from "./comparison.ts";
import { type AnalysisSettings, createInputFromPoints, resolveSettings, selectRows } from "./input.ts";
import type { AnalyzeOptions, Comparison, Report } from "./report.ts";

/**
 * The options of `compareGroups`: those of `analyze`, and `by`.
 *
 * @example
 * const options: CompareOptions<{ species: string }> = { by: "species", method: "reduced-major-axis" };
 */
export interface CompareOptions<Row = unknown> extends AnalyzeOptions<Row> {
  /** Each point's group: a field name, an accessor or a column. */
  readonly by: Channel<Row, unknown>;
}

type GroupReport = { readonly group: unknown } & (
  | (Report & { readonly fails?: undefined })
  | { readonly method: Method; readonly fails: FitErrorCode; readonly message: string }
);

/**
 * The result of `compareGroups`.
 *
 * @example
 * const { groups, slopeTest }: GroupComparison = compareGroups([[0, 1], [1, 3], [0, 2], [1, 5]], { by: [1, 1, 2, 2] });
 */
export interface GroupComparison extends Comparison {
  /** Each group's report, or why it has no line, in order of first appearance. */
  readonly groups: readonly GroupReport[];
  /** With `outliers: "exclude"`: 1 for each point that was fitted, at the input's indices. */
  readonly inliers?: Uint8Array;
  /** The number of rows that `missing: "skip"` omitted. */
  readonly skippedCount?: number;
}

const OPTIONS: OptionTable = /* @__PURE__ */ Object.assign({}, LIBRARY_OPTIONS, {
  by: { type: "column" },
} as const);

/**
 * Fits a line to each group, and tests whether the lines share a slope and an intercept.
 *
 * @example
 * const points = { x: [1, 2, 3, 1, 2, 3], y: [1.1, 1.9, 3.1, 2.0, 4.1, 5.9] };
 * compareGroups(points, { by: ["a", "a", "a", "b", "b", "b"], method: "vertical" }).slopeTest?.pValue;
 */
export function compareGroups<Row>(points: Points<Row>, options: CompareOptions<Row>): GroupComparison {
  const settings = resolveSettings(options, OPTIONS);
  const resolved = resolvePoints(requirePoints(points), options, settings.method);
  if (!resolved.labels) {
    const reason = "is required: the field, accessor or column that gives each point's group.";
    throw new FitError("invalid-input", reason, { option: "by", subject: "by" });
  }
  const groups: GroupReport[] = [];
  let inliers: Uint8Array | undefined;
  const namedGroups = partitionRows(resolved.labels).map(({ group, rows }) => {
    const members = selectRows(resolved, new Int32Array(rows));
    const analysis = tryAnalysis(members, settings);
    const name = group instanceof Date ? group.toISOString() : String(group);
    if (analysis instanceof FitError) {
      groups.push({ group, method: settings.method, fails: analysis.code, message: analysis.message });
      return { name };
    }
    groups.push({ group, ...analysis.report });
    analysis.report.inliers?.forEach((flag, i) => {
      inliers ??= new Uint8Array(resolved.inputCount);
      inliers[members.indices?.[i] ?? i] = flag;
    });
    return { name, analysis };
  });
  return setSkippedCount(
    { groups, ...compareLines(namedGroups, settings), ...(inliers && { inliers }) },
    resolved,
  );
}

/** Equal dates are one group, although they are different objects. */
function partitionRows(labels: readonly unknown[]): { group: unknown; rows: number[] }[] {
  const groups = new Map<unknown, { group: unknown; rows: number[] }>();
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row];
    const key = label instanceof Date ? `\0${label.getTime()}` : label;
    const group = groups.get(key);
    if (group) group.rows.push(row);
    else groups.set(key, { group: label, rows: [row] });
  }
  return [...groups.values()];
}

/** A group that has no line is a result. Invalid input is still an error, and names the input's index. */
function tryAnalysis(members: ResolvedPoints, settings: AnalysisSettings): Analysis | FitError {
  try {
    const points = { ...members, indices: undefined, inputCount: members.x.length, skippedCount: undefined };
    return analyzeInput(createInputFromPoints(points, settings), settings);
  } catch (error) {
    if (!(error instanceof FitError)) throw error;
    const { code, option, index, reason } = error;
    if (code !== "invalid-input" || option === undefined) return error;
    if (index === undefined) throw error;
    const inputIndex = members.indices?.[index];
    throw new FitError(code, reason, { option, index: inputIndex, subject: `${option}[${inputIndex}]` });
  }
}
