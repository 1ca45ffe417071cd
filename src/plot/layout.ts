// Positions a chart's title, panels, axes and legend in a figure of a given width.
import { drawGrid, drawXAxis, drawYAxis, layOutXAxis, layOutYAxis } from "./axes.ts";
import type { Chart, Panel } from "./chart.ts";
import type { Box } from "./clip.ts";
import { createFrame, type Figure, type Frame, type Label, mergeDrawings } from "./figure.ts";
import { drawLegend } from "./legend.ts";
import { drawPanel } from "./panel.ts";
import { clamp, getSpan, type Range } from "./range.ts";
import { wrapText } from "./text.ts";

interface PanelLayout {
  readonly title: readonly Label[];
  /** The main panel first. */
  readonly panels: readonly { readonly panel: Panel; readonly frame: Frame }[];
  /** The width of the y axes. */
  readonly depth: number;
}

/** 18 cm at 96 pixels an inch: a journal's full page width, with text at 9 points. */
export const PRINT_WIDTH = 680;

const MARGIN = 14;
const PANEL_GAP = 18;
const RESIDUAL_HEIGHT = 112;
/** The main panel is about 8 by 5, but high enough to read on a phone and low enough to fit a laptop. */
const ASPECT_RATIO = 0.56;
const MIN_HEIGHT = 260;
const MAX_HEIGHT = 440;
const TITLE_SIZE = 15;
const TITLE_LINE_HEIGHT = 20;
const MAX_TITLE_LINES = 3;
const BOLD_WIDTH_FACTOR = 1.06;

export function computeLayout(chart: Chart, width: number): Figure {
  const { title, panels, depth } = layOutPanels(chart, width);
  const lowest = panels[panels.length - 1].frame;
  const xAxis = layOutXAxis(chart.x, lowest.box.x, lowest.width);
  const axes = panels.map(({ panel, frame }) => {
    const yAxis = layOutYAxis(panel.y, frame.box.y, frame.height);
    return { shapes: drawGrid(frame, xAxis, yAxis), labels: drawYAxis(frame, yAxis, depth) };
  });
  const contents = panels.map(({ panel, frame }) => drawPanel(frame, chart.x, panel));
  const legend = drawLegend([...chart.legend, ...contents[0].legend], {
    top: lowest.top + lowest.height + xAxis.depth + MARGIN,
    range: [MARGIN / 2, width - MARGIN / 2],
    preferredLeft: lowest.left,
  });
  return {
    width,
    height: Math.ceil(legend.bottom + MARGIN / 2),
    description: describeChart(chart),
    points: contents.flatMap(({ points }) => points),
    ...mergeDrawings([
      { labels: title },
      ...axes,
      ...contents,
      { labels: drawXAxis(lowest, xAxis, width) },
      legend,
    ]),
  };
}

/** Does not read the points, so its time does not depend on their number. */
export function layOutPanels(chart: Chart, width: number): PanelLayout {
  const { title = "", main, residuals, aspect, maxPanelHeight = MAX_HEIGHT } = chart;
  const measureDepth = (box: Box, height: number): number =>
    Math.max(
      layOutYAxis(main.y, box.y, height).depth,
      residuals ? layOutYAxis(residuals.y, residuals.box.y, RESIDUAL_HEIGHT).depth : 0,
    );
  const fitPanel = (depth: number): { box: Box; width: number; height: number } => {
    const available = width - depth - MARGIN;
    const side = Math.min(available, maxPanelHeight);
    if (aspect === "square") return { box: main.box, width: side, height: side };
    const height = Math.round(clamp(width * ASPECT_RATIO, [MIN_HEIGHT, maxPanelHeight]));
    return { box: aspect ? equalizeScales(main.box, available, height) : main.box, width: available, height };
  };
  // The axis's width depends on its ticks, which depend on the panel's size: one iteration settles both.
  const estimate = fitPanel(measureDepth(main.box, MIN_HEIGHT));
  const depth = measureDepth(estimate.box, estimate.height);
  const { box, ...size } = fitPanel(depth);

  const left = depth + Math.floor((width - depth - MARGIN - size.width) / 2);
  const titleLines = wrapText(title, TITLE_SIZE, (width - 2 * MARGIN) / BOLD_WIDTH_FACTOR, MAX_TITLE_LINES);
  const top = MARGIN + (titleLines.length && titleLines.length * TITLE_LINE_HEIGHT + MARGIN / 2);
  const panels = [{ panel: main, frame: createFrame(box, { left, top, ...size }) }];
  if (residuals) {
    const rectangle = {
      left,
      top: top + size.height + PANEL_GAP,
      width: size.width,
      height: RESIDUAL_HEIGHT,
    };
    panels.push({ panel: residuals, frame: createFrame({ x: box.x, y: residuals.box.y }, rectangle) });
  }
  return { title: titleLines.map((text, i) => createTitleLabel(text, width / 2, i)), panels, depth };
}

function createTitleLabel(text: string, x: number, lineIndex: number): Label {
  const y = MARGIN / 2 + TITLE_SIZE + lineIndex * TITLE_LINE_HEIGHT;
  return { text, x, y, color: "ink", size: TITLE_SIZE, anchor: "middle", isBold: true };
}

/** Widens one range until a unit has the same length on both axes. */
function equalizeScales({ x, y }: Box, width: number, height: number): Box {
  const unitsPerPixel = Math.max(getSpan(x) / width, getSpan(y) / height);
  const widenRange = (range: Range, pixels: number): Range => {
    const extra = (unitsPerPixel * pixels - getSpan(range)) / 2;
    return [range[0] - extra, range[1] + extra];
  };
  return { x: widenRange(x, width), y: widenRange(y, height) };
}

function describeChart({ title, x, main, legend }: Chart): string {
  const values = legend.flatMap(({ name, details }) =>
    details?.length ? `${name}: ${details.join(", ")}` : [],
  );
  return [title ?? [], `${main.y.title} against ${x.title}`, values].flat().join(". ");
}
