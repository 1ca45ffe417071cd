// Typesets the lesson as it is built, so that neither Markdown nor KaTeX is part of the page's script.
import { readdirSync, readFileSync } from "node:fs";
import katex from "katex";
import { Marked } from "marked";
import type { Plugin } from "vite";

const CHAPTER_DIRECTORY = "src/web/lesson/chapters";
const MACROS = { "\\T": "^{\\mathsf T}", "\\result": "\\htmlClass{result}{#1}" };

function typesetFormula(tex: string, displayMode = false): string {
  return katex.renderToString(tex, { displayMode, macros: MACROS, trust: true, strict: false });
}

/** Markdown with $inline$ and $$displayed$$ formulas. Punctuation stays on the line of the formula before it. */
const markdown = new Marked({
  extensions: [
    {
      name: "formula",
      level: "inline",
      start: (text) => text.indexOf("$"),
      tokenizer(text) {
        const [raw, fence, tex, punctuation] = /^(\$\$?)([^$]+)\1([.,:;]?)/.exec(text) ?? [];
        return raw ? { type: "formula", raw, tex, punctuation, isDisplayed: fence === "$$" } : undefined;
      },
      renderer: ({ tex, punctuation, isDisplayed }) =>
        isDisplayed
          ? typesetFormula(tex, true)
          : `<span class="formula">${typesetFormula(tex)}${punctuation}</span>`,
    },
  ],
});

/** Each file NUMBER-ID.md as a section, and a list of the chapters. A file with no title continues a chapter. */
function renderChapters(): string {
  const chapters = readdirSync(CHAPTER_DIRECTORY)
    .filter((file) => file.endsWith(".md"))
    .sort()
    .map((file) => {
      const text = readFileSync(`${CHAPTER_DIRECTORY}/${file}`, "utf8");
      return { id: file.replace(/^\w+-|\.md$/g, ""), title: /^## (.*)/.exec(text)?.[1], text };
    });
  const numbered = chapters.slice(1).filter(({ title }) => title);
  const items = numbered.map(({ id, title }) => `<li><a href="#${id}">${title}</a></li>`);
  // A CSS counter cannot number them, because each section has style containment.
  const renderSection = (chapter: (typeof chapters)[number]): string => {
    const heading = `<h2 data-number="${numbered.indexOf(chapter) + 1}">`;
    const html = markdown.parse(chapter.text, { async: false }).replace("<h2>", heading);
    return `<section class="chapter" id="${chapter.id}">${html}</section>`;
  };
  return chapters
    .map(renderSection)
    .join("\n")
    .replaceAll("<span data-if=", "<span hidden data-if=")
    .replace(
      "<!-- contents -->",
      `<nav class="contents" aria-label="Chapters"><ol>${items.join("")}</ol></nav>`,
    );
}

export function typesetLesson(): Plugin {
  return {
    name: "lesson-text",
    enforce: "pre",
    transformIndexHtml: (html) => html.replace("<!-- chapters -->", renderChapters),
    transform(code, id) {
      if (!id.includes(CHAPTER_DIRECTORY)) return undefined;
      return code.replace(/\btex`([^`]*)`/g, (_, tex) => `tex([${JSON.stringify(typesetFormula(tex))}])`);
    },
    handleHotUpdate({ file, server }) {
      if (file.endsWith(".md")) server.ws.send({ type: "full-reload" });
    },
  };
}

/** KaTeX offers each font in three formats. Every current browser reads the smallest. */
export function removeFallbackFonts(): Plugin {
  return {
    name: "remove-fallback-fonts",
    enforce: "pre",
    transform: (code, id) =>
      id.endsWith("katex.css") ? code.replace(/, url\([^)]+\) format\("(woff|truetype)"\)/g, "") : undefined,
  };
}
