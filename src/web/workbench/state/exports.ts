// Files and text for the user to keep.
import { renderPng } from "../../../plot/png.ts";
import { deriveFileName, EDITED_TABLE_SUFFIX, formatCommand } from "../model/command.ts";
import { toProblem } from "../model/problem.ts";
import { fitWorker, tableWorker } from "../worker/client.ts";
import { type ChartRequest, type ExportFormat, POINTS_FILE } from "../worker/protocol.ts";
import { edits, getLatest, table, waitForResult } from "./analysis.ts";
import { savedProject } from "./persistence.ts";
import { notice, project } from "./store.ts";

/** The time that the browser has to start reading a download before its URL is revoked. */
const REVOKE_DELAY_MS = 60_000;

export async function createCommand(request: ChartRequest): Promise<string> {
  return formatCommand(await tableWorker.call("getCommandInput", request), request.figureOptions);
}

export function createProgramText(request: ChartRequest): Promise<string> {
  return fitWorker.call("createProgram", request);
}

export function exportResult(format: ExportFormat | "png"): Promise<void> {
  return runExport(async () => {
    const request = await waitForResult();
    const command = format === "html" ? await createCommand(request) : undefined;
    const blob = await fitWorker.call("exportFile", {
      ...request,
      command,
      format: format === "png" ? "svg" : format,
    });
    downloadBlob(format === "png" ? await renderPng(blob) : blob, getFileName(request, format));
  });
}

/** The source as it was opened, or a CSV file if cells were edited. */
export function exportTable(): Promise<void> {
  return runExport(async () => {
    const request = getLatest(table)?.request;
    if (!request) return;
    const { name, blob } = request.source;
    if (edits.value.length === 0) return downloadBlob(blob, name);
    const edited = await tableWorker.call("writeEditedTable", { ...request, edits: edits.value });
    downloadBlob(edited, deriveFileName(name, EDITED_TABLE_SUFFIX));
  });
}

export function saveProject(): Promise<void> {
  return runExport(async () => {
    const current = project.value;
    if (!current) return;
    downloadBlob(
      await tableWorker.call("writeProject", current),
      deriveFileName(current.source.name, ".orthofit"),
    );
    savedProject.value = current;
  });
}

/** Commits the field that is being typed in, runs `action`, and reports its failure. */
export async function runExport(action: () => Promise<void>): Promise<void> {
  // On a touch screen, a tap on a button may leave the focus in the field.
  document.querySelector<HTMLElement>(".field :focus")?.blur();
  try {
    await action();
  } catch (error) {
    notice.value = { message: toProblem(error).message, isError: true };
  }
}

function getFileName({ source, figureOptions }: ChartRequest, format: ExportFormat | "png"): string {
  if (format === "points") return POINTS_FILE;
  const { view = "fit" } = figureOptions;
  const subjects = { svg: view, png: view, csv: "residuals", json: "fit", html: "report" };
  return deriveFileName(source.name, `-${subjects[format]}.${format}`);
}

function downloadBlob(blob: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_DELAY_MS);
}
