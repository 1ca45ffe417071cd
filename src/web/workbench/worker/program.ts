// A TypeScript program that gets an outcome's numbers from the library.
import type { Method } from "../../../core/options/descriptor.ts";
import { getMethods } from "../../../job/job.ts";
import { getAnalyzeOptions, getLibraryOptions } from "../../../job/library-options.ts";
import { isFailure, type Outcome } from "../../../job/outcome.ts";
import { formatLiteral, formatObject, formatPointsLiteral, formatProperties } from "./program-data.ts";
import { formatPrinters, hasEquations } from "./program-output.ts";
import { POINTS_FILE } from "./protocol.ts";

/** A program with more points is too long to paste, so it reads them from a file. */
const MAX_INLINE_POINTS = 2000;

export function createProgram(outcome: Outcome): string {
  const { job, byColumns, groups } = outcome;
  const pointCount = groups.reduce((sum, { points }) => sum + (points?.x.length ?? 0), 0);
  const needsFile = pointCount > MAX_INLINE_POINTS;
  const data = needsFile
    ? `JSON.parse(readFileSync("${POINTS_FILE}", "utf8"))`
    : formatPointsLiteral(outcome);
  const calls = formatCalls(outcome);
  const groupLoop = [
    "for (const points of groups) {",
    ...indent(["print({ group: points.group });", ...calls]),
    "}",
  ];
  const lines = [
    ...(needsFile ? ['import { readFileSync } from "node:fs";'] : []),
    `import { ${listImports(outcome).join(", ")} } from "orthofit";`,
    "",
    ...describeData(outcome),
    `const ${byColumns.length === 0 ? "points" : "groups"} = ${data};`,
    "",
    ...formatPrinters(outcome),
    "",
    ...(byColumns.length === 0 ? calls : groupLoop),
    ...(job.compare ? formatComparison(outcome) : []),
  ];
  return `${lines.join("\n")}\n`;
}

function listImports(outcome: Outcome): string[] {
  if (outcome.job.kind === "lines") return ["findLines", "type FoundLine"];
  return [
    "analyze",
    ...(outcome.job.compare ? ["compareGroups"] : []),
    ...(hasEquations(outcome) ? ["formatEquation"] : []),
    "type Report",
  ];
}

function describeData({ job, x, y }: Outcome): string[] {
  const origin = x.time?.kind === "date" ? " since 1970-01-01" : "";
  const unit = x.time ? `, in ${x.time.unit}s${origin},` : "";
  return [
    `// x is ${formatLiteral(x.label)}${unit} and y is ${formatLiteral(y.label)}.`,
    `// Skipped and excluded rows are omitted${job.sy === undefined ? "" : ", and errors are 1σ"}.`,
  ];
}

function formatCalls(outcome: Outcome): string[] {
  const { job, groups } = outcome;
  const calls =
    job.kind === "lines"
      ? [[`findLines(points, ${formatObject(getLibraryOptions(job, "lines"))}).lines.forEach(printLine);`]]
      : getMethods(job).map((method) => formatAnalysis(outcome, method));
  return groups.some(({ fits }) => fits.some(isFailure)) ? calls.flatMap(catchErrors) : calls.flat();
}

function formatAnalysis(outcome: Outcome, method: Method): string[] {
  const call = `analyze(points, ${formatObject(getOptions(outcome, method))})`;
  if (method !== "robust" || !outcome.groups.some(({ inlierFit }) => inlierFit))
    return [`printReport(${call});`];
  const { level, intervals } = outcome.job;
  return [
    `const robust = ${call};`,
    "printReport(robust);",
    "const isInlier = (_: number, index: number) => robust.inliers?.[index] === 1;",
    "const inliers = { x: points.x.filter(isInlier), y: points.y.filter(isInlier) };",
    `if (robust.line.b !== 0) printReport(analyze(inliers, ${formatObject({ method: "vertical", level, intervals })}));`,
  ];
}

/** `compareGroups` takes all the groups' points in one set of columns. */
function formatComparison(outcome: Outcome): string[] {
  const optionsByMethod = getMethods(outcome.job).map((method) => getOptions(outcome, method));
  const perPointKeys = optionsByMethod.flatMap((options) =>
    Object.entries(options).flatMap(([key, value]) => (value instanceof Float64Array ? key : [])),
  );
  const columns = [...new Set(["x", "y", ...perPointKeys])].map(
    (key) => `${key}: groups.flatMap((points) => points.${key}),`,
  );
  const calls = optionsByMethod.flatMap(({ at: _at, atY: _atY, ...options }) =>
    catchErrors([
      `const { commonSlope, commonSlopeCI, slopeTest, interceptTest } = compareGroups(points, { by, ${formatProperties(options).join(", ")} });`,
      `print({ method: "${options.method}", commonSlope, commonSlopeCI, slopeTest, interceptTest });`,
    ]),
  );
  return [
    "",
    "const points = {",
    ...indent(columns),
    "};",
    "const by = groups.flatMap((points) => points.x.map(() => points.group));",
    ...calls,
  ];
}

function getOptions({ job, groups }: Outcome, method: Method): ReturnType<typeof getAnalyzeOptions> {
  return getAnalyzeOptions(job, method, groups[0]?.points);
}

/** The library throws where there is no line, which must not prevent the remaining fits. */
function catchErrors(statements: readonly string[]): string[] {
  return ["try {", ...indent(statements), "} catch (error) {", "  console.error(String(error));", "}"];
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
