// The figure, on which a point is selected by mouse, touch or keyboard.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Figure, PointPosition } from "../../../plot/figure.ts";
import { DARK, LIGHT } from "../../../plot/palette.ts";
import { Plot } from "../../../plot/plot.tsx";
import { figure as figureResource } from "../state/analysis.ts";
import { selectedPoint } from "../state/rows.ts";
import { isExcluded, selectedLine, toggleExclusion } from "../state/store.ts";
import { fitWorker } from "../worker/client.ts";

/** In CSS pixels. */
const HIT_RADIUS = matchMedia("(pointer: coarse)").matches ? 22 : 12;

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkScheme.matches);
darkScheme.addEventListener("change", ({ matches }) => {
  isDark.value = matches;
});

type PickerEvent = MouseEvent & { currentTarget: HTMLElement };

/** In the figure's pixels. */
interface HitArea {
  readonly left: number;
  readonly top: number;
  readonly maxDistance: number;
}

export function PointPicker({ figure }: { figure: Figure }): JSX.Element {
  const palette = isDark.value ? DARK : LIGHT;
  const plot = useMemo(() => <Plot figure={figure} palette={palette} />, [figure, palette]);
  const [hovered, setHovered] = useState<PointPosition>();
  const visibleHovered = hovered && figure.points.includes(hovered) ? hovered : undefined;
  const handleMove = (event: PickerEvent & PointerEvent): void => {
    if (event.pointerType === "mouse") setHovered(findNearestMarker(figure, getHitArea(event, figure)));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the slider inside does the same by keyboard.
    // biome-ignore lint/a11y/useKeyWithClickEvents: as above.
    <div
      class={visibleHovered ? "picker is-on-point" : "picker"}
      onPointerMove={handleMove}
      onPointerLeave={() => setHovered(undefined)}
      onClick={(event) => selectNearestPoint(figure, getHitArea(event, figure))}
    >
      {plot}
      <PointSlider points={figure.points} />
      {selectedPoint.value && <Ring figure={figure} point={selectedPoint.value} isSelected />}
      {visibleHovered && <Ring figure={figure} point={visibleHovered} />}
    </div>
  );
}

function PointSlider({ points }: { points: readonly PointPosition[] }): JSX.Element | null {
  const stops = useMemo(() => {
    // A row that is in two panels is visited once.
    const byRow = new Map(points.toReversed().map((point) => [point.row, point]));
    return [...byRow.values()].sort((a, b) => a.left - b.left || a.row - b.row);
  }, [points]);
  if (stops.length === 0) return null;
  const index = Math.max(
    0,
    stops.findIndex(({ row }) => row === selectedLine.value),
  );
  const selectStop = (stopIndex: number): void => {
    selectedLine.value = stops[stopIndex].row;
  };
  const handleKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape") selectedLine.value = undefined;
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (selectedLine.value !== undefined) toggleExclusion(selectedLine.value);
  };
  return (
    <input
      type="range"
      class="visually-hidden"
      aria-label="Points from left to right. Enter excludes or includes one."
      aria-valuetext={describePoint(stops[index])}
      max={stops.length - 1}
      value={index}
      onFocus={() => selectedLine.value ?? selectStop(0)}
      onInput={({ currentTarget }) => selectStop(currentTarget.valueAsNumber)}
      onKeyDown={handleKey}
    />
  );
}

function Ring({
  figure,
  point,
  isSelected,
}: {
  figure: Figure;
  point: PointPosition;
  isSelected?: boolean;
}): JSX.Element {
  return (
    <div
      class={isSelected ? "ring is-selected" : "ring"}
      aria-hidden="true"
      style={{ "--x": point.left / figure.width, "--y": point.top / figure.height }}
    >
      {!isSelected && <span>{describePoint(point)}</span>}
    </div>
  );
}

function getHitArea({ currentTarget, clientX, clientY }: PickerEvent, figure: Figure): HitArea {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  const scale = figure.width / width;
  return { left: scale * (clientX - left), top: scale * (clientY - top), maxDistance: scale * HIT_RADIUS };
}

function findNearestMarker({ points }: Figure, area: HitArea): PointPosition | undefined {
  const getDistance = ({ left, top }: PointPosition): number => Math.hypot(left - area.left, top - area.top);
  return points
    .filter((point) => getDistance(point) <= area.maxDistance)
    .sort((a, b) => getDistance(a) - getDistance(b))[0];
}

async function selectNearestPoint(figure: Figure, area: HitArea): Promise<void> {
  const request = figureResource.current.value?.request;
  // Only the worker knows the points of a shaded region.
  const point =
    findNearestMarker(figure, area) ??
    (request && (await fitWorker.call("findNearestRow", { ...request, ...area }).catch(() => undefined)));
  selectedLine.value = point?.row;
}

function describePoint({ row, text }: PointPosition): string {
  return `Row ${row}: ${text}${isExcluded(row) ? ", excluded" : ""}`;
}
