// Keeps the scene and its undo history in the tab's session storage, across reloads and other pages.
import { decodeLink, encodeLink, type LessonState } from "../state/link.ts";
import type { UndoEntry } from "../state/store.ts";

export interface Session {
  /** Identifies the history entries that show this scene. */
  readonly sceneId: number;
  readonly state: LessonState;
  readonly undoStack: readonly UndoEntry[];
}

interface StoredSession {
  readonly version: number;
  readonly sceneId: number;
  readonly link: string;
  readonly undoStack: { scope: UndoEntry["scope"]; link: string }[];
}

const STORAGE_KEY = "orthofit.lesson";
const VERSION = 1;
/** The workbench shares the storage quota, so older undo entries beyond this many characters are dropped. */
const MAX_LENGTH = 1e6;

export function saveSession({ sceneId, state, undoStack }: Session): void {
  const stored: StoredSession = { version: VERSION, sceneId, link: encodeLink(state), undoStack: [] };
  let length = stored.link.length;
  for (const entry of undoStack.toReversed()) {
    const link = encodeLink(entry.state);
    length += link.length;
    if (length > MAX_LENGTH) break;
    stored.undoStack.unshift({ scope: entry.scope, link });
  }
  try {
    // If the quota is exceeded, an outdated session must not remain.
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  } catch {
    // Storage is disabled or full. The URL still holds the scene.
  }
}

/** `undefined` if there is no valid session or storage is disabled. */
export function readSession(): Session | undefined {
  try {
    const stored: StoredSession | null = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
    if (stored?.version !== VERSION) return undefined;
    const undoStack = stored.undoStack.map(({ scope, link }) => ({ scope, state: decodeLink(link) }));
    return { sceneId: stored.sceneId, state: decodeLink(stored.link), undoStack };
  } catch {
    return undefined;
  }
}
