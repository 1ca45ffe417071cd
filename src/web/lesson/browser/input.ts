// Page-wide input: the end of each gesture, and keyboard shortcuts.
import { endGesture, isPointerDown, selectItem, undoLastEdit } from "../state/store.ts";
import { writeUrl } from "./history.ts";

const GESTURE_END_EVENTS = ["pointerup", "pointercancel", "click", "keyup", "change"];

export function connectInput(): void {
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      isPointerDown.value = type === "pointerdown";
    });
  }
  for (const type of GESTURE_END_EVENTS) {
    addEventListener(type, () => {
      endGesture();
      writeUrl();
    });
  }
  addEventListener("keydown", (event) => {
    if (event.target instanceof Element && event.target.closest("dialog, textarea")) return;
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey) undoLastEdit();
    if (event.key === "Escape") selectItem(undefined);
  });
}
