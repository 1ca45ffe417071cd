import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { expectOutput, extractExamples } from "../support/doc-examples.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
/** `npm run test:engines` runs these. */
const needsServer = ({ program }) => /from "(pg|hive-driver)"/.test(program);

test.each(PAGES.flatMap(extractExamples).filter((example) => !needsServer(example)))(
  "example %# prints what $page shows",
  (example) => {
    expectOutput(example);
  },
);

test.each(PAGES)("%s shows the output of every program, and its links lead somewhere", (page) => {
  const text = readFileSync(page, "utf8");
  expect(extractExamples(page)).toHaveLength(text.match(/```(js|ts)\n/g)?.length ?? 0);
  for (const [, file, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
    const target = file ? join(dirname(page), file) : page;
    expect(existsSync(target), target).toBe(true);
    if (anchor)
      expect(readFileSync(target, "utf8")).toMatch(
        new RegExp(`^#+ ${anchor.replaceAll("-", "\\W+")}\\W*$`, "im"),
      );
  }
});
