// Restores the work when the page loads, stores every change, and asks before unstored work would be lost.
import { effect, signal } from "@preact/signals";
import { selectCheckpoints } from "../model/history.ts";
import type { Project } from "../model/project.ts";
import { encodeSource, hasExternalChange, readSteps, writeSteps } from "../storage/session.ts";
import { history, project } from "./store.ts";

/** Whether session storage could not take the current project. */
export const isTooLargeToKeep = signal(false);

/** The last project that was written to a project file. */
export const savedProject = signal<Project>();

/** The projects that session storage holds. */
let storedProjects: (Project | undefined)[] = [];

export async function startPersistence(): Promise<void> {
  const steps = await readSteps().catch(() => []);
  if (steps.length > 0) history.value = { steps, index: steps.length - 1 };
  storedProjects = steps.map((step) => step.project);
  effect(() => void storeHistory());
  addEventListener("beforeunload", (event) => {
    if (hasUnstoredWork()) event.preventDefault();
  });
  addEventListener("pageshow", ({ persisted }) => {
    // The back-forward cache restores this page's memory, which a later visit may have superseded.
    if (persisted && hasExternalChange()) location.reload();
  });
}

async function storeHistory(): Promise<void> {
  const stored = history.value;
  const checkpoints = selectCheckpoints(stored);
  await Promise.all(checkpoints.map((step) => step.project && encodeSource(step.project.source)));
  if (stored !== history.value) return;
  storedProjects = writeSteps(checkpoints).map((step) => step.project);
  isTooLargeToKeep.value = project.value !== undefined && !storedProjects.includes(project.value);
}

function hasUnstoredWork(): boolean {
  const current = project.value;
  return current !== undefined && current !== savedProject.value && !storedProjects.includes(current);
}
