// The functions with which the copied program prints the numbers of the result tables, in the table's units.
import type { Report } from "../../../inference/report.ts";
import { isFailure, type Outcome } from "../../../job/outcome.ts";
import { isCalibration, isMethodComparison, isSlopeTest } from "../../../job/questions.ts";
import { defineEquationsTable } from "../../../output/tables/fits.ts";
import { UNIT_SECONDS } from "../../../table/time.ts";

type Scale = "x" | "y" | "difference";

/** The name of the program's function that converts a fitted value on each scale, where one is needed. */
type Converters = Partial<Record<Scale, string>>;

const LINE_KEYS = [
  "method",
  "n",
  "slope",
  "slopeSE",
  "slopeCI",
  "intercept",
  "interceptSE",
  "interceptCI",
] as const;

export function formatPrinters(outcome: Outcome): string[] {
  const { job, x } = outcome;
  const converters: Converters = {
    x: x.time?.kind === "date" ? "formatDate" : job.log?.includes("x") ? "undoLog" : undefined,
    y: job.log?.includes("y") ? "undoLog" : undefined,
    difference: job.log === "xy" ? "undoLog" : undefined,
  };
  const printer =
    job.kind === "lines" ? formatLinePrinter(converters) : formatReportPrinter(outcome, converters);
  const isUsed = (name: string): boolean => printer.some((line) => line.includes(name));
  const milliseconds = 1000 * UNIT_SECONDS[x.time?.unit ?? "day"];
  return [
    "const print = (value: object) => console.dir(value, { depth: null });",
    ...(isUsed("undoLog") ? ["const undoLog = (value: number) => 10 ** value;"] : []),
    ...(isUsed("formatDate")
      ? [`const formatDate = (value: number) => new Date(Math.round(value * ${milliseconds})).toJSON();`]
      : []),
    "",
    ...printer,
  ];
}

export function hasEquations(outcome: Outcome): boolean {
  const table = defineEquationsTable(outcome);
  return outcome.groups.some((group) => table.createRows(group).length > 0);
}

function formatLinePrinter({ x, y }: Converters): string[] {
  const ends = x || y ? `ends: ends.map(([x, y]) => [${convert("x", x)}, ${convert("y", y)}])` : "ends";
  return [
    "function printLine({ n, slope, intercept, xIntercept, angle, sigma, ends }: FoundLine): void {",
    `  print({ n, slope, intercept, xIntercept, degrees: (angle * 180) / Math.PI, sigma, ${ends} });`,
    "}",
  ];
}

function formatReportPrinter(outcome: Outcome, converters: Converters): string[] {
  const { job } = outcome;
  const reports = outcome.groups.flatMap(({ fits }) => fits.flatMap((fit) => (isFailure(fit) ? [] : fit)));
  const isComparison = isMethodComparison(job);
  const candidates: (keyof Report)[] = [...LINE_KEYS, "r", "mswd", "pValue"];
  if (reports.some(({ slope }) => slope === Infinity)) candidates.push("xIntercept");
  if (isSlopeTest(job)) candidates.push("nullSlope", "slopePValue", "kendallTau");
  if (isCalibration(job)) candidates.push("rSquared", "residualSD");
  if (isComparison) candidates.push("varianceRatio", "linearity");
  const keys = candidates.filter(
    (key) => key === "method" || reports.some((report) => report[key] !== undefined),
  );
  const statements = [`const { ${keys.join(", ")} } = report;`, `print({ ${keys.join(", ")} });`];
  if (reports.some(({ inliers }) => inliers))
    statements.push("print({ outliers: report.inliers?.filter((flag) => !flag).length ?? 0 });");
  if (hasEquations(outcome)) statements.push("print({ equation: formatEquation(report) });");
  if (job.atY) {
    const error = converters.x ? {} : { xSE: undefined };
    const fields = {
      y: converters.y,
      replicateCount: undefined,
      x: converters.x,
      ...error,
      xCI: converters.x,
    };
    statements.push(...formatListPrinter("report.inversePredictions ?? []", fields));
  }
  if (job.at) {
    const bias = isComparison ? { bias: converters.difference, biasCI: converters.difference } : {};
    const percent = isComparison && !job.log ? { biasPercent: undefined, biasPercentCI: undefined } : {};
    const fields = {
      x: converters.x,
      y: converters.y,
      yCI: converters.y,
      yPI: converters.y,
      ...bias,
      ...percent,
    };
    statements.push(...formatListPrinter("report.predictions ?? []", fields));
  }
  if (isComparison) statements.push(...formatAgreementPrinter(converters));
  return ["function printReport(report: Report): void {", ...statements.map((line) => `  ${line}`), "}"];
}

function formatAgreementPrinter({ difference }: Converters): string[] {
  if (!difference) return ["print({ ...report.agreement });"];
  return [
    "if (!report.agreement) return;",
    "const { slopeContainsOne, interceptContainsZero, meanDifference, meanDifferenceCI, limits, limitsCI } = report.agreement;",
    "print({",
    "  slopeContainsOne,",
    "  interceptContainsZero,",
    "  meanRatio: undoLog(meanDifference),",
    "  meanRatioCI: meanDifferenceCI.map(undoLog),",
    "  limits: limits.map(undoLog),",
    "  limitsCI: limitsCI.map((interval) => interval.map(undoLog)),",
    "});",
  ];
}

/** `fields` has the converter of each field, if it needs one. */
function formatListPrinter(list: string, fields: Record<string, string | undefined>): string[] {
  const properties = Object.entries(fields).map(([key, converter]) => {
    if (!converter) return key;
    return `${key}: ${/[CP]I$/.test(key) ? `${key}?.map(${converter})` : convert(key, converter)}`;
  });
  return [
    `for (const { ${Object.keys(fields).join(", ")} } of ${list}) {`,
    `  print({ ${properties.join(", ")} });`,
    "}",
  ];
}

function convert(variable: string, converter: string | undefined): string {
  return converter ? `${converter}(${variable})` : variable;
}
