import type { JSX } from "preact";
import { formatNumber, typesetMinus } from "../../../format/numbers.ts";
import type { Point } from "../../../index.ts";
import { formatTick } from "../format.ts";
import { clampValue } from "../state/geometry.ts";
import { formatPath, type Scales, type Viewport } from "./viewport.ts";

/** In pixels. */
const GRID_SPACING = { min: 22, max: 56 };
const CHARACTER_WIDTH = 7;
const LABEL_GAP = 14;

function formatGridTick(tick: number): string {
  return typesetMinus(formatNumber(tick, 15));
}

/** The plot's grid, with tick labels along its edges and the name of each axis. */
export function Grid({ viewport, labels }: { viewport: Viewport; labels: readonly string[] }): JSX.Element {
  const { x, y, box, width, height } = viewport;
  // Tick counts in proportion to the axes' lengths give square cells.
  const spacing = clampValue(Math.min(width, height) / 10, GRID_SPACING.min, GRID_SPACING.max);
  const [xTicks, yTicks] = [x.ticks(width / spacing), y.ticks(height / spacing)];
  const createVerticalLine = (tick: number): Point[] => box.y.map((end) => [tick, end]);
  const createHorizontalLine = (tick: number): Point[] => box.x.map((end) => [end, tick]);
  const labelWidth = CHARACTER_WIDTH * Math.max(...xTicks.map((tick) => formatGridTick(tick).length));
  const selectTicks = (ticks: number[], minPixels: number): number[] => {
    const step = ticks[1] - ticks[0];
    const stride = [2, 4, 10, 20].find((count) => count * step * viewport.pixelsPerUnit >= minPixels) ?? 1;
    return ticks.filter((tick) => Math.round(tick / step) % stride === 0);
  };
  const isClearOfCorners = (tick: number): boolean =>
    x(tick) > 30 + labelWidth / 2 && x(tick) < width - labelWidth / 2;
  const xAxisPixel = y(0) > 60 && y(0) < height - 20 ? y(0) : height - 18;
  const yAxisPixel = x(0) > 60 && x(0) < width / 1.5 ? x(0) : 0;
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in the grid takes focus.
    <g aria-hidden="true">
      <path
        class="grid"
        d={formatPath(viewport, [...xTicks.map(createVerticalLine), ...yTicks.map(createHorizontalLine)])}
      />
      <path
        class="axis"
        d={formatPath(viewport, [
          ...xTicks.filter((tick) => tick === 0).map(createVerticalLine),
          ...yTicks.filter((tick) => tick === 0).map(createHorizontalLine),
        ])}
      />
      {selectTicks(xTicks, labelWidth + LABEL_GAP)
        .filter(isClearOfCorners)
        .map((tick) => (
          <text class="tick" x={x(tick)} y={height - 6} text-anchor="middle">
            {formatGridTick(tick)}
          </text>
        ))}
      {selectTicks(yTicks, 0)
        .filter((tick) => y(tick) > 28 && y(tick) < height - 22)
        .map((tick) => (
          <text class="tick" x={6} y={y(tick) + 4}>
            {formatGridTick(tick)}
          </text>
        ))}
      <text class="symbol" x={width - 7} y={xAxisPixel - 6} text-anchor="end">
        x<tspan class="tick">{labels[0]}</tspan>
      </text>
      <text class="symbol" x={yAxisPixel + 7} y={15}>
        y<tspan class="tick">{labels[1]}</tspan>
      </text>
    </g>
  );
}

interface HorizontalGridProps extends Scales {
  readonly ticks: number[];
  readonly formatLabel?: (tick: number) => string;
}

/** A chart's horizontal grid lines, with tick labels to their left. */
export function HorizontalGrid({ x, y, ticks, formatLabel = formatTick }: HorizontalGridProps): JSX.Element {
  const [left, right] = x.range();
  return (
    <>
      {ticks.map((tick) => (
        <g transform={`translate(0 ${y(tick)})`}>
          <line class={tick ? "grid" : "axis"} x1={left} x2={right} />
          <text class="tick" x={left - 5} y={4} text-anchor="end">
            {formatLabel(tick)}
          </text>
        </g>
      ))}
    </>
  );
}

/** A tick label of at most six characters, in any units. */
export function formatShortTick(tick: number): string {
  const isPlain = tick === 0 || (tick >= 1e-3 && tick < 1e5);
  return isPlain ? formatTick(tick) : typesetMinus(tick.toExponential(1).replace(/(\.0)?e\+?/, "e"));
}
