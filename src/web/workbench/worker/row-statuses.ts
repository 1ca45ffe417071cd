// Whether each row was fitted, and why not.
import { METHODS } from "../../../inference/methods.ts";
import { type GroupOutcome, isFailure, type Outcome } from "../../../job/outcome.ts";
import { toLineRange } from "../../../table/line-range.ts";
import type { RowStatus, RowStatuses } from "./protocol.ts";

const FITTED: RowStatus = { kind: "fitted", text: "Fitted" };
/** A comment, or a repeated header. */
const NOT_DATA: RowStatus = { kind: "skipped", text: "Not a row of data" };

export function computeRowStatuses({ job, groups, skipped }: Outcome): RowStatuses {
  const getMax = (max: number, line = 0): number => Math.max(max, line);
  const lastLine = groups
    .map(({ points }) => points?.lines.at(-1))
    .reduce(getMax, skipped.lines.reduce(getMax, 0));
  const indexByLine = new Uint32Array(lastLine + 1);
  // The page knows the excluded rows before the fit does.
  const statuses = [NOT_DATA, undefined];
  for (const [first, last] of job.exclude?.map(toLineRange) ?? []) indexByLine.fill(1, first, last + 1);
  const indexByText = new Map<string, number>();
  const setStatus = (line: number, status: RowStatus): void => {
    if (!indexByText.has(status.text)) indexByText.set(status.text, statuses.push(status) - 1);
    indexByLine[line] = indexByText.get(status.text) ?? 0;
  };
  for (const group of groups) {
    const getStatus = createStatusGetter(group);
    group.points?.lines.forEach((line, index) => {
      setStatus(line, getStatus(index));
    });
  }
  for (const [i, line] of skipped.lines.entries())
    setStatus(line, { kind: "skipped", text: `Skipped: ${skipped.reasons[i]}` });
  return { indexByLine, statuses };
}

function createStatusGetter({ fits, found, points }: GroupOutcome): (index: number) => RowStatus {
  if (found) {
    const onLine = found.lines.map((_, i): RowStatus => ({ kind: "fitted", text: `On line ${i + 1}` }));
    return (index) => onLine[found.labels[index]] ?? { kind: "outlier", text: "On no line" };
  }
  const reports = fits.flatMap((fit) => (isFailure(fit) ? [] : fit));
  if (reports.length === 0) return () => ({ kind: "skipped", text: "Not fitted: no line" });
  const selective = reports.filter(({ inliers }) => inliers);
  return (index) => {
    if (points?.weights?.[index] === 0) return { kind: "skipped", text: "Weight 0" };
    if (selective.every(({ inliers }) => inliers?.[index])) return FITTED;
    const rejecting = selective.filter(({ inliers }) => !inliers?.[index]);
    const titles = rejecting.map(({ method }) => METHODS[method].title).join(", ");
    return {
      kind: "outlier",
      text: rejecting.length === reports.length ? "Outlier" : `Outlier for ${titles}`,
    };
  };
}
