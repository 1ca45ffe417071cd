// Runs the programs in the manual against the built package.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "vitest";

/** Each `js` block that a `text` block follows: a whole program, and what it prints. */
export function extractExamples(page) {
  const pairs = readFileSync(page, "utf8").matchAll(/```js\n((?:(?!```).*\n)*)```\n\n```text\n([^`]*)```/g);
  return [...pairs].map(([, program, output]) => ({ page, program, output }));
}

export function expectOutput({ program, output }, settings = {}) {
  const env = { ...process.env, FORCE_COLOR: "0", ...settings };
  expect(
    execFileSync(process.execPath, ["--input-type=module"], { input: program, env, encoding: "utf8" }),
  ).toBe(output);
}

/** The table that the examples in docs/databases.md read. */
export const READINGS = `CREATE VIEW readings AS SELECT * FROM (VALUES
  ('a', 0, 1), ('a', 1, 3), ('a', 2, 5), ('a', 3, NULL), ('b', 0, 4), ('b', 2, 3), ('c', 1, 1)
) AS v(sensor, load, strain)`;

export const findDatabaseExample = (client) =>
  extractExamples("docs/databases.md").find(({ program }) => program.includes(client));
