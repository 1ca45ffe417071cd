// The operations that gestures and the toolbar perform on movable points, and those of the main plot.
import type { Point } from "../../../index.ts";
import { MAX_POINTS } from "./presets.ts";
import { addPoint, findFreeId, movePoint, removePoint } from "./scene.ts";
import { analysis, editScene, scene, selectItem, view } from "./store.ts";

export interface PointEditor {
  /** "point" or "match", for labels. */
  readonly noun: string;
  readonly maxCount: number;
  /** In the order of the store's `items`. */
  getPositions(): readonly Point[];
  /** Where a point is added without a pointer. */
  getDefaultPosition(): Point;
  /** Returns a function that sets the offset of the point `id` from its position at this call. */
  beginMove(id: number): (offset: Point) => void;
  /** Adds and selects a point, unless there are `maxCount` already. */
  addItem(position: Point): void;
  removeItem(id: number): void;
}

export const SCENE_EDITOR: PointEditor = {
  noun: "point",
  maxCount: MAX_POINTS,
  getPositions: () => analysis.value.points,
  getDefaultPosition: () => view.value.center,
  beginMove(id) {
    const startScene = scene.value;
    return (offset) => editScene(movePoint(startScene, id, offset));
  },
  addItem(position) {
    const id = findFreeId(scene.value.points);
    if (id === undefined) return;
    editScene(addPoint(scene.value, id, position));
    selectItem(id);
  },
  removeItem: (id) => editScene(removePoint(scene.value, id)),
};
