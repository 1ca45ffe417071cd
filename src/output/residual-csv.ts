// The fitted value and residuals of each row, as CSV.
import { computeResidual, computeSignedDistance, predictY } from "../core/anchor.ts";
import type { Fit } from "../core/line.ts";
import type { Method } from "../core/options/descriptor.ts";
import { excludesOutliers } from "../core/options/robust-options.ts";
import { computeStandardizedResiduals, getStatedErrors } from "../fit/york/york.ts";
import type { Report } from "../inference/report.ts";
import { getMethods, type Job } from "../job/job.ts";
import { type GroupOutcome, isFailure, type Outcome } from "../job/outcome.ts";
import type { JobPoints } from "../job/points.ts";
import { type CsvGroup, generateRowCsv } from "./row-csv.ts";

type CellFormatter = CsvGroup["formatCells"];

const RESIDUAL_NAMES = ["fitted", "residual", "distance"];

/** Yields chunks of whole lines. The job must have run with `keepRows`. */
export function generateResidualCsv(outcome: Outcome): Generator<string> {
  const { job } = outcome;
  const methods = getMethods(job);
  const names =
    job.kind === "lines"
      ? ["line", ...RESIDUAL_NAMES]
      : methods.flatMap((method) =>
          listColumns(job, method).map((name) => (methods.length > 1 ? `${method} ${name}` : name)),
        );
  const groups = outcome.groups.map((group) => {
    const points = group.points as JobPoints;
    return {
      points,
      formatCells:
        job.kind === "lines" ? createLinesFormatter(group, points) : createFitsFormatter(job, group, points),
    };
  });
  return generateRowCsv(outcome, names, groups);
}

function listColumns(job: Job, method: Method): string[] {
  return [
    ...RESIDUAL_NAMES,
    ...(method === "york" ? ["standardized"] : []),
    ...(excludesOutliers(job, method) ? ["inlier"] : []),
  ];
}

function createFitsFormatter(job: Job, { fits }: GroupOutcome, points: JobPoints): CellFormatter {
  const formatters = getMethods(job).map((method, k): CellFormatter => {
    const fit = fits[k];
    const blanks = ",".repeat(listColumns(job, method).length - 1);
    return isFailure(fit) ? () => blanks : createReportFormatter(fit, points);
  });
  return (index) => {
    let text = formatters[0](index);
    for (let k = 1; k < formatters.length; k++) text += `,${formatters[k](index)}`;
    return text;
  };
}

function createReportFormatter(report: Report, points: JobPoints): CellFormatter {
  const { method, inliers } = report;
  const standardized =
    method === "york" ? computeStandardizedResiduals(report, points, getStatedErrors(points)) : undefined;
  // With replicates, the line is fitted to the means.
  const {
    x,
    y,
    xReplicate = x,
    yReplicate = y,
  } = method === "deming" ? points : { x: points.x, y: points.y };
  return (i) => {
    const residuals = formatResiduals(
      report,
      x[i] + (xReplicate[i] - x[i]) / 2,
      y[i] + (yReplicate[i] - y[i]) / 2,
    );
    return `${residuals}${standardized ? `,${standardized[i]}` : ""}${inliers ? `,${inliers[i]}` : ""}`;
  };
}

function createLinesFormatter({ found }: GroupOutcome, { x, y }: JobPoints): CellFormatter {
  return (i) => {
    const label = found?.labels[i] ?? -1;
    return found && label >= 0 ? `${label + 1},${formatResiduals(found.lines[label], x[i], y[i])}` : ",,,";
  };
}

function formatResiduals(fit: Fit, x: number, y: number): string {
  const distance = computeSignedDistance(fit, x, y);
  return fit.line.b === 0 ? `,,${distance}` : `${predictY(fit, x)},${computeResidual(fit, x, y)},${distance}`;
}
