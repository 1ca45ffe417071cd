// The project, its history, and the actions that change it.
import { batch, computed, signal } from "@preact/signals";
import { toLineRange } from "../../../table/line-range.ts";
import { containsLine, formatExclusions, parseExclusions, removeLine } from "../model/exclusions.ts";
import { type FieldName, type Fields, getLabel } from "../model/fields.ts";
import { EMPTY_HISTORY, pushStep } from "../model/history.ts";
import { type Project, setFields } from "../model/project.ts";

export interface Notice {
  readonly message: string;
  readonly isError?: boolean;
  readonly action?: { readonly label: string; run(): void };
}

export const history = signal(EMPTY_HISTORY);
export const project = computed(() => history.value.steps[history.value.index].project);
export const excludedRanges = computed(() => parseExclusions(project.value?.fields ?? {}));

/** A message about the last action. The next action clears it. */
export const notice = signal<Notice>();
/** The line of the table that is marked in the grid and the figure. */
export const selectedLine = signal<number>();

export const undoAction = computed(() => {
  const { steps, index } = history.value;
  return index > 0 ? steps[index].action : undefined;
});
export const redoAction = computed(() => history.value.steps.at(history.value.index + 1)?.action);

/** Makes `next` the current project, as one step that can be undone. */
export function commitProject(action: string, next: Project | undefined, nextNotice?: Notice): void {
  setHistory(pushStep(history.value, { action, project: next }), nextNotice);
}

export function updateProject(action: string, update: (current: Project) => Project): void {
  if (project.value) commitProject(action, update(project.value));
}

export function changeField(name: FieldName, text: string, otherChanges: Fields = {}): void {
  if (text === (project.value?.fields[name] ?? "")) return;
  updateProject(`change “${getLabel(name)}”`, (current) =>
    setFields(current, { ...otherChanges, [name]: text }),
  );
}

export function undo(): void {
  if (undoAction.value !== undefined) setHistory({ ...history.value, index: history.value.index - 1 });
}

export function redo(): void {
  if (redoAction.value !== undefined) setHistory({ ...history.value, index: history.value.index + 1 });
}

export function isExcluded(line: number): boolean {
  return containsLine(excludedRanges.value ?? [], line);
}

export function excludeLines(lines: readonly number[]): void {
  const ranges = excludedRanges.value;
  if (ranges) changeField("exclude", formatExclusions([...ranges, ...lines.map(toLineRange)]));
}

export function toggleExclusion(line: number): void {
  if (isExcluded(line))
    changeField("exclude", formatExclusions(removeLine(excludedRanges.value ?? [], line)));
  else excludeLines([line]);
}

function setHistory(next: typeof history.value, nextNotice?: Notice): void {
  const previous = project.value;
  batch(() => {
    history.value = next;
    notice.value = nextNotice;
    const isSameTable =
      previous?.source === project.value?.source && previous?.fields.sheet === project.value?.fields.sheet;
    if (!isSameTable) selectedLine.value = undefined;
  });
}
