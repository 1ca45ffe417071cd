// The tests between groups.
import { formatLevel, formatNumber, formatPValue } from "../../format/numbers.ts";
import type { Comparison, GroupTest } from "../../inference/report.ts";
import { LINEAR_FORMAT } from "../../job/axis-values.ts";
import { formatOptional, type Row, TableBuilder, type TextTable } from "./table.ts";

export function createComparisonTable(comparisons: readonly Comparison[]): TextTable {
  const heading = { id: "comparison", title: "Comparison of groups", labelKeys: ["method", "hypothesis"] };
  return new TableBuilder(heading).addRows(comparisons.flatMap(createRows)).build();
}

function createRows({
  method,
  level,
  commonSlope,
  commonSlopeCI,
  slopeTest,
  interceptTest,
}: Comparison): Row[] {
  const createRow = (hypothesis: string, test: GroupTest, showsSlope: boolean): Row => ({
    method,
    hypothesis,
    statistic: formatStatistic(test),
    p: formatPValue(test.pValue),
    "common slope": formatOptional(showsSlope ? commonSlope : undefined, (slope) =>
      LINEAR_FORMAT.formatEstimate(slope, commonSlopeCI),
    ),
    [`common slope, ${formatLevel(level)} CI`]: LINEAR_FORMAT.formatInterval(
      showsSlope ? commonSlopeCI : undefined,
    ),
  });
  return [
    ...(slopeTest ? [createRow("equal slopes", slopeTest, true)] : []),
    ...(interceptTest ? [createRow("equal intercepts", interceptTest, false)] : []),
  ];
}

function formatStatistic({ distribution, statistic, df, denominatorDf }: GroupTest): string {
  const name =
    distribution === "F" ? `F(${df}, ${formatNumber(denominatorDf ?? Infinity, 10)})` : `χ²(${df})`;
  return `${name} = ${formatNumber(statistic, 3)}`;
}
