// The dialog for the reader's own data. Its form and the table reader are loaded when it first opens.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../controls.tsx";
import { createLazyComponent } from "../lazy.tsx";

const isOpen = signal(false);
/** Pasted text or a chosen file. It is kept while the dialog is closed. */
const source = signal<string | File>("");

const DataForm = createLazyComponent(async () => (await import("./form.tsx")).DataForm);

export function openDataDialog(nextSource = source.value): void {
  source.value = nextSource;
  isOpen.value = true;
}

function closeDataDialog(): void {
  isOpen.value = false;
}

/** Opens the dialog from the button in the text, on a paste, and on a dropped file. */
export function connectDataDialog(): void {
  document.querySelector(".open-data")?.addEventListener("click", () => openDataDialog());
  addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof HTMLTextAreaElement) return;
    // A spreadsheet also puts an image of the cells on the clipboard.
    const pasted = clipboardData?.getData("text") || clipboardData?.files[0];
    if (pasted) openDataDialog(pasted);
  });
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") openDataDialog(event.dataTransfer.files[0]);
    });
  }
}

export function DataDialog(): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  const shouldBeOpen = isOpen.value;
  useLayoutEffect(() => (shouldBeOpen ? ref.current?.showModal() : ref.current?.close()), [shouldBeOpen]);
  return (
    <dialog class="card" ref={ref} aria-labelledby="data-title" onClose={closeDataDialog}>
      <header>
        <h2 id="data-title">Your data</h2>
        <Button class="quiet" onClick={closeDataDialog}>
          Cancel
        </Button>
      </header>
      {shouldBeOpen && <DataForm source={source} onClose={closeDataDialog} />}
    </dialog>
  );
}
