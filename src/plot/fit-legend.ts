// The legend entries that name each line and give its equation, and the notes below them.
import { isNearlyVertical } from "../format/equation.ts";
import { formatInterval, formatLevel, formatNumber, formatPValue, typesetMinus } from "../format/numbers.ts";
import { METHODS } from "../inference/methods.ts";
import type { Report } from "../inference/report.ts";
import { getMethods } from "../job/job.ts";
import type { Outcome } from "../job/outcome.ts";
import { listSettings } from "../job/settings.ts";
import type { LegendEntry } from "./chart.ts";
import type { Box } from "./clip.ts";
import { describeSlopeUnit, formatFitEquation } from "./equation.ts";
import { getLineStyle } from "./fit-lines.ts";
import { getSpan } from "./range.ts";
import { createOtherEntries, type Series } from "./series.ts";
import { getMethodStyle, OTHER } from "./styles.ts";

/** With more lines than this, the legend only names them. The result table has their coefficients. */
const MAX_EQUATION_COUNT = 32;
/** A found line that is drawn steeper than this is written as x in terms of y. */
const MAX_DRAWN_SLOPE = 10;
/** The settings that change a line, and that nothing else in the figure shows. */
const NOTED_SETTINGS = ["weights", "through", "varianceRatio", "errors", "variant", "threshold"];
const NO_LINE = "no line";

export function createLineEntries(series: readonly Series[], outcome: Outcome, box: Box): LegendEntry[] {
  const methods = getMethods(outcome.job);
  const describeMethod = ({ reports }: Series, method: string): string[] => {
    const report = reports.find((own) => own.method === method);
    return report ? describeReport(report, outcome) : [NO_LINE];
  };
  if (series.length === 1 && series[0].name === undefined) {
    return methods.map((method) => {
      const details = describeMethod(series[0], method);
      const line = details[0] === NO_LINE ? undefined : getMethodStyle(method, methods);
      return { name: METHODS[method].title, details, line };
    });
  }

  const describeSeries = (own: Series): string[] => {
    if (own.found) {
      const isSteep = Math.abs(own.found.slope) * getSpan(box.x) > MAX_DRAWN_SLOPE * getSpan(box.y);
      return [formatFitEquation(own.found, outcome, { solveFor: isSteep ? "x" : "y" })];
    }
    return methods.flatMap((method) => {
      const [equation, ...rest] = describeMethod(own, method);
      return [methods.length > 1 ? `${method}: ${equation}` : equation, ...rest];
    });
  };
  const named = series.filter(({ name, style }) => name !== undefined && style !== OTHER);
  const showsEquations = named.length * Math.max(1, methods.length) <= MAX_EQUATION_COUNT;
  return [
    ...named.map((own) => ({
      name: own.name ?? "",
      details: showsEquations ? describeSeries(own) : [],
      point: own.style,
      line: own.found || own.reports.length > 0 ? getLineStyle(own) : undefined,
    })),
    ...createOtherEntries(series),
    ...methods.map((method) => ({
      name: METHODS[method].title,
      line: { ...getMethodStyle(method, methods), color: "muted" as const },
    })),
  ];
}

/** The equation, and the uncertainty that the equation's standard errors do not convey. */
function describeReport(report: Report, outcome: Outcome): string[] {
  const { slopeSE, slopeCI, interceptCI, level, mswd, pValue, dispersionFactor = 1 } = report;
  const equation = formatFitEquation(report, outcome, { uncertainty: true });
  const details = [equation];
  if (slopeCI && (slopeSE === undefined || dispersionFactor > 1) && !isNearlyVertical(report)) {
    const suffix = `${formatLevel(level)} CI`;
    details.push(typesetMinus(`slope, ${suffix}: ${formatInterval(slopeCI, undefined, 1)}`));
    // An equation that counts x from an origin has no intercept.
    if (interceptCI && !/x [−+] \S+\)/.test(equation)) {
      details.push(typesetMinus(`intercept, ${suffix}: ${formatInterval(interceptCI)}`));
    }
  }
  if (mswd !== undefined && pValue !== undefined) {
    const probability = typesetMinus(formatPValue(pValue)).replace(/^(?!<)/, "= ");
    details.push(`MSWD = ${typesetMinus(formatNumber(mswd, 3))}, p ${probability}`);
  }
  return details;
}

/** What a reader needs to interpret the equations in `entries`. */
export function createFitNotes(
  entries: readonly LegendEntry[],
  series: readonly Series[],
  outcome: Outcome,
): LegendEntry[] {
  const { job } = outcome;
  const details = entries.flatMap((entry) => entry.details ?? []);
  const reports = series[0]?.reports ?? [];
  const outlierReport = reports.find(({ inliers }) => inliers);
  const isOverdispersed = series.some((own) =>
    own.reports.some(({ dispersionFactor = 1 }) => dispersionFactor > 1),
  );
  const notes = [
    details.some((detail) => detail.includes("±")) &&
      `± is one standard error${isOverdispersed ? "; York's excludes the excess scatter" : ""}`,
    details.length > 0 && describeSlopeUnit(outcome),
    outlierReport &&
      reports.some(({ n }) => n !== outlierReport.n) &&
      `The outliers are those of one method: ${METHODS[outlierReport.method].title}`,
    (job.xReplicate ?? job.yReplicate) !== undefined && "Each point is the mean of duplicate readings",
    ...listSettings(job)
      .filter(({ name, isDefault }) => !isDefault && NOTED_SETTINGS.includes(name))
      .map(({ label, text }) => `${label}: ${text}`),
  ];
  return notes.flatMap((name) => (name ? { name } : []));
}
