// The page's live state, its undo history, and the actions that change them.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import { analyzeScene } from "./analysis.ts";
import type { LessonState } from "./link.ts";
import { DEFAULT_MATCH_SCENE, type MatchScene } from "./matches.ts";
import { DEFAULT_SCENE, type Scene } from "./scene.ts";
import { DEFAULT_SETTINGS, type Settings } from "./settings.ts";
import { expandView, fitView, type View } from "./view.ts";

export interface UndoEntry {
  /** The part of `state` to restore. "settings" includes the points. */
  readonly scope: "points" | "settings" | "matches";
  readonly state: LessonState;
}

const MAX_UNDO_ENTRIES = 200;

export const scene = signal(DEFAULT_SCENE);
export const analysis = computed(() => analyzeScene(scene.value));
export const matchScene = signal(DEFAULT_MATCH_SCENE);

/** The scene at the end of the last gesture. Slow and off-screen figures follow this one. */
const committedScene = signal(DEFAULT_SCENE);
export const committedAnalysis = computed(() => analyzeScene(committedScene.value));
export const isGestureActive = signal(false);
export const isPointerDown = signal(false);

/** One signal for each setting, so that a slider redraws only what it affects. */
export const settings = Object.fromEntries(
  Object.entries(DEFAULT_SETTINGS).map(([name, value]) => [name, signal(value)]),
) as { readonly [Name in keyof Settings]: Signal<Settings[Name]> };

/** Whether the stage shows the matches instead of the points. */
export const isEditingMatches = computed(() => settings.chapter.value === "homography");

/** Set by panning and zooming. */
export const manualView = signal<View>();
/** Not refitted when a single point is edited, so that the plot stays still under the pointer. */
const fittedView = signal(fitView(DEFAULT_SCENE));
export const view = computed(() => manualView.value ?? expandView(fittedView.value, analysis.value.points));

/** Everything that a link holds. */
export const lessonState = computed((): LessonState => {
  const values = Object.entries(settings).map(([name, { value }]) => [name, value]);
  return {
    scene: scene.value,
    matchScene: matchScene.value,
    settings: Object.fromEntries(values),
    view: manualView.value,
  };
});

/** The ids of the selected point or match, and of the one under the pointer. */
export const selectedId = signal<number>();
export const hoveredId = signal<number>();
/** The points or the matches, whichever the stage shows. */
export const items = computed((): readonly { id: number }[] =>
  isEditingMatches.value ? matchScene.value.matches : scene.value.points,
);
/** The index in `items` to highlight, or −1. */
export const highlightedIndex = computed(() => findItemIndex(hoveredId.value ?? selectedId.value));

/** Whether the points move by a transition: after a change of dataset, never during a drag. */
export const isAnimated = signal(false);
/** Incremented whenever the scene is replaced and not just edited. */
export const loadCount = signal(0);

export const undoStack = signal<readonly UndoEntry[]>([]);
/** Undo applies only to what the stage shows. */
const undoIndex = computed(() =>
  undoStack.value.findLastIndex(({ scope }) => (scope === "matches") === isEditingMatches.value),
);
export const canUndo = computed(() => undoIndex.value >= 0);

// Points and matches have overlapping ids.
effect(() => {
  isEditingMatches.value;
  selectItem(undefined);
});

export function findItemIndex(id: number | undefined): number {
  return items.value.findIndex((item) => item.id === id);
}

export function selectItem(id: number | undefined): void {
  selectedId.value = id;
  hoveredId.value = undefined;
}

function pushUndoEntry(scope: UndoEntry["scope"]): void {
  undoStack.value = [...undoStack.value, { scope, state: lessonState.value }].slice(-MAX_UNDO_ENTRIES);
}

/** All edits until the next `endGesture` are one undo step. */
function beginGesture(scope: UndoEntry["scope"]): void {
  if (!isGestureActive.value) pushUndoEntry(scope);
  isGestureActive.value = true;
  isAnimated.value = false;
}

export function endGesture(): void {
  batch(() => {
    isGestureActive.value = false;
    committedScene.value = scene.value;
  });
}

export function editScene(next: Scene): void {
  batch(() => {
    beginGesture("points");
    scene.value = next;
  });
}

/** An edit that moves all points, so an automatic view follows it. */
export function transformScene(next: Scene): void {
  batch(() => {
    const isRescaled = next.yScale !== scene.value.yScale;
    editScene(next);
    fittedView.value = fitView(next);
    if (isRescaled) manualView.value = undefined;
  });
}

export function editMatchScene(next: MatchScene): void {
  batch(() => {
    beginGesture("matches");
    matchScene.value = next;
  });
}

export function resetView(): void {
  batch(() => {
    manualView.value = undefined;
    fittedView.value = fitView(scene.value);
  });
}

/** Replaces the scene and any `changedSettings`, as one undo step. */
export function loadScene(next: Scene, changedSettings?: Partial<Settings>): void {
  batch(() => {
    pushUndoEntry(changedSettings ? "settings" : "points");
    showScene(next);
    applySettings(changedSettings ?? {});
  });
}

export function undoLastEdit(): void {
  const entry = undoStack.value[undoIndex.value];
  if (!entry) return;
  const { scope, state } = entry;
  batch(() => {
    undoStack.value = undoStack.value.toSpliced(undoIndex.value, 1);
    if (scope === "matches") matchScene.value = state.matchScene;
    else showScene(state.scene, state.view);
    if (scope === "settings") applySettings({ ...state.settings, chapter: settings.chapter.value });
  });
}

/** Resets what the stage shows, as one undo step. */
export function resetStage(): void {
  if (isEditingMatches.value) editMatchScene(DEFAULT_MATCH_SCENE);
  else loadScene(DEFAULT_SCENE, { ...DEFAULT_SETTINGS, chapter: settings.chapter.value });
}

/** Sets the whole state without an undo step or a transition. */
export function restoreState(state: LessonState): void {
  batch(() => {
    showScene(state.scene, state.view);
    isAnimated.value = false;
    matchScene.value = state.matchScene;
    applySettings(state.settings);
  });
}

/** Sets the whole state, and keeps the current one in the undo history. */
export function loadState(state: LessonState): void {
  batch(() => {
    pushUndoEntry("settings");
    if (JSON.stringify(state.matchScene) !== JSON.stringify(matchScene.value)) pushUndoEntry("matches");
    restoreState(state);
  });
}

/** Shows `getScene(progress)` from 0 to 1 with an ease-out, until any other edit changes the scene. */
export function animateScene(getScene: (progress: number) => Scene, durationMs: number): void {
  const startTime = performance.now();
  const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let shownScene = scene.value;
  const showFrame = (): void => {
    if (scene.value !== shownScene) return;
    const remaining = isInstant ? 0 : Math.max(0, 1 - (performance.now() - startTime) / durationMs);
    shownScene = getScene(1 - remaining ** 2);
    isAnimated.value = false;
    scene.value = shownScene;
    if (remaining > 0) requestAnimationFrame(showFrame);
    else endGesture();
  };
  showFrame();
}

function showScene(next: Scene, nextView?: View): void {
  scene.value = next;
  fittedView.value = fitView(next);
  manualView.value = nextView;
  endGesture();
  selectItem(undefined);
  isAnimated.value = true;
  loadCount.value++;
}

function applySettings(values: Partial<Settings>): void {
  for (const name of Object.keys(values) as (keyof Settings)[]) {
    settings[name].value = values[name] ?? DEFAULT_SETTINGS[name];
  }
}
