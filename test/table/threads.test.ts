import { closeSync, openSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { readRange } from "../../src/cli/file-ranges.ts";
import { preparseInThreads } from "../../src/cli/preparse-pool.ts";
import { createReadPlan } from "../../src/job/plan.ts";
import { openTable } from "../../src/table/table.ts";
import { Preparser } from "../../src/table/text/preparser.ts";
import { createCommandDirectory } from "../support/command.ts";
import { createChunkedSource, readInput } from "./support.ts";

const ROW_COUNT = 30_000;
const path = createCommandDirectory().path("input.csv");

function openRangedFile(bytes, rangeSize, encoding = "utf-8") {
  writeFileSync(path, bytes);
  const descriptor = openSync(path, "r");
  onTestFinished(() => closeSync(descriptor));
  return { path, descriptor, size: bytes.length, rangeSize, encoding };
}

/** Counts the chunks that arrive parsed. The reader is paused until some do, because workers start slowly. */
function createThreadedSource(bytes, workerCount, counter) {
  return {
    ...createChunkedSource(bytes, 2000, true),
    async *preparse(schema, request, encoding) {
      const file = openRangedFile(bytes, 2000, encoding);
      for await (const item of preparseInThreads(file, schema, request, workerCount)) {
        if (item.preparsed) counter.parsedCount++;
        if (counter.parsedCount === 0) await setTimeout(50);
        yield item;
      }
    },
  };
}

const readResult = (input, options) =>
  readInput(input, { x: "x", y: "y", by: ["g"] }, options).then(
    ({ groups, description: { skipped, notes } }) => JSON.stringify({ groups, skipped, notes }),
    ({ message }) => message,
  );

function formatTable(replacements, lineEnd = "\n") {
  const rows = Array.from(
    { length: ROW_COUNT },
    (_, i) => replacements[i] ?? `${"abé"[i % 3]},${i},${(i * 37) % 101}.5,`,
  );
  return ["g,x,y,note", ...rows, ""].join(lineEnd);
}

async function expectSequentialResult(bytes, workerCount, expected, options = {}) {
  const counter = { parsedCount: 0 };
  const result = await readResult(createThreadedSource(bytes, workerCount, counter), options);
  expect(counter.parsedCount).toBeGreaterThan(10);
  expect(result).toMatch(expected);
  expect(result === (await readResult(bytes, options))).toBe(true);
}

test("the ranges of a file are its whole lines, whatever their size", () => {
  const texts = fc.array(fc.constantFrom("\n", "\r", "\r\n", "a", "é", "😀", "\uFEFF", "b".repeat(255)), {
    maxLength: 30,
    size: "max",
  });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 400 }), (parts, rangeSize) => {
      const text = parts.join("");
      const file = openRangedFile(Buffer.from(text), rangeSize);
      const ranges = Array.from({ length: Math.ceil(file.size / rangeSize) }, (_, i) => readRange(file, i));
      const expected = text
        .replace(/^\uFEFF/, "")
        .replace(/\r\n?/g, "\n")
        .replace(/[^\n]$/, "$&\n");
      expect(ranges.join("")).toBe(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [
    "gaps, comments and late groups",
    2,
    { 20001: "a,1,NA,", 21000: "# note", 25000: "new,1,2,", 25001: "new,2,3," },
    /missing value: line 20003/,
  ],
  ["a blank group", 1, { 25000: " ,1,2," }, /line 25002/],
  ["a late summary row", 1, { 29999: "Total,1,2," }, /Line 30001/],
  ["an overlong line", 1, { 25000: "a".repeat(1_000_001) }, /Line 25002 is longer/],
  ["an invalid cell", 1, { 25000: "a,1,<5," }, /Line 25002/],
  ["another decimal separator", 1, { 25000: 'a,1,"2,5",' }, /Line 25002.*decimal separator/],
  [
    "a quoted cell over several chunks",
    2,
    { 25000: `a,1,2,"${"\na,7,7,".repeat(2000)}"`, 29000: "a,,1," },
    /line 31002/,
  ],
])("threads give the sequential result for %s", (_, workerCount, replacements, expected) =>
  expectSequentialResult(Buffer.from(formatTable(replacements)), workerCount, expected),
);

test.each(["\r\n", "\r"])("threads number the lines that end in %j", (lineEnd) =>
  expectSequentialResult(Buffer.from(formatTable({ 25000: "a,1,NA," }, lineEnd)), 1, /line 25002/),
);

test("threads decode the given encoding", () =>
  expectSequentialResult(Buffer.from(formatTable({}), "latin1"), 1, /"name":"é"/, {
    encoding: "windows-1252",
  }));

test("threads read only the given lines, and take no format from the others", async () => {
  const bytes = Buffer.from(formatTable({ 1500: 'a,1,"2,5",', 20000: 'a,1,"2,5",' }));
  await expectSequentialResult(bytes, 1, /Line 20002.*decimal separator/, { rows: [2000, 25000] });
  await expectSequentialResult(bytes, 1, /"groups"/, { rows: [2000, 19000] });
});

test("a range that a worker cannot read is left to the reader, which reports the error", async () => {
  const table = await openTable(formatTable({}));
  const { schema, selection } = createReadPlan(table, { kind: "fit", x: "x", y: "y" });
  const preparser = new Preparser(schema, { options: {}, selection, columnIndices: [] });
  const file = { path, descriptor: 2 ** 30, size: 4000, rangeSize: 2000, encoding: "utf-8" };
  expect(() => readRange(file, 1)).toThrow(/Cannot read/);
  expect(preparser.parse(() => readRange(file, 1))).toBeUndefined();
});
