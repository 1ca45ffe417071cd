// One bar for each point and series, linked to the plot's selection.
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { Point } from "../../../index.ts";
import { type Size, useSize } from "../hooks.ts";
import { formatShortTick, HorizontalGrid } from "../plot/axes.tsx";
import { formatPath, getPointerPixel } from "../plot/viewport.ts";
import { clampValue } from "../state/geometry.ts";
import { highlightedIndex, hoveredId, items, selectItem } from "../state/store.ts";

export interface Series {
  readonly name: string;
  readonly colorClass: string;
  /** Empty if the series has no result. */
  readonly values: readonly number[];
  readonly formatValue: (value: number) => string;
}

interface BarChartProps {
  readonly title: string;
  /** "Point" or "Match". */
  readonly itemName: string;
  readonly series: readonly Series[];
  /** The scale does not shrink below this, so that values near 0 look small. */
  readonly minTop: number;
}

/** Room for the tick labels, in pixels. */
const LEFT_MARGIN = 40;
/** The fraction of an item's slot that a bar takes. */
const BAR_WIDTH = 0.34;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export function BarChart(props: BarChartProps): JSX.Element {
  const [ref, size] = useSize();
  const index = highlightedIndex.value;
  return (
    <div class="bars">
      <p class="legend">
        <span>{index < 0 ? props.title : `${props.itemName} ${index + 1}`}</span>
        {props.series.map((series) => (
          <span class={`key ${series.colorClass}`}>{describeBar(series, index)}</span>
        ))}
      </p>
      <div class="canvas" ref={ref}>
        {size && items.value.length > 0 && <Bars {...props} size={size} />}
      </div>
    </div>
  );
}

function describeBar({ name, values, formatValue }: Series, index: number): string {
  return index in values ? `${name} ${formatValue(values[index])}` : name;
}

function Bars({ title, itemName, series, minTop, size }: BarChartProps & { size: Size }): JSX.Element {
  const itemCount = items.value.length;
  const top = Math.max(minTop, ...series.flatMap(({ values }) => values));
  const x = scaleLinear([0, itemCount], [LEFT_MARGIN, size.width]);
  const y = scaleLinear([0, top], [size.height - 5, 6]).nice(5);
  const scales = { x, y };
  const index = Math.max(0, highlightedIndex.value);
  const getIdAt = (position: number): number =>
    items.value[clampValue(Math.floor(position), 0, itemCount - 1)].id;
  const getIdAtPointer = (event: MouseEvent): number => getIdAt(x.invert(getPointerPixel(event)[0]));

  return (
    // biome-ignore lint/a11y/useFocusableInteractive: SVG spells it tabindex.
    <svg
      // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: the arrow keys step along the bars.
      role="slider"
      aria-label={title}
      aria-valuemin={1}
      aria-valuemax={itemCount}
      aria-valuenow={index + 1}
      aria-valuetext={[`${itemName} ${index + 1}`, ...series.map((one) => describeBar(one, index))].join(
        ", ",
      )}
      tabindex={0}
      onClick={(event) => selectItem(getIdAtPointer(event))}
      onPointerMove={(event) => {
        hoveredId.value = getIdAtPointer(event);
      }}
      onPointerLeave={() => {
        hoveredId.value = undefined;
      }}
      onKeyDown={(event) => {
        if (!(event.key in KEY_STEPS)) return;
        event.preventDefault();
        selectItem(getIdAt(highlightedIndex.value + KEY_STEPS[event.key]));
      }}
    >
      {highlightedIndex.value >= 0 && (
        <path class="band" d={formatPath(scales, [createBar(index, 1, y.domain()[1])])} />
      )}
      <HorizontalGrid {...scales} ticks={y.domain()} formatLabel={formatShortTick} />
      {series.map(({ colorClass, values }, seriesIndex) => {
        const start = 0.5 + (seriesIndex - series.length / 2) * (BAR_WIDTH + 0.04);
        const bars = values.map((value, i) => createBar(i + start, BAR_WIDTH, value));
        return <path class={`bar ${colorClass}`} d={formatPath(scales, bars)} />;
      })}
    </svg>
  );
}

export function createBar(left: number, width: number, top: number, bottom = 0): Point[] {
  return [
    [left, bottom],
    [left, top],
    [left + width, top],
    [left + width, bottom],
  ];
}
