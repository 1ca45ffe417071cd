// How the page was opened, and the size of its window.
import { signal } from "@preact/signals";
import { getEmbeddedFigure } from "../state/link.ts";

/** The single-file build, which has no workbench beside it. */
export const IS_OFFLINE = import.meta.env.MODE === "offline";

export const EMBEDDED_FIGURE = getEmbeddedFigure(location.hash.slice(1));

/** The same query selects the wide layout in styles/layout.css. */
const wideQuery = matchMedia("(width >= 64rem) and (height >= 36rem)");
export const isCompact = signal(!wideQuery.matches);
wideQuery.addEventListener("change", () => {
  isCompact.value = !wideQuery.matches;
});
