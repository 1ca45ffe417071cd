// The build puts the text in the page. This renders the stage and the figures into it.
import "katex/dist/katex.css";
import { effect } from "@preact/signals";
import { type JSX, render } from "preact";
import { Header } from "../header.tsx";
import { scrollToInitialChapter, trackChapters } from "./browser/chapter-tracking.ts";
import { EMBEDDED_FIGURE, IS_OFFLINE } from "./browser/environment.ts";
import { connectHistory, loadInitialState } from "./browser/history.ts";
import { connectInput } from "./browser/input.ts";
import { FigureSlot } from "./chapters/figure-slot.tsx";
import { connectDataDialog, DataDialog } from "./custom-data/dialog.tsx";
import { Notice } from "./notice.tsx";
import { Stage, showStageOnInput } from "./stage/stage.tsx";
import { getConditions } from "./state/conditions.ts";
import type { FigureName } from "./state/settings.ts";
import { committedAnalysis } from "./state/store.ts";

function renderInto(selector: string, content: JSX.Element): void {
  render(content, document.querySelector(selector) as Element);
}

/** Shows the variant of each sentence that is true of the points. */
function updateConditionalText(): void {
  const conditions = [...getConditions(committedAnalysis.value), IS_OFFLINE ? "offline" : "online"];
  const isAnyMet = (names = ""): boolean => names.split(" ").some((name) => conditions.includes(name));
  for (const element of document.querySelectorAll<HTMLElement>("[data-if], [data-unless]")) {
    element.hidden = element.dataset.if ? !isAnyMet(element.dataset.if) : isAnyMet(element.dataset.unless);
  }
}

/** Removes everything but the stage and the slot of `figure`. */
function removeText(figure: FigureName): void {
  document.documentElement.dataset.embed = figure;
  for (const element of document.querySelectorAll(".masthead, .opening > :not(h1)")) element.remove();
  document.querySelector(".opening")?.classList.add("visually-hidden");
  document
    .querySelector("article")
    ?.replaceChildren(...document.querySelectorAll(`[data-figure="${figure}"]`));
}

loadInitialState();
if (EMBEDDED_FIGURE) removeText(EMBEDDED_FIGURE);
else renderInto(".masthead", <Header page="lesson" hasLinks={!IS_OFFLINE} />);
effect(updateConditionalText);
renderInto(".stage", <Stage />);
renderInto(
  ".overlays",
  <>
    <Notice />
    <DataDialog />
  </>,
);
for (const slot of document.querySelectorAll<HTMLElement>("[data-figure]")) {
  render(<FigureSlot name={slot.dataset.figure as Exclude<FigureName, "plot">} />, slot);
}
if (!EMBEDDED_FIGURE) {
  scrollToInitialChapter();
  trackChapters();
}
connectHistory();
connectInput();
showStageOnInput();
connectDataDialog();
