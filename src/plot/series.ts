// An outcome's points, divided by how they are drawn: by group or by found line, with the outliers apart.

import type { Column } from "../core/points.ts";
import { computeMeans } from "../fit/closed-form/deming.ts";
import { formatCount } from "../format/text.ts";
import type { Report } from "../inference/report.ts";
import { type GroupOutcome, isFailure, type Outcome } from "../job/outcome.ts";
import type { JobPoints } from "../job/points.ts";
import type { FoundLine } from "../robust/find-lines.ts";
import type { LegendEntry, PointSet, PointStyle } from "./chart.ts";
import { selectPoints } from "./point-sets.ts";
import {
  DEFAULT_POINT,
  getSeriesStyle,
  OTHER,
  OUTLIER,
  SERIES_STYLE_COUNT,
  UNASSIGNED,
  ZERO_WEIGHT,
} from "./styles.ts";

export interface Series {
  /** Absent if the figure has one series, and for the points that are on no found line. */
  readonly name?: string;
  readonly style: PointStyle;
  readonly reports: readonly Report[];
  readonly found?: FoundLine & { readonly index: number };
  /** All the points of its group. With duplicate readings, x and y are their means. */
  readonly points: JobPoints;
  /** Its own points, then those that its line ignores. `y` replaces the points' y. */
  splitPoints(y?: Column): PointSet[];
}

/** The number of series that keep a name and a style when there are more series than styles. */
const FALLBACK_NAMED_COUNT = 8;

export function createSeries({ job, groups }: Outcome): Series[] {
  const seriesCount = groups.reduce((sum, { found }) => sum + (found?.lines.length ?? 1), 0);
  const namedCount = seriesCount <= SERIES_STYLE_COUNT ? seriesCount : FALLBACK_NAMED_COUNT;
  let index = 0;
  const getNextStyle = (): PointStyle => (index < namedCount ? getSeriesStyle(index++) : OTHER);
  return groups.flatMap((group) => {
    if (!group.points) return [];
    if (job.kind === "lines") return createFoundSeries(group, group.points, getNextStyle);
    const style = group.name === undefined ? DEFAULT_POINT : getNextStyle();
    return createFittedSeries(group, averageDuplicates(group.points), style);
  });
}

/** The entry for the series that have no style of their own, if there are any. */
export function createOtherEntries(series: readonly Series[]): LegendEntry[] {
  const others = series.filter(({ style }) => style === OTHER);
  if (others.length === 0) return [];
  return [
    { name: `Other ${others[0].found ? "lines" : "groups"} (${formatCount(others.length)})`, point: OTHER },
  ];
}

function createFittedSeries(group: GroupOutcome, points: JobPoints, style: PointStyle): Series {
  const reports = group.fits.filter((fit): fit is Report => !isFailure(fit));
  const inliers = reports.find((report) => report.inliers)?.inliers;
  const weights = points.weights?.includes(0) ? points.weights : undefined;
  const getStyle = (i: number): PointStyle => {
    if (weights?.[i] === 0) return ZERO_WEIGHT;
    return inliers?.[i] === 0 ? OUTLIER : style;
  };
  const splitPoints = (y: Column = points.y): PointSet[] => {
    const all = { x: points.x, y, rows: points.lines, style };
    if (!inliers && !weights) return [all];
    return [style, OUTLIER, ZERO_WEIGHT].map((own) =>
      selectPoints({ ...all, style: own }, (i) => getStyle(i) === own),
    );
  };
  return { name: formatGroupName(group), style, reports, points, splitPoints };
}

function createFoundSeries(group: GroupOutcome, points: JobPoints, getNextStyle: () => PointStyle): Series[] {
  const { lines = [], labels } = group.found ?? {};
  const createLabelSeries = (label: number, style: PointStyle): Series => ({
    style,
    reports: [],
    points,
    splitPoints: (y = points.y) => [
      selectPoints({ x: points.x, y, rows: points.lines, style }, (i) => (labels?.[i] ?? -1) === label),
    ],
  });
  const prefix = group.name === undefined ? "Line" : `${formatGroupName(group)}, line`;
  const lineSeries = lines.map((line, index) => ({
    ...createLabelSeries(index, getNextStyle()),
    name: `${prefix} ${index + 1}`,
    found: { ...line, index },
  }));
  return [createLabelSeries(-1, UNASSIGNED), ...lineSeries];
}

function formatGroupName({ name }: GroupOutcome): string | undefined {
  return name === "" ? "(blank)" : name;
}

function averageDuplicates(points: JobPoints): JobPoints {
  if (!points.xReplicate && !points.yReplicate) return points;
  return {
    ...points,
    x: computeMeans(points.x, points.xReplicate),
    y: computeMeans(points.y, points.yReplicate),
  };
}
