// Turns pointer events into edits of the points and changes of the view.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { getExponent } from "../../../format/numbers.ts";
import type { Point } from "../../../index.ts";
import type { PointEditor } from "../state/editor.ts";
import { addScaled, computeDistance, roundPoint, subtractPoints } from "../state/geometry.ts";
import { findItemIndex, hoveredId, items, selectedId, selectItem } from "../state/store.ts";
import { MAX_FILL, type View } from "../state/view.ts";
import { focusHandle, focusSelectedHandle } from "./handles.tsx";
import { clampToViewport, getPixel, getPointerPixel, invertPixel, type Viewport } from "./viewport.ts";

/** Sets the view to `start`, magnified by `factor` about `anchor` and then moved by `offset`. */
export type ViewChangeHandler = (start: View, anchor: Point, factor: number, offset: Point) => void;

interface Gesture {
  /** "pending" is a touch near a point, which may still become a scroll. */
  mode: "pending" | "drag" | "background" | "pinch";
  hasMoved: boolean;
  readonly startTime: number;
  readonly viewport: Viewport;
  /** By pointer id. */
  readonly startPixels: Map<number, Point>;
  readonly pixels: Map<number, Point>;
  readonly target?: {
    readonly id: number;
    readonly position: Point;
    readonly setOffset: (offset: Point) => void;
  };
}

/** In pixels: the distance within which a pointer selects a point, and the movement that starts a drag. */
const MOUSE = { hitRadius: 12, dragThreshold: 3 };
const TOUCH = { hitRadius: 22, dragThreshold: 6 };
/** A touch this close to a point drags it at once. Further away, only a sideways move or a long press does. */
const DIRECT_TOUCH_RADIUS = 7;
const POINTER_FOCUS = { focusVisible: false };
const LONG_PRESS_MS = 300;
const DOUBLE_TAP_MS = 500;
/** Inside `MAX_FILL` even after rounding, so that an edit never changes the scale of an automatic view. */
const EDIT_FILL = MAX_FILL - 0.01;
const ZOOM_PER_WHEEL_PIXEL = 0.005;
const MAX_WHEEL_PIXELS = 60;

/** Handlers for the <svg> of `viewport`. Without `onViewChange`, the view is fixed. */
export function usePointerGestures(
  viewport: Viewport,
  editor: PointEditor,
  onViewChange?: ViewChangeHandler,
): JSX.IntrinsicElements["svg"] {
  const gestureRef = useRef<Gesture | undefined>(undefined);
  /** Set between the `pointerup` and the `click` of a tap on the background. */
  const backgroundTap = useRef<Point | undefined>(undefined);
  const lastTap = useRef<{ id?: number; time: number }>({ time: -Infinity });
  /** The power of ten just below one pixel. */
  const pixelDecimals = -getExponent(1 / viewport.pixelsPerUnit);

  function findNearestPoint(
    event: PointerEvent,
  ): { id: number; position: Point; distance: number } | undefined {
    const pixel = getPointerPixel(event);
    const positions = editor.getPositions();
    const distances = positions.map((position) => computeDistance(getPixel(viewport, position), pixel));
    const distance = Math.min(...distances);
    if (distance > getTolerances(event).hitRadius) return undefined;
    const index = distances.indexOf(distance);
    return { id: items.value[index].id, position: positions[index], distance };
  }

  function startGesture(event: PointerEvent, svg: Element): Gesture {
    const nearest = findNearestPoint(event);
    const gesture: Gesture = {
      mode: nearest ? "pending" : "background",
      hasMoved: false,
      startTime: event.timeStamp,
      viewport,
      startPixels: new Map(),
      pixels: new Map(),
      target: nearest && { ...nearest, setOffset: editor.beginMove(nearest.id) },
    };
    if (nearest && (event.pointerType !== "touch" || nearest.distance <= DIRECT_TOUCH_RADIUS)) {
      gesture.mode = "drag";
      selectItem(nearest.id);
      focusHandle(svg, nearest.id, POINTER_FOCUS);
    }
    return gesture;
  }

  function dragPoint(
    { target, viewport: startViewport }: Gesture,
    [start]: Point[],
    [current]: Point[],
  ): void {
    if (!target || findItemIndex(target.id) < 0) return;
    // Rounding the offset, not the position, keeps a coordinate that the drag does not change.
    const offset = subtractPoints(invertPixel(startViewport, current), invertPixel(startViewport, start));
    const position = clampToViewport(startViewport, addScaled(target.position, offset), EDIT_FILL);
    target.setOffset(roundPoint(subtractPoints(position, target.position), pixelDecimals));
  }

  function moveView({ viewport: startViewport }: Gesture, starts: Point[], currents: Point[]): void {
    const [start, current] = [starts, currents].map(([p, q = p]) =>
      invertPixel(startViewport, addScaled(p, subtractPoints(q, p), 0.5)),
    );
    const [startSpan, span] = [starts, currents].map(([p, q = p]) => computeDistance(p, q) || 1);
    const factor = span / startSpan;
    onViewChange?.(
      startViewport.view,
      start,
      factor,
      addScaled([0, 0], subtractPoints(start, current), 1 / factor),
    );
  }

  function tapPoint(id: number, event: PointerEvent, svg: Element): void {
    const { time, id: previousId } = lastTap.current;
    if (previousId === id && event.timeStamp - time < DOUBLE_TAP_MS) {
      editor.removeItem(id);
      selectItem(undefined);
      lastTap.current = { time: -Infinity };
      return;
    }
    lastTap.current = { id, time: event.timeStamp };
    selectItem(id);
    focusHandle(svg, id, POINTER_FOCUS);
  }

  function preventScrolling(event: TouchEvent): void {
    const mode = gestureRef.current?.mode;
    if (event.cancelable && (mode === "drag" || mode === "pinch")) event.preventDefault();
  }

  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      backgroundTap.current = undefined;
      if (event.isPrimary) gestureRef.current = startGesture(event, event.currentTarget);
      else if (gestureRef.current?.pixels.size === 1 && onViewChange) {
        const pixels = gestureRef.current.pixels;
        gestureRef.current = {
          mode: "pinch",
          hasMoved: true,
          startTime: event.timeStamp,
          viewport,
          pixels,
          startPixels: new Map(pixels),
        };
      } else return;
      event.currentTarget.setPointerCapture(event.pointerId);
      gestureRef.current.startPixels.set(event.pointerId, getPointerPixel(event));
      gestureRef.current.pixels.set(event.pointerId, getPointerPixel(event));
    },
    onPointerMove(event) {
      const gesture = gestureRef.current;
      if (!gesture?.pixels.has(event.pointerId)) {
        if (event.pointerType !== "touch") hoveredId.value = findNearestPoint(event)?.id;
        return;
      }
      gesture.pixels.set(event.pointerId, getPointerPixel(event));
      const [starts, currents] = [[...gesture.startPixels.values()], [...gesture.pixels.values()]];
      if (!gesture.hasMoved) {
        const [dx, dy] = subtractPoints(currents[0], starts[0]);
        if (Math.hypot(dx, dy) < getTolerances(event).dragThreshold) return;
        if (gesture.mode === "pending" && event.timeStamp - gesture.startTime >= LONG_PRESS_MS)
          gesture.mode = "drag";
        if (event.pointerType === "touch" && gesture.mode !== "drag" && Math.abs(dy) > Math.abs(dx)) {
          // The browser scrolls the page.
          gestureRef.current = undefined;
          return;
        }
        gesture.hasMoved = true;
        if (gesture.mode === "pending") gesture.mode = "drag";
        if (gesture.target) selectedId.value = gesture.target.id;
      }
      (gesture.mode === "drag" ? dragPoint : moveView)(gesture, starts, currents);
    },
    onPointerUp(event) {
      const gesture = gestureRef.current;
      if (!gesture?.pixels.has(event.pointerId)) return;
      gestureRef.current = undefined;
      if (gesture.hasMoved) lastTap.current = { time: -Infinity };
      else if (gesture.target) tapPoint(gesture.target.id, event, event.currentTarget);
      else backgroundTap.current = gesture.startPixels.get(event.pointerId);
    },
    onPointerCancel() {
      gestureRef.current = undefined;
    },
    onPointerLeave() {
      hoveredId.value = undefined;
    },
    // Unlike `pointerup`, `click` does not follow a touch that only stops a scroll.
    onClick(event) {
      const pixel = backgroundTap.current;
      backgroundTap.current = undefined;
      // The second click of a double-click misses the new point if that was clamped to the view.
      if (!pixel || event.detail > 1) return;
      editor.addItem(
        roundPoint(clampToViewport(viewport, invertPixel(viewport, pixel), EDIT_FILL), pixelDecimals),
      );
      focusSelectedHandle(event.currentTarget, POINTER_FOCUS);
      lastTap.current = { time: -Infinity };
    },
    onTouchStart: preventScrolling,
    onTouchMove: preventScrolling,
    // The default action would focus the handle that is drawn last, not the nearest one.
    onMouseDown: (event) => event.preventDefault(),
    // A trackpad pinch also sets `ctrlKey`.
    onWheel(event) {
      if (!onViewChange || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      const pixels = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), MAX_WHEEL_PIXELS);
      const anchor = invertPixel(viewport, getPointerPixel(event));
      onViewChange(viewport.view, anchor, Math.exp(-ZOOM_PER_WHEEL_PIXEL * pixels), [0, 0]);
    },
  };
}

function getTolerances({ pointerType }: PointerEvent): typeof MOUSE {
  return pointerType === "touch" ? TOUCH : MOUSE;
}
