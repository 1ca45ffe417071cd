import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { formatCountOf } from "../../../format/text.ts";
import { clearEdits } from "../model/project.ts";
import { edits, sheet } from "../state/analysis.ts";
import { exportTable } from "../state/exports.ts";
import { grid, isGridShown } from "../state/rows.ts";
import { project, updateProject } from "../state/store.ts";

export function DataPanel(): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const [hasLoadFailed, setHasLoadFailed] = useState(false);
  const loaded = grid.current.value;
  useEffect(() => {
    isGridShown.value = true;
    return () => {
      isGridShown.value = false;
    };
  }, []);
  useEffect(() => {
    const element = container.current;
    let isActive = true;
    let unmount: (() => void) | undefined;
    import("../grid/grid.ts").then(
      ({ mountGrid }) => {
        if (isActive && element && loaded) unmount = mountGrid(element, loaded.request, loaded.value);
      },
      () => setHasLoadFailed(true),
    );
    return () => {
      isActive = false;
      unmount?.();
    };
  }, [loaded]);
  const editCount = edits.value.length;
  const totalEditCount = project.value?.edits.reduce((sum, { cells }) => sum + cells.length, 0) ?? 0;
  const facts = [
    loaded && formatCountOf(loaded.value.rowCount, "row"),
    editCount > 0 && formatCountOf(editCount, "edited cell"),
    totalEditCount > editCount &&
      `${formatCountOf(totalEditCount - editCount, "edit")} for another sheet or layout`,
    editCount === 0 && "Type or paste in a cell to change it",
  ];
  return (
    <>
      <div class="data-grid" ref={container} />
      <div class="toolbar">
        <p class="hint">{facts.filter(Boolean).join(" · ")}</p>
        {editCount > 0 && (
          <>
            <button
              type="button"
              class="quiet"
              onClick={() => updateProject("revert edits", (current) => clearEdits(current, sheet.value))}
            >
              Revert edits
            </button>
            <button type="button" onClick={exportTable}>
              Save edited table
            </button>
          </>
        )}
      </div>
      {hasLoadFailed && (
        <p role="alert">The grid failed to load. Check that the server is running, and reload the page.</p>
      )}
      {grid.problem.value && (
        <p role="alert">
          {grid.problem.value.message}{" "}
          <button type="button" onClick={grid.retry}>
            Read again
          </button>
        </p>
      )}
    </>
  );
}
