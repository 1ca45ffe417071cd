// The tables of a method comparison.
import { formatLevel, formatNumber, formatPValue } from "../../format/numbers.ts";
import type { DifferenceStatistics, Report } from "../../inference/report.ts";
import { type AxisFormat, getDifferenceFormat, LINEAR_FORMAT } from "../../job/axis-values.ts";
import type { TableDescription } from "../../job/description.ts";
import { isFailure } from "../../job/outcome.ts";
import { isMethodComparison } from "../../job/questions.ts";
import { formatOptional, mapReports, type Row, type TableDefinition } from "./table.ts";

export function defineAgreementTable(description: TableDescription): TableDefinition | undefined {
  if (!isMethodComparison(description.job) || !getDifferenceFormat(description)) return undefined;
  const formatVerdict = (isPlausible: boolean): string => (isPlausible ? "yes" : "no");
  const createRow = ({ agreement, linearity, varianceRatio }: Report): Row => ({
    "slope may be 1": formatOptional(agreement?.slopeContainsOne, formatVerdict),
    "intercept may be 0": formatOptional(agreement?.interceptContainsZero, formatVerdict),
    "variance ratio": formatOptional(varianceRatio, (ratio) => formatNumber(ratio, 3)),
    "p of linearity (cusum)": formatOptional(linearity?.pValue, formatPValue),
  });
  return {
    id: "agreement",
    title: "Agreement",
    labelKeys: ["method"],
    createRows: (group) => mapReports(group, createRow),
  };
}

export function defineDifferencesTable(description: TableDescription): TableDefinition | undefined {
  const { job } = description;
  const difference = getDifferenceFormat(description);
  if (!isMethodComparison(job) || !difference) return undefined;
  const createRows = ({ agreement, level }: Report): Row[] => {
    if (!agreement) return [];
    const percent = job.log ? undefined : agreement.percent;
    // Absolute limits assume the constant scatter that proportional errors deny.
    const isPercentOnly = percent !== undefined && job.errors === "proportional";
    return [
      ...(isPercentOnly ? [] : [createDifferenceRow(difference.name, agreement, level, difference.format)]),
      ...(percent ? [createDifferenceRow("y − x, % of mean", percent, level, LINEAR_FORMAT)] : []),
    ];
  };
  // The differences depend on the method only through the points that it excludes.
  const dependsOnMethod =
    job.outliers === "exclude" ||
    job.method?.includes("robust") ||
    job.weights !== undefined ||
    job.xReplicate !== undefined;
  return {
    id: "differences",
    title: "Differences (Bland–Altman)",
    labelKeys: ["method", "difference"],
    createRows: (group) =>
      dependsOnMethod
        ? mapReports(group, createRows)
        : group.fits
            .filter((fit): fit is Report => !isFailure(fit))
            .slice(0, 1)
            .flatMap(createRows),
  };
}

function createDifferenceRow(
  name: string,
  statistics: DifferenceStatistics,
  probability: number,
  format: AxisFormat,
): Row {
  const { meanDifference, meanDifferenceCI, limits, limitsCI } = statistics;
  const level = formatLevel(probability);
  return {
    difference: name,
    mean: format.formatEstimate(meanDifference, meanDifferenceCI),
    [`mean, ${level} CI`]: format.formatInterval(meanDifferenceCI),
    [`${level} limits of agreement`]: limits
      .map((limit, i) => format.formatEstimate(limit, limitsCI[i]))
      .join(" to "),
    [`lower, ${level} CI`]: format.formatInterval(limitsCI[0]),
    [`upper, ${level} CI`]: format.formatInterval(limitsCI[1]),
  };
}
