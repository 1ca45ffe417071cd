// Sets the current chapter from the scroll position and from the control in use.
import type { Chapter } from "../state/settings.ts";
import { settings } from "../state/store.ts";

/** Less than the height of any chapter, so that a chapter scrolled to the top is the current one. */
const MAX_READING_OFFSET = 400;
const MAX_LAYOUT_SHIFT = 150;
const INTERACTION_EVENTS = ["pointerdown", "focusin", "keydown", "click", "input"];

export function scrollToChapter(): void {
  if (settings.chapter.value !== "start") document.getElementById(settings.chapter.value)?.scrollIntoView();
}

/** Fonts and figures that load later move the chapter, so it is realigned until the reader scrolls or acts. */
export function scrollToInitialChapter(): void {
  const section = document.getElementById(settings.chapter.value);
  if (!section || settings.chapter.value === "start") return;
  section.scrollIntoView();
  const alignedTop = section.getBoundingClientRect().top;
  const observer = new ResizeObserver(() => {
    // Dragging the scrollbar fires no input event.
    if (Math.abs(section.getBoundingClientRect().top - alignedTop) > MAX_LAYOUT_SHIFT) observer.disconnect();
    else section.scrollIntoView({ behavior: "instant" });
  });
  for (const element of document.querySelectorAll(".opening, .chapter")) observer.observe(element);
  for (const type of [...INTERACTION_EVENTS, "wheel", "popstate"])
    addEventListener(type, () => observer.disconnect(), { capture: true, once: true, passive: true });
}

/** The last chapter to have reached the middle of the area that the stage does not cover. */
function findChapterAtScrollPosition(sections: readonly Element[]): Element {
  const { scrollHeight } = document.documentElement;
  if (scrollY > 0 && scrollY + innerHeight >= scrollHeight - 1) return sections[sections.length - 1];
  const top = Number.parseFloat(getComputedStyle(sections[0]).scrollMarginTop);
  const readingLine = top + Math.min((innerHeight - top) / 2, MAX_READING_OFFSET);
  return sections.findLast((section) => section.getBoundingClientRect().top <= readingLine) ?? sections[0];
}

export function trackChapters(): void {
  const sections = [...document.querySelectorAll(".chapter")];
  const setChapter = (section: Element): void => {
    settings.chapter.value = section.id as Chapter;
  };
  let interactionScrollY = Number.NaN;
  addEventListener("scroll", () => {
    // The browser scrolls a control into view before it gets the focus, but reports that scroll afterwards.
    if (scrollY === interactionScrollY) return;
    interactionScrollY = Number.NaN;
    setChapter(findChapterAtScrollPosition(sections));
  });
  for (const section of sections) {
    for (const type of INTERACTION_EVENTS) {
      const onInteraction = (): void => {
        interactionScrollY = scrollY;
        setChapter(section);
      };
      section.addEventListener(type, onInteraction, { capture: true });
    }
  }
}
