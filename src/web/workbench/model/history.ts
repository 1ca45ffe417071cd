// Undo and redo over immutable projects.
import type { Project } from "./project.ts";

export interface Step {
  /** Absent on the start page. */
  readonly project?: Project;
  /** The action that led to `project`, such as "edit cell". */
  readonly action: string;
}

export interface History {
  /** Oldest first. */
  readonly steps: readonly Step[];
  readonly index: number;
}

export const EMPTY_HISTORY: History = { steps: [{ action: "" }], index: 0 };

const MAX_STEP_COUNT = 200;

/** Discards the steps that were undone. */
export function pushStep({ steps, index }: History, step: Step): History {
  const kept = [...steps.slice(0, index + 1), step].slice(-MAX_STEP_COUNT);
  return { steps: kept, index: kept.length - 1 };
}

/** The current step, and the last step of each table before it. */
export function selectCheckpoints({ steps, index }: History): Step[] {
  const past = steps.slice(0, index + 1);
  const getSourceId = (i: number): string | undefined => past[i].project?.source.id;
  const checkpoints: Step[] = [];
  let action = "";
  for (const [i, step] of past.entries()) {
    if (i > 0 && getSourceId(i) !== getSourceId(i - 1)) action = step.action;
    if (i === index || getSourceId(i) !== getSourceId(i + 1)) checkpoints.push({ ...step, action });
  }
  return checkpoints;
}
