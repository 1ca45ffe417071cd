import { openInWorkbench } from "../../workbench/handover.ts";
import { showNotice } from "../notice.tsx";
import { roundToDigits } from "../state/geometry.ts";
import { getPositions, type Scene } from "../state/scene.ts";
import { scene } from "../state/store.ts";

/** The plotted points. Each column name starts with its axis, so it is never a number or a spreadsheet formula. */
function formatCsv(source: Scene): string {
  const { labels, yScale } = source;
  const notes = [labels[0], yScale === 1 ? labels[1] : `${labels[1]} × ${yScale}`.trim()];
  const header = ["x", "y"].map((axis, i) =>
    notes[i] ? `"${axis} (${notes[i].replaceAll('"', '""')})"` : axis,
  );
  // Rescaling leaves binary rounding error in the last digits.
  const rows = getPositions(source).map(([x, y]) => [x, yScale === 1 ? y : roundToDigits(y, 15)]);
  return [header, ...rows].map((row) => `${row.join(",")}\n`).join("");
}

export function sendToWorkbench(): void {
  try {
    openInWorkbench({ name: "lesson-points.csv", text: formatCsv(scene.value) });
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    showNotice({
      text: "The browser’s session storage is disabled or full. Copy the points from here, and paste them into the workbench.",
      isError: true,
      copyText: formatCsv(scene.value),
    });
  }
}
