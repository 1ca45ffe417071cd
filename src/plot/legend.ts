// The legend is below the plot, where it cannot cover a point.
import type { ErrorShape, LegendEntry } from "./chart.ts";
import { type Drawing, type Label, mergeDrawings, type Shape } from "./figure.ts";
import { drawMarkers, FULL_RADIUS } from "./markers.ts";
import type { ColorToken } from "./palette.ts";
import { getSpan, type Range } from "./range.ts";
import { BAND_OPACITY } from "./styles.ts";
import { measureText, measureWidest, SMALL_TEXT, wrapText } from "./text.ts";

interface LegendArea {
  readonly top: number;
  /** The available horizontal range. */
  readonly range: Range;
  /** The legend starts here, unless it needs the whole range. */
  readonly preferredLeft: number;
}

type Block = Drawing & { readonly bottom: number };

const SWATCH_WIDTH = 26;
const INDENT = SWATCH_WIDTH + 8;
const GAP = 12;
const COLUMN_GAP = 20;
const LINE_HEIGHT = 15;
const ROW_GAP = 3;
const NO_BREAK_SPACE = "\u00a0";
const MAX_NAME_LINES = 2;
/** A table with fewer rows than this is not split into columns. */
const MIN_SPLIT_COUNT = 5;
/** Path data from the left middle of a swatch. */
const ERROR_SWATCHES: Record<ErrorShape, string> = {
  bars: "m4 0h18m-9 -6v12",
  "x-bars": "m4 0h18m0 -2.5v5m-18 0v-5",
  "y-bars": "m13 -6v12m-2.5 0h5m0 -12h-5",
  ellipses: "m4 4a10 4 -24 0 0 18 -8a10 4 -24 0 0 -18 8",
};

/** Entries with details form a table, and the others flow below it. */
export function drawLegend(
  entries: readonly LegendEntry[],
  { top, range, preferredLeft }: LegendArea,
): Block {
  const { rows = [], keys = [] } = Object.groupBy(entries, ({ details }) => (details ? "rows" : "keys"));
  const nameWidth = measureWidest(
    rows.map(({ name }) => name),
    SMALL_TEXT,
  );
  const detailWidth = measureWidest(
    rows.flatMap(({ details = [] }) => details),
    SMALL_TEXT,
  );
  const rowWidth = INDENT + nameWidth + GAP + detailWidth;
  const maxColumnCount = Math.floor((getSpan(range) + COLUMN_GAP) / (rowWidth + COLUMN_GAP));
  const columnCount = rows.length < MIN_SPLIT_COUNT ? 1 : Math.max(1, maxColumnCount);
  const tableWidth = columnCount * (rowWidth + COLUMN_GAP) - COLUMN_GAP;
  const isNarrow = preferredLeft - range[0] > getSpan(range) / 4 || getSpan(range) < 500;
  const left = Math.round(Math.max(range[0], Math.min(isNarrow ? 0 : preferredLeft, range[1] - tableWidth)));

  // Long names wrap beside their details. If that leaves them too little width, the details go below.
  const available = range[1] - left - INDENT;
  const remainder = available - GAP - detailWidth;
  const isStacked =
    remainder < Math.min(nameWidth, Math.max(available / 3, nameWidth / MAX_NAME_LINES + GAP * 2));
  const nameLimit = isStacked ? available : Math.min(nameWidth, remainder);
  const drawRow = (entry: LegendEntry, x: number, y: number): Block => {
    const name = drawText(wrapText(entry.name, SMALL_TEXT, nameLimit, MAX_NAME_LINES), x + INDENT, y, "ink");
    const lines = (entry.details ?? []).flatMap((detail) => wrapDetail(detail, available));
    const details = isStacked
      ? drawText(lines, x + INDENT, name.bottom, "ink")
      : drawText(lines, x + INDENT + nameLimit + GAP, y, "ink");
    const bottom = Math.max(name.bottom, details.bottom) + ROW_GAP;
    return { ...mergeDrawings([{ shapes: drawSwatch(entry, x, y) }, name, details]), bottom };
  };
  const rowCount = Math.ceil(rows.length / columnCount);
  const blocks: Block[] = [];
  for (const [i, entry] of rows.entries()) {
    const x = left + Math.round(Math.floor(i / rowCount) * (rowWidth + COLUMN_GAP));
    blocks.push(drawRow(entry, x, i % rowCount === 0 ? top : blocks[i - 1].bottom));
  }
  const tableBottom = Math.max(top, ...blocks.map(({ bottom }) => bottom + ROW_GAP));
  const flow = drawKeys(keys, [left, range[1]], tableBottom);
  return { ...mergeDrawings([...blocks, flow]), bottom: flow.bottom };
}

/** Does not break a line inside parentheses, such as "(1.03 ± 0.02)". */
function wrapDetail(detail: string, width: number): string[] {
  const joined = detail.replace(/\([^()]*\)/g, (group) => group.replaceAll(" ", NO_BREAK_SPACE));
  return wrapText(joined, SMALL_TEXT, width).map((line) => line.replaceAll(NO_BREAK_SPACE, " "));
}

/** Keys with a swatch come first. The notes, which have none, start on a new line. */
function drawKeys(entries: readonly LegendEntry[], [left, right]: Range, top: number): Block {
  const { keys = [], notes = [] } = Object.groupBy(entries, (entry) =>
    drawSwatch(entry, 0, 0).length > 0 ? "keys" : "notes",
  );
  let [x, y, bottom] = [left, top, top];
  const drawings = keys.map((entry): Drawing => {
    const lines = wrapText(entry.name, SMALL_TEXT, right - left - INDENT, MAX_NAME_LINES);
    const width = Math.ceil(INDENT + measureText(entry.name, SMALL_TEXT));
    if (x + width > right) [x, y] = [left, bottom];
    const text = drawText(lines, x + INDENT, y, "ink");
    const shapes = drawSwatch(entry, x, y);
    [x, bottom] = [x + width + GAP, Math.max(bottom, text.bottom + ROW_GAP)];
    return { shapes, labels: text.labels };
  });
  const paragraph = notes.map(({ name }) => `${name}.`).join(" ");
  const text = drawText(wrapText(paragraph, SMALL_TEXT, right - left), left, bottom, "muted");
  return { ...mergeDrawings([...drawings, text]), bottom: text.bottom };
}

function drawText(lines: readonly string[], x: number, top: number, color: ColorToken): Block {
  const labels = lines.map(
    (text, i): Label => ({
      text,
      x,
      y: top + (i + 0.5) * LINE_HEIGHT + SMALL_TEXT / 3,
      color,
      size: SMALL_TEXT,
    }),
  );
  return { shapes: [], labels, bottom: top + lines.length * LINE_HEIGHT };
}

function drawSwatch({ area, line, point, errors }: LegendEntry, left: number, top: number): Shape[] {
  const middle = top + LINE_HEIGHT / 2;
  const shapes: (Shape | undefined)[] = [
    area && { d: `M${left} ${middle - 5}h${SWATCH_WIDTH}v10H${left}`, fill: area, fillOpacity: BAND_OPACITY },
    errors && { d: `M${left} ${middle}${ERROR_SWATCHES[errors]}`, stroke: { color: "muted", width: 0.8 } },
    line && { d: `M${left} ${middle}h${SWATCH_WIDTH}`, stroke: line },
    point && drawMarkers([[left + SWATCH_WIDTH / 2, middle]], point, FULL_RADIUS),
  ];
  return shapes.filter((shape) => shape !== undefined);
}
