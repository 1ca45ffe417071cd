// Grid lines, ticks, tick labels and titles around a frame.
import type { Axis, LineStyle } from "./chart.ts";
import { type Frame, formatPath, type Label, type Shape } from "./figure.ts";
import { getSpan, type Range } from "./range.ts";
import { LARGE_TEXT, measureText, measureWidest, SMALL_TEXT, wrapText } from "./text.ts";
import { computeTicks } from "./ticks/index.ts";
import type { Tick, Ticks } from "./ticks/linear.ts";

export interface AxisLayout extends Ticks {
  readonly titleLines: readonly string[];
  /** The distance from the frame to the far edge of the title. */
  readonly depth: number;
}

const GRID: LineStyle = { color: "grid", width: 1 };
const EDGE: LineStyle = { color: "muted", width: 1 };
const TICK_LENGTH = 5;
const MINOR_TICK_LENGTH = 2.5;
/** Approximate pixels between ticks. */
const X_SPACING = 80;
const Y_SPACING = 55;
const TITLE_LINE_HEIGHT = 16;
const MAX_TITLE_LINES = 2;
/** From the frame to the baseline of the x labels. */
const X_LABEL_OFFSET = 19;
/** The sum of the margins on both sides of the y labels. */
const Y_LABEL_MARGINS = 22;

export function layOutYAxis(axis: Axis, range: Range, height: number): AxisLayout {
  const ticks = computeTicks(axis, range, Math.max(3, Math.round(height / Y_SPACING)));
  const titleLines = wrapTitle(axis, ticks, height + 2 * LARGE_TEXT);
  const depth =
    Math.ceil(measureLabels(ticks.ticks)) + Y_LABEL_MARGINS + TITLE_LINE_HEIGHT * titleLines.length;
  return { ...ticks, titleLines, depth };
}

/** Reduces the number of ticks until their labels do not overlap. */
export function layOutXAxis(axis: Axis, range: Range, width: number): AxisLayout {
  const hasOverlap = ({ ticks }: Ticks): boolean => {
    const minGap = (measureLabels(ticks) + SMALL_TEXT / 2) * (getSpan(range) / width);
    return ticks.some(({ value }, i) => i > 0 && value - ticks[i - 1].value < minGap);
  };
  let count = Math.max(4, Math.round(width / X_SPACING));
  let ticks = computeTicks(axis, range, count);
  while (count > 1 && hasOverlap(ticks)) ticks = computeTicks(axis, range, --count);
  const titleLines = wrapTitle(axis, ticks, width);
  return {
    ...ticks,
    titleLines,
    depth: X_LABEL_OFFSET + SMALL_TEXT / 2 + TITLE_LINE_HEIGHT * titleLines.length,
  };
}

/** The suffix is needed to read the ticks, so it is never truncated. */
function wrapTitle({ title }: Axis, { suffix = "" }: Ticks, length: number): string[] {
  const lines = wrapText(`${title} ${suffix}`, LARGE_TEXT, length, MAX_TITLE_LINES);
  if (lines.join(" ").endsWith(suffix)) return lines;
  return [...wrapText(title, LARGE_TEXT, length, MAX_TITLE_LINES), ...wrapText(suffix, LARGE_TEXT, length)];
}

function measureLabels(ticks: readonly Tick[]): number {
  return measureWidest(
    ticks.map(({ label }) => label),
    SMALL_TEXT,
  );
}

/** The grid, and the left and bottom edges with their ticks. */
export function drawGrid(frame: Frame, x: AxisLayout, y: AxisLayout): Shape[] {
  const { left, top, width, height } = frame;
  const formatRules = (values: readonly (readonly number[])[], dx: number, dy: number): string =>
    [
      ...values[0].map((value) => `${formatPath([[frame.x(value), top + height]])}v${dy}`),
      ...values[1].map((value) => `${formatPath([[left, frame.y(value)]])}h${dx}`),
    ].join("");
  const major = [x, y].map(({ ticks }) => ticks.map(({ value }) => value));
  const minor = [x, y].map(({ minorTicks = [] }) => minorTicks);
  const ticks =
    formatRules(major, -TICK_LENGTH, TICK_LENGTH) + formatRules(minor, -MINOR_TICK_LENGTH, MINOR_TICK_LENGTH);
  return [
    { d: formatRules(major, width, -height), stroke: GRID },
    { d: `M${left} ${top}v${height}h${width}${ticks}`, stroke: EDGE },
  ];
}

/** `depth` is shared by the panels, so that their titles align. */
export function drawYAxis(frame: Frame, { ticks, titleLines }: AxisLayout, depth: number): Label[] {
  const [right, middle] = [frame.left - TICK_LENGTH - 3, frame.top + frame.height / 2];
  return [
    ...ticks.map(({ value, label }) => createTickLabel(label, right, frame.y(value) + SMALL_TEXT / 3, "end")),
    ...titleLines.map((line, i) => ({
      ...createTitleLabel(line, frame.left - depth + TITLE_LINE_HEIGHT * (i + 1), middle),
      isRotated: true,
    })),
  ];
}

export function drawXAxis(
  frame: Frame,
  { ticks, titleLines, depth }: AxisLayout,
  figureWidth: number,
): Label[] {
  const [middle, bottom] = [frame.left + frame.width / 2, frame.top + frame.height];
  const firstBaseline = bottom + depth - TITLE_LINE_HEIGHT * (titleLines.length - 1);
  return [
    ...ticks
      .filter(({ value, label }) => frame.x(value) + measureText(label, SMALL_TEXT) / 2 <= figureWidth)
      .map(({ value, label }) => createTickLabel(label, frame.x(value), bottom + X_LABEL_OFFSET, "middle")),
    ...titleLines.map((line, i) => createTitleLabel(line, middle, firstBaseline + TITLE_LINE_HEIGHT * i)),
  ];
}

function createTickLabel(text: string, x: number, y: number, anchor: Label["anchor"]): Label {
  return { text, x, y, color: "muted", size: SMALL_TEXT, anchor };
}

function createTitleLabel(text: string, x: number, y: number): Label {
  return { text, x, y, color: "ink", size: LARGE_TEXT, anchor: "middle" };
}
