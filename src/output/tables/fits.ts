// The fitted lines, and the test of their slopes.
import type { Fit } from "../../core/line.ts";
import { INFERENCE_OPTIONS } from "../../core/options/inference-options.ts";
import type { Point } from "../../core/points.ts";
import { isNearlyVertical } from "../../format/equation.ts";
import { formatCorrelation, formatLevel, formatNumber, formatPValue } from "../../format/numbers.ts";
import { formatCount } from "../../format/text.ts";
import type { Intervals, Report } from "../../inference/report.ts";
import { getAxisFormat, LINEAR_FORMAT } from "../../job/axis-values.ts";
import type { TableDescription } from "../../job/description.ts";
import { isMethodComparison, isSlopeTest } from "../../job/questions.ts";
import { formatFitEquation } from "../../plot/equation.ts";
import type { FoundLine } from "../../robust/find-lines.ts";
import { formatOptional, mapReports, type Row, type TableDefinition } from "./table.ts";

/** The distance of the data from x = 0, in widths of the data, beyond which rounding moves the line visibly. */
const MAX_OFFSET_RATIO = 10;

/** The units of slope and intercept, where they are not those of the table. */
export function describeUnits({ job, x }: TableDescription): string | undefined {
  const phrases = [
    x.time && `slopes are per ${x.time.unit}`,
    job.log && "slopes and intercepts are in log10 units",
  ];
  return phrases.filter(Boolean).join("; ") || undefined;
}

export function defineFitsTable(description: TableDescription): TableDefinition {
  const units = describeUnits(description);
  const title = `Fitted lines${units ? ` (${units})` : ""}`;
  if (description.job.kind === "lines") {
    return {
      id: "fits",
      title,
      labelKeys: ["line"],
      createRows: ({ found }) => found?.lines.map((line, i) => createSegmentRow(line, i, description)) ?? [],
    };
  }
  const nullSlope = isMethodComparison(description.job) ? 1 : description.job.nullSlope;
  const createRow = (report: Report): Row => createReportRow(report, nullSlope);
  const level = formatLevel(description.job.level ?? INFERENCE_OPTIONS.level.default);
  return {
    id: "fits",
    title,
    labelKeys: ["method"],
    headings: { slopeCI: `slope, ${level} CI`, interceptCI: `intercept, ${level} CI` },
    createRows: (group) => [
      ...mapReports(group, createRow),
      ...(group.inlierFit ? [{ method: "vertical (inliers)", ...createRow(group.inlierFit) }] : []),
    ],
  };
}

/** For the lines that the rounded slope and intercept do not locate: far from x = 0, or nearly vertical. */
export function defineEquationsTable(description: TableDescription): TableDefinition {
  const needsEquation = (report: Report): boolean => {
    const [low, high] = report.domain ?? [0, 0];
    const isFarFromOrigin = Math.abs(report.centroid[0]) > MAX_OFFSET_RATIO * (high - low) && high > low;
    return report.line.b !== 0 && (isFarFromOrigin || isNearlyVertical(report));
  };
  const createRows = (report: Report): Row[] =>
    needsEquation(report) ? [{ equation: formatFitEquation(report, description) }] : [];
  return {
    id: "equations",
    title: "Equations",
    labelKeys: ["method"],
    createRows: (group) => mapReports(group, createRows),
  };
}

export function defineSlopeTestTable({ job }: TableDescription): TableDefinition | undefined {
  if (!isSlopeTest(job)) return undefined;
  const createRow = ({ nullSlope, slopePValue, kendallTau }: Report): Row => ({
    [`p of slope = ${formatNumber(nullSlope, 15)}`]: formatOptional(slopePValue, formatPValue),
    "Kendall's tau": formatOptional(kendallTau, formatCorrelation),
  });
  return {
    id: "slope-test",
    title: "Test of the slope",
    labelKeys: ["method"],
    createRows: (group) => mapReports(group, createRow),
  };
}

function createReportRow(report: Report, nullSlope?: number): Row {
  const { slope, intercept } = formatCoefficients(report);
  return {
    n: formatCount(report.n),
    slope,
    intercept,
    slopeCI: LINEAR_FORMAT.formatInterval(report.slopeCI, report.slopeSE, nullSlope),
    interceptCI: LINEAR_FORMAT.formatInterval(report.interceptCI, report.interceptSE),
    r: formatOptional(report.r, formatCorrelation),
    MSWD: formatOptional(report.mswd, (mswd) => formatNumber(mswd, 3)),
    p: formatOptional(report.pValue, formatPValue),
    outliers: formatOptional(report.inliers, formatOutlierCount),
  };
}

function createSegmentRow(line: FoundLine, index: number, description: TableDescription): Row {
  const [start, end] = line.ends;
  const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
  const [xFormat, yFormat] = [getAxisFormat(description, "x"), getAxisFormat(description, "y")];
  const xSpan = Math.abs(end[0] - start[0]) || length;
  const ySpan = Math.abs(end[1] - start[1]) || length;
  const formatPoint = ([x, y]: Point): string =>
    `(${xFormat.formatPosition(x, xSpan)}, ${yFormat.formatPosition(y, ySpan)})`;
  return {
    line: String(index + 1),
    n: formatCount(line.n),
    ...formatCoefficients(line),
    angle: `${((line.angle * 180) / Math.PI).toFixed(2)}°`,
    scatter: formatNumber(line.sigma, 2),
    from: formatPoint(start),
    to: formatPoint(end),
  };
}

function formatCoefficients(fit: Fit & Intervals): Row {
  if (fit.line.b === 0)
    return { slope: "infinite", intercept: `x = ${LINEAR_FORMAT.formatExact(fit.xIntercept)}` };
  return {
    slope: LINEAR_FORMAT.formatEstimate(fit.slope, fit.slopeCI, fit.slopeSE),
    intercept: LINEAR_FORMAT.formatEstimate(fit.intercept, fit.interceptCI, fit.interceptSE),
  };
}

export function formatOutlierCount(inliers: Uint8Array): string {
  return formatCount(inliers.reduce((count, isInlier) => count + 1 - isInlier, 0));
}
