// The lines of every series, with their bands and their legend entries.

import type { Method } from "../core/options/descriptor.ts";
import { isNearlyVertical } from "../format/equation.ts";
import { formatLevel } from "../format/numbers.ts";
import type { BandKind } from "../inference/line-estimate.ts";
import type { Report } from "../inference/report.ts";
import { getMethods } from "../job/job.ts";
import type { Outcome } from "../job/outcome.ts";
import { isCalibration } from "../job/questions.ts";
import { sampleBand } from "./band.ts";
import type { Band, ChartLine, LegendEntry, LineStyle } from "./chart.ts";
import type { Box } from "./clip.ts";
import { computeExtent, getSpan, padRange } from "./range.ts";
import type { Series } from "./series.ts";
import { getMethodStyle, OTHER, OTHER_LINE, PREDICTION_EDGE } from "./styles.ts";

/** More bands than this, or those of more methods on the same points, cannot be told apart. */
const MAX_BAND_COUNT = 4;
const MAX_BANDED_METHOD_COUNT = 2;
/** Among more series than this, the lines of the unnamed ones would only hide their points. */
const MAX_SERIES_WITH_LINES = 500;
const MAX_SERIES_WITH_THICK_LINES = 12;
/** A band lower than this fraction of the panel is hidden by its line. */
const MIN_BAND_FRACTION = 1 / 200;

/** Solid lines come first, because they would hide a dashed line where two fits agree. */
export function createFitLines(series: readonly Series[], outcome: Outcome): ChartLine[] {
  const methods = getMethods(outcome.job);
  const thinLine = (style: LineStyle): LineStyle =>
    series.length > MAX_SERIES_WITH_THICK_LINES && style !== OTHER_LINE ? { ...style, width: 1 } : style;
  return series
    .filter(({ style }) => style !== OTHER || series.length <= MAX_SERIES_WITH_LINES)
    .flatMap((own) => [
      ...createFoundLines(own),
      ...own.reports.map((report) => ({
        anchor: report.anchor,
        slope: report.slope,
        style: thinLine(getLineStyle(own, report.method, methods)),
        limits: getLineLimits(own, report),
      })),
    ])
    .reverse()
    .sort((a, b) => Number(!b.style.dash) - Number(!a.style.dash));
}

/** The color identifies the group, or else the method. The dash always identifies the method. */
export function getLineStyle(
  { name, style }: Series,
  method?: Method,
  methods: readonly Method[] = [],
): LineStyle {
  if (style === OTHER) return OTHER_LINE;
  const methodStyle = method ? getMethodStyle(method, methods) : { color: style.color, width: 2 };
  return name === undefined ? methodStyle : { ...methodStyle, color: style.color };
}

function createFoundLines(series: Series): ChartLine[] {
  if (!series.found) return [];
  const { anchor, slope, ends, index } = series.found;
  const [x, y] = [0, 1].map((axis) => computeExtent([ends.map((end) => end[axis])]));
  const tag = series.style === OTHER ? undefined : String(index + 1);
  return [{ anchor, slope, style: getLineStyle(series), limits: Math.abs(slope) > 1 ? { y } : { x }, tag }];
}

/** A group's line ends just past its own points. */
function getLineLimits({ name, points }: Series, report: Report): Partial<Box> | undefined {
  if (name === undefined) return undefined;
  const axis = report.slope === Infinity || isNearlyVertical(report) ? "y" : "x";
  return { [axis]: padRange(computeExtent([points[axis]])) };
}

export function createBands(
  series: readonly Series[],
  { job }: Outcome,
  box: Box,
): { bands: Band[]; legend: LegendEntry[] } {
  const methods = getMethods(job);
  const fits = series.flatMap((own) => own.reports.map((report) => ({ own, report })));
  if (fits.length === 0 || fits.length > MAX_BAND_COUNT || methods.length > MAX_BANDED_METHOD_COUNT) {
    return { bands: [], legend: [] };
  }
  const sampleAll = (kind: BandKind): (Pick<Band, "edges"> & Pick<LineStyle, "color">)[] =>
    fits.flatMap(({ own, report }) => {
      const edges = sampleBand(report, getLineLimits(own, report)?.x ?? box.x, kind);
      return isVisible(edges, box) ? { edges, color: getLineStyle(own, report.method, methods).color } : [];
    });
  const confidence = sampleAll("confidence");
  const prediction = isCalibration(job) ? sampleAll("prediction") : [];
  const level = formatLevel(fits[0].report.level);
  const legend: LegendEntry[] = [];
  if (confidence.length > 0) {
    legend.push({
      name: `${level} confidence band`,
      area: confidence.length === 1 ? confidence[0].color : "muted",
    });
  }
  if (prediction.length > 0) {
    const color = prediction.length === 1 ? prediction[0].color : "muted";
    legend.push({ name: `${level} prediction band`, line: { ...PREDICTION_EDGE, color } });
  }
  return {
    bands: [
      ...confidence.map(({ edges, color }) => ({ edges, fill: color })),
      ...prediction.map(({ edges, color }) => ({ edges, stroke: { ...PREDICTION_EDGE, color } })),
    ],
    legend,
  };
}

function isVisible([low, high]: Band["edges"], box: Box): boolean {
  return low.some(([, y], i) => high[i][1] - y > MIN_BAND_FRACTION * getSpan(box.y));
}
