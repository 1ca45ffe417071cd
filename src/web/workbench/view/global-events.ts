// Events that apply anywhere on the page: drop, paste, and the keys for undo.
import { openFile, openText } from "../state/opening.ts";
import { project, redo, undo } from "../state/store.ts";

const TEXT_CONTROLS = "input[type=text], textarea";

export function addGlobalListeners(): void {
  addEventListener("dragover", (event) => {
    const hasFile = event.dataTransfer?.types.includes("Files") ?? false;
    showDropTarget(hasFile);
    if (hasFile) event.preventDefault();
  });
  addEventListener("dragleave", () => showDropTarget(false));
  addEventListener("drop", handleDrop);
  addEventListener("paste", handlePaste);
  addEventListener("keydown", handleUndoKey);
  addEventListener("pointerdown", capturePointer);
}

function showDropTarget(isShown: boolean): void {
  document.body.classList.toggle("is-drop-target", isShown);
}

function handleDrop(event: DragEvent): void {
  showDropTarget(false);
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
}

function handlePaste(event: ClipboardEvent): void {
  // Once a table is open, a paste belongs to the grid or to a field.
  if (project.value) return;
  // A spreadsheet also puts an image of the cells on the clipboard, so text takes precedence.
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const file = event.clipboardData?.files[0];
  if (/[\r\n]/.test(text.trim())) openText(text);
  else if (file) openFile(file);
  else return;
  event.preventDefault();
}

function handleUndoKey(event: KeyboardEvent): void {
  const key = event.key?.toLowerCase();
  const isUndoKey =
    (event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || (key === "y" && event.ctrlKey));
  // A text control has its own undo.
  if (!isUndoKey || document.activeElement?.matches(TEXT_CONTROLS)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

/** Leaving a field changes the result, which can move the pressed button. It must still receive the click. */
function capturePointer({ target, pointerId }: PointerEvent): void {
  if (target instanceof Element && document.activeElement?.matches(TEXT_CONTROLS))
    target.closest("button, summary")?.setPointerCapture(pointerId);
}
