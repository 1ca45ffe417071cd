// Synchronizes the state with the URL and the tab's history.
//
// Each history entry stores a `sceneId`. Entries with the same id are positions in the text of one scene, so Back
// and Forward between them only scroll. Any other entry is a link, which is opened as an undo step.
import { hideNotice, showNotice } from "../notice.tsx";
import { DEFAULT_STATE, decodeLink, encodeLink, getEmbeddedFigure, type LessonState } from "../state/link.ts";
import { LinkError } from "../state/link-values.ts";
import { CHAPTERS, type Chapter, FIGURE_CHAPTERS } from "../state/settings.ts";
import {
  isGestureActive,
  lessonState,
  loadState,
  restoreState,
  settings,
  undoStack,
} from "../state/store.ts";
import { scrollToChapter } from "./chapter-tracking.ts";
import { EMBEDDED_FIGURE } from "./environment.ts";
import { readSession, saveSession } from "./session.ts";

/** Browsers limit the rate of `replaceState` calls. */
const DEBOUNCE_MS = 300;
const DEFAULT_LINK = encodeLink(DEFAULT_STATE);

let sceneId = Math.random();
let debounceTimer: ReturnType<typeof setTimeout> | undefined;

function getFragment(): string {
  return location.hash.slice(1);
}

function findChapter(fragment: string): Chapter | undefined {
  return CHAPTERS.find((chapter) => chapter === fragment);
}

/** Shows a notice if the fragment is an invalid link. */
function decodeFragment(): LessonState | undefined {
  const fragment = getFragment();
  if (fragment === "" || findChapter(fragment)) return undefined;
  try {
    return decodeLink(fragment);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    showNotice({
      text: `This link is damaged, so its scene was not opened (${error.message}).`,
      isError: true,
    });
    return undefined;
  }
}

/** Applies the current history entry. `hasScene` says whether there is a scene that a link must not discard. */
function openHistoryEntry(hasScene: boolean): void {
  hideNotice();
  const linked = decodeFragment();
  const entryId: number | undefined = history.state?.sceneId;
  if (entryId !== sceneId) {
    // A link to the default scene has an empty fragment once it has been opened.
    const state = linked ?? (entryId !== undefined && getFragment() === "" ? DEFAULT_STATE : undefined);
    if (state) {
      sceneId = entryId ?? Math.random();
      (hasScene ? loadState : restoreState)(state);
    }
  }
  settings.chapter.value = linked?.settings.chapter ?? findChapter(getFragment()) ?? "start";
}

function restoreSession(): void {
  const session = readSession();
  if (session) {
    sceneId = session.sceneId;
    restoreState(session.state);
    undoStack.value = session.undoStack;
  }
  openHistoryEntry(session !== undefined);
}

function storeSession(): void {
  saveSession({ sceneId, state: lessonState.value, undoStack: undoStack.value });
}

export function writeUrl(): void {
  clearTimeout(debounceTimer);
  if (EMBEDDED_FIGURE) return;
  const link = encodeLink(lessonState.value);
  const url = new URL(location.href);
  url.hash = link === DEFAULT_LINK ? "" : link;
  if (url.href !== location.href || history.state?.sceneId !== sceneId)
    history.replaceState({ sceneId }, "", url);
}

/** Sets the state that the page opens with. An embedded figure always opens its link, and stores nothing. */
export function loadInitialState(): void {
  if (!EMBEDDED_FIGURE) {
    restoreSession();
    return;
  }
  restoreState(decodeFragment() ?? DEFAULT_STATE);
  settings.chapter.value = FIGURE_CHAPTERS[EMBEDDED_FIGURE] ?? settings.chapter.value;
}

export function connectHistory(): void {
  addEventListener("popstate", () => {
    // The page's structure depends on the embedded figure.
    if (EMBEDDED_FIGURE || getEmbeddedFigure(getFragment())) return location.reload();
    openHistoryEntry(true);
    scrollToChapter();
    writeUrl();
  });
  if (EMBEDDED_FIGURE) return;
  addEventListener("pagehide", storeSession);
  // A phone may discard a hidden tab without a `pagehide` event.
  document.addEventListener("visibilitychange", () => document.hidden && storeSession());
  addEventListener("pageshow", ({ persisted }) => persisted && restoreSession());
  // A click on a link to a chapter must leave the present position in the entry that Back returns to.
  addEventListener("click", writeUrl, { capture: true });
  lessonState.subscribe(() => {
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(() => isGestureActive.value || writeUrl(), DEBOUNCE_MS);
  });
  writeUrl();
}
