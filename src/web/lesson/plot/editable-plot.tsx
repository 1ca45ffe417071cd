// An <svg> whose points can be edited by pointer and keyboard.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../../../index.ts";
import type { PointEditor } from "../state/editor.ts";
import { addScaled, clampValue, getNearestExponent, subtractPoints } from "../state/geometry.ts";
import { findItemIndex, hoveredId, isAnimated, items, selectItem } from "../state/store.ts";
import { focusHandle, getHandleId, Handles } from "./handles.tsx";
import { usePointerGestures, type ViewChangeHandler } from "./pointer-gestures.ts";
import { clampToViewport, type Viewport } from "./viewport.ts";

interface EditablePlotProps {
  readonly label: string;
  readonly viewport: Viewport;
  readonly editor: PointEditor;
  /** The accessible name of a point. It is called only if the point, its index or `viewport` has changed. */
  readonly describePoint: (index: number, position: Point) => string;
  readonly onViewChange?: ViewChangeHandler;
  readonly children: ComponentChildren;
}

const ARROW_DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const INDEX_STEPS: Record<string, number> = {
  PageDown: 1,
  n: 1,
  PageUp: -1,
  p: -1,
  End: Infinity,
  Home: -Infinity,
};
/** An arrow key moves a point by the power of ten nearest to this fraction of the view's half-size. */
const ARROW_STEP_FRACTION = 0.02;
const PAN_STEP_FRACTION = 0.2;

export function EditablePlot(props: EditablePlotProps): JSX.Element {
  const { label, viewport, editor, describePoint, onViewChange, children } = props;
  const svgRef = useRef<SVGSVGElement>(null);
  const halfSize = Math.min(...viewport.view.halfSize);
  const panBy = (offset: Point): void => onViewChange?.(viewport.view, viewport.view.center, 1, offset);

  function panToPoint(id: number): void {
    const position = editor.getPositions()[findItemIndex(id)];
    const offset = subtractPoints(position, clampToViewport(viewport, position));
    if (offset[0] !== 0 || offset[1] !== 0) panBy(subtractPoints(position, viewport.view.center));
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: SVGSVGElement }): void {
    const { key, currentTarget: svg } = event;
    if (event.ctrlKey || event.metaKey) return;
    const id = getHandleId(event.target);
    const getIdAt = (index: number): number => items.value[clampValue(index, 0, items.value.length - 1)].id;
    if (id === undefined) {
      if (!(key in ARROW_DIRECTIONS && onViewChange)) return;
      panBy(addScaled([0, 0], ARROW_DIRECTIONS[key], PAN_STEP_FRACTION * halfSize));
    } else if (key in ARROW_DIRECTIONS) {
      const exponent =
        getNearestExponent(ARROW_STEP_FRACTION * halfSize) + Number(event.shiftKey) - Number(event.altKey);
      selectItem(id);
      editor.beginMove(id)(addScaled([0, 0], ARROW_DIRECTIONS[key], 10 ** exponent));
    } else if (key in INDEX_STEPS) {
      focusHandle(svg, getIdAt(findItemIndex(id) + INDEX_STEPS[key]));
    } else if (key === "Delete" || key === "Backspace") {
      const index = findItemIndex(id);
      focusHandle(svg, getIdAt(index + (index === items.value.length - 1 ? -1 : 1)));
      editor.removeItem(id);
    } else return;
    event.preventDefault();
  }

  // Deleting or undoing can remove the focused handle, which would move the focus to the top of the page.
  const hadFocus = svgRef.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) svgRef.current?.focus({ preventScroll: true });
  });

  const className = [isAnimated.value && "animated", hoveredId.value !== undefined && "hovered"];
  return (
    <svg
      ref={svgRef}
      role="application"
      aria-label={`${label}. Arrow keys move the ${editor.noun} in focus, Delete removes it, and N and P go to the next and the previous one.`}
      tabindex={onViewChange ? 0 : -1}
      class={className.filter(Boolean).join(" ")}
      {...usePointerGestures(viewport, editor, onViewChange)}
      onKeyDown={onKeyDown}
      onFocusIn={({ target }) => {
        const id = getHandleId(target);
        if (id === undefined) return;
        selectItem(id);
        panToPoint(id);
      }}
    >
      {children}
      <Handles viewport={viewport} positions={editor.getPositions()} describePoint={describePoint} />
    </svg>
  );
}
