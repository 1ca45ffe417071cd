// The markers of a plot's points, which take the keyboard focus.
import type { JSX, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Point } from "../../../index.ts";
import { findItemIndex, highlightedIndex, isPointerDown, items, selectedId } from "../state/store.ts";
import { formatPath, type Viewport } from "./viewport.ts";

interface HandlesProps {
  readonly viewport: Viewport;
  /** In the order of the store's `items`. */
  readonly positions: readonly Point[];
  readonly describePoint: (index: number, position: Point) => string;
}

/** Above this many points, smaller markers keep the lines visible. */
const DENSE_POINT_COUNT = 60;
const SMALL_PLOT_SIZE = 300;
/** Updating more elements than this in each frame of a drag is too slow. */
const MAX_UPDATES_PER_FRAME = 100;

export function focusHandle(container: Element, id: number | undefined, options?: FocusOptions): void {
  container.querySelector<SVGElement>(`[data-id="${id}"]`)?.focus({ preventScroll: true, ...options });
}

/** Focuses the selected point once it has been rendered, so that the keys act on a point that was just added. */
export function focusSelectedHandle(container: Element, options?: FocusOptions): void {
  requestAnimationFrame(() => focusHandle(container, selectedId.value, options));
}

export function getHandleId(target: EventTarget | null): number | undefined {
  const id = target instanceof SVGElement ? target.dataset.id : undefined;
  return id === undefined ? undefined : Number(id);
}

export function Handles({ viewport, positions, describePoint }: HandlesProps): JSX.Element {
  // Preact skips a node that it has rendered before, so dragging a point redraws one handle.
  const cache = useRef<{ props: HandleProps; node: VNode }[]>([]);
  const isSmall = Math.min(viewport.width, viewport.height) < SMALL_PLOT_SIZE;
  const radius = (positions.length > DENSE_POINT_COUNT ? 2.75 : 4.25) * (isSmall ? 0.8 : 1);
  const tabStopIndex = Math.max(0, findItemIndex(selectedId.value));
  const highlighted = highlightedIndex.value;
  const handles = items.value.map(({ id }, index) => {
    const [x, y] = positions[index];
    const props = {
      id,
      index,
      x,
      y,
      viewport,
      radius,
      isHighlighted: index === highlighted,
      isTabStop: index === tabStopIndex,
    };
    return { props, isCached: index in cache.current && hasEqualFields(cache.current[index].props, props) };
  });
  // While a slider or a pan moves all points, one path stands in for the handles.
  const isDeferred =
    handles.filter(({ isCached }) => !isCached).length > MAX_UPDATES_PER_FRAME && isPointerDown.value;
  if (!isDeferred) {
    cache.current = handles.map(({ props, isCached }, index) =>
      isCached
        ? cache.current[index]
        : { props, node: renderHandle(props, describePoint(index, positions[index])) },
    );
  }
  return (
    <>
      <g opacity={isDeferred ? 0 : undefined}>{cache.current.map(({ node }) => node)}</g>
      {isDeferred && (
        <path
          class="markers"
          stroke-width={2 * radius}
          d={formatPath(
            viewport,
            positions.map((position) => [position, position]),
          )}
        />
      )}
    </>
  );
}

interface HandleProps {
  readonly id: number;
  readonly index: number;
  readonly x: number;
  readonly y: number;
  readonly viewport: Viewport;
  readonly radius: number;
  readonly isHighlighted: boolean;
  /** Only one handle is in the tab order, so that Tab leaves the plot without changing the selection. */
  readonly isTabStop: boolean;
}

function hasEqualFields<Props>(previous: Props, next: Props): boolean {
  for (const name in next) if (previous[name] !== next[name]) return false;
  return true;
}

function renderHandle(props: HandleProps, label: string): JSX.Element {
  const { id, x, y, viewport, radius, isHighlighted, isTabStop } = props;
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <circle
      key={id}
      role="button"
      aria-roledescription="movable point"
      aria-label={label}
      tabindex={isTabStop ? 0 : -1}
      class={isHighlighted ? "point highlighted" : "point"}
      data-id={id}
      cx={viewport.x(x)}
      cy={viewport.y(y)}
      r={radius}
    />
  );
}
