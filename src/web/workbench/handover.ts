// Passes a table from another page of the site to the workbench, through the tab's session storage.

export interface Handover {
  /** A file name, such as "lesson-points.csv". */
  readonly name: string;
  /** CSV with a header. The columns named x and y, or else the only two, are fitted. */
  readonly text: string;
}

const STORAGE_KEY = "orthofit.handover";

/**
 * Navigates this tab to the workbench, which opens `table` as a step that can be undone.
 * Throws a `DOMException`, without navigating, if session storage is disabled or full.
 */
export function openInWorkbench(table: Handover, workbenchUrl = "workbench/"): void {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(table));
  location.assign(workbenchUrl);
}

/** Removes the pending table from session storage, so that a reload does not open it again. */
export function takeHandover(): Handover | undefined {
  try {
    const json = sessionStorage.getItem(STORAGE_KEY);
    sessionStorage.removeItem(STORAGE_KEY);
    return json === null ? undefined : JSON.parse(json);
  } catch {
    // Session storage is disabled, so nothing was handed over.
    return undefined;
  }
}
