// Bland and Altman's plot for two measurements of one quantity: the difference of each pair against its mean.

import type { Interval } from "../core/interval.ts";
import { formatLevel, typesetMinus } from "../format/numbers.ts";
import type { DifferenceStatistics } from "../inference/report.ts";
import { LINEAR_FORMAT, LOG_FORMAT } from "../job/axis-values.ts";
import type { Outcome } from "../job/outcome.ts";
import { computeBounds } from "./bounds.ts";
import {
  type Axis,
  type Band,
  type Chart,
  createHorizontalLine,
  type LegendEntry,
  type LineStyle,
  type PointSet,
} from "./chart.ts";
import { getColumnTitle, LOG_SCALE_SUFFIX } from "./job-axes.ts";
import { createExcludedSet, selectPoints } from "./point-sets.ts";
import type { Range } from "./range.ts";
import { createOtherEntries, type Series } from "./series.ts";
import { OTHER, ZERO_LINE } from "./styles.ts";

/** A difference of logarithms is shown as a ratio. */
type Scale = "absolute" | "percent" | "ratio";

/** A horizontal line: the mean difference or a limit of agreement. */
interface Level {
  readonly name: string;
  readonly value: number;
  readonly interval: Interval;
  readonly style: LineStyle;
}

const MEAN_NAMES = { absolute: "Mean difference", percent: "Mean difference", ratio: "Geometric mean ratio" };
/** With more groups than this, the limits cannot be told apart. */
const MAX_GROUPS_WITH_LIMITS = 4;

export function createDifferenceChart(
  outcome: Outcome,
  series: readonly Series[],
  isPercent: boolean,
): Chart {
  const scale = outcome.job.log ? "ratio" : isPercent ? "percent" : "absolute";
  const pairs = [...series.flatMap((own) => own.splitPoints()), createExcludedSet(outcome)];
  const named = series.filter(({ style }) => style !== OTHER);
  const levelsBySeries = named.map((own) => listLevels(own, scale, named.length <= MAX_GROUPS_WITH_LIMITS));
  const levels = levelsBySeries.flat();
  // The bands of two groups overlap and cover the panel.
  const banded = named.length === 1 ? levels : [];
  const { box, pointSets, legend } = computeBounds(
    pairs.map((pointSet) => computeDifferences(pointSet, isPercent)),
    { y: [0, ...levels.map(({ value }) => value), ...banded.flatMap(({ interval }) => interval)] },
  );

  const confidence = formatLevel(series.find(({ reports }) => reports.length > 0)?.reports[0].level ?? 0);
  const keys: LegendEntry[] = [];
  if (banded.length > 0)
    keys.push({ name: `${confidence} confidence intervals`, area: banded[0].style.color });
  if (levels.length > 0) keys.push({ name: `In parentheses: ${confidence} CI` });
  const [x, y] = createAxes(outcome, scale);
  return {
    x,
    main: {
      y,
      box,
      pointSets,
      bands: banded.map((level) => createLevelBand(level, box.x)),
      lines: [
        createHorizontalLine(0, ZERO_LINE),
        ...levels.map(({ value, style }) => createHorizontalLine(value, style)),
      ],
    },
    legend: [
      ...named.flatMap((own, i) => createLevelEntries(own, levelsBySeries[i], scale)),
      ...createOtherEntries(series),
      ...legend,
      ...keys,
    ],
  };
}

/** The statistics of the inliers if a method selected them, because the markers then show those. */
function getDifferenceStatistics({ reports }: Series, isPercent: boolean): DifferenceStatistics | undefined {
  const { agreement } = reports.find(({ inliers }) => inliers) ?? reports[0] ?? {};
  return isPercent ? agreement?.percent : agreement;
}

function computeDifferences({ x, y, rows, style }: PointSet, isPercent: boolean): PointSet {
  const [means, differences] = [new Float64Array(x.length), new Float64Array(x.length)];
  let areAllFinite = true;
  for (let i = 0; i < x.length; i++) {
    means[i] = x[i] / 2 + y[i] / 2;
    differences[i] = isPercent ? 100 * ((y[i] - x[i]) / means[i]) : y[i] - x[i];
    areAllFinite &&= Number.isFinite(differences[i]);
  }
  const pointSet = { x: means, y: differences, rows, style };
  return areAllFinite ? pointSet : selectPoints(pointSet, (i) => Number.isFinite(differences[i]));
}

function createAxes(outcome: Outcome, scale: Scale): [Axis, Axis] {
  const [x, y] = [getColumnTitle(outcome, "x"), getColumnTitle(outcome, "y")];
  if (scale === "ratio") {
    return [
      { title: `Geometric mean of ${x} and ${y}${LOG_SCALE_SUFFIX}`, isLog: true },
      { title: `${y} / ${x}${LOG_SCALE_SUFFIX}`, isLog: true },
    ];
  }
  return [
    { title: `Mean of ${x} and ${y}` },
    { title: `${y} − ${x}${scale === "percent" ? " (% of mean)" : ""}` },
  ];
}

/** From top to bottom, as they are drawn. */
function listLevels(series: Series, scale: Scale, hasLimits: boolean): Level[] {
  const statistics = getDifferenceStatistics(series, scale === "percent");
  if (!statistics) return [];
  const { meanDifference, meanDifferenceCI, limits, limitsCI } = statistics;
  const color = series.name === undefined ? "blue" : series.style.color;
  const mean = {
    name: MEAN_NAMES[scale],
    value: meanDifference,
    interval: meanDifferenceCI,
    style: { color, width: 2 },
  };
  if (!hasLimits) return [mean];
  const limitName = `${formatLevel(series.reports[0].level)} limit of agreement`;
  const style = { color, width: 1.25, dash: "7 4" };
  return [
    { name: `Upper ${limitName}`, value: limits[1], interval: limitsCI[1], style },
    mean,
    { name: `Lower ${limitName}`, value: limits[0], interval: limitsCI[0], style },
  ];
}

function createLevelBand({ interval, style }: Level, range: Range): Band {
  const [low, high] = interval.map((y) => range.map((x) => [x, y] as const));
  return { edges: [low, high], fill: style.color };
}

function createLevelEntries({ name, style }: Series, levels: readonly Level[], scale: Scale): LegendEntry[] {
  if (name === undefined) {
    return levels.map((level) => ({
      name: level.name,
      details: [formatLevelValue(level, scale)],
      line: level.style,
    }));
  }
  const details = levels.map((level) => `${level.name}: ${formatLevelValue(level, scale)}`);
  return [{ name, details, point: style, line: { color: style.color, width: 2 } }];
}

/** Each level is rounded by its own interval. */
function formatLevelValue({ value, interval }: Level, scale: Scale): string {
  const format = scale === "ratio" ? LOG_FORMAT : LINEAR_FORMAT;
  const unit = scale === "percent" ? "%" : "";
  return typesetMinus(
    `${format.formatEstimate(value, interval)}${unit} (${format.formatInterval(interval)})`,
  );
}
