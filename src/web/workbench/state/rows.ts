// The rows of the table: their cells, their statuses and their positions in the figure.
import { computed, signal } from "@preact/signals";
import type { PointPosition } from "../../../plot/figure.ts";
import type { CellEdit } from "../../../table/grid.ts";
import { addEdits, LAYOUT_FIELDS } from "../model/project.ts";
import { fitWorker, tableWorker } from "../worker/client.ts";
import type { RowStatus } from "../worker/protocol.ts";
import { figure, getLatest, isBlocked, problems, results, sheet, table } from "./analysis.ts";
import { createResource } from "./resource.ts";
import { isExcluded, selectedLine, updateProject } from "./store.ts";

const EXCLUDED: RowStatus = { kind: "excluded", text: "Excluded" };
const INVALID: RowStatus = { kind: "invalid", text: "Invalid cell" };

/** Reading every cell of a large table takes seconds, so it waits until the grid is shown. */
export const isGridShown = signal(false);

export const grid = createResource(
  () => (isGridShown.value ? table.current.value?.request : undefined),
  (request, abortSignal) => tableWorker.call("readGrid", request, abortSignal),
);

const statuses = createResource(
  () => {
    const isNeeded = isGridShown.value || selectedLine.value !== undefined;
    // The figure goes first.
    const hasPriority = figure.isPending.value;
    return isNeeded && !hasPriority ? results.current.value?.request : undefined;
  },
  (request, abortSignal) => fitWorker.call("getRowStatuses", request, abortSignal),
);

/** A new function whenever any status changes. */
export const statusGetter = computed(() => {
  // The lines of an ambiguous layout hold nothing invalid.
  const cellProblems = problems.value.filter(
    ({ settings }) => !LAYOUT_FIELDS.some((name) => settings?.includes(name)),
  );
  const invalidLines = new Set(cellProblems.flatMap(({ lines = [] }) => lines));
  const fitted = isBlocked.value ? undefined : getLatest(statuses)?.value;
  return (line: number): RowStatus | undefined => {
    if (isExcluded(line)) return EXCLUDED;
    return invalidLines.has(line) ? INVALID : fitted?.statuses[fitted.indexByLine[line]];
  };
});

function findMarker(line: number | undefined): PointPosition | undefined {
  return getLatest(figure)?.value.points.find(({ row }) => row === line);
}

/** A point in a dense region has no marker of its own, so the worker locates it. */
const shadedPoint = createResource(
  () => {
    const [drawn, line] = [figure.current.value, selectedLine.value];
    return drawn && line !== undefined && !findMarker(line) ? { ...drawn.request, line } : undefined;
  },
  (request) => fitWorker.call("locateRow", request),
);

export const selectedPoint = computed(
  () => findMarker(selectedLine.value) ?? shadedPoint.current.value?.value,
);

export function editCells(cellEdits: readonly CellEdit[]): void {
  const action = cellEdits.length === 1 ? "edit cell" : "paste cells";
  updateProject(action, (current) => addEdits(current, sheet.value, cellEdits));
}
