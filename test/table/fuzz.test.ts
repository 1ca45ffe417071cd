import * as fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { InputError } from "../../src/table/error.ts";
import { createChunk } from "../../src/table/text/chunks.ts";
import { splitFullRows } from "../../src/table/text/full-rows.ts";
import { splitRows } from "../../src/table/text/split.ts";
import { NumberParser } from "../../src/table/values/number-parser.ts";
import { createChunkedSource, readInput } from "./support.ts";

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };
const finite = fc.double({ noNaN: true, min: -1e300, max: 1e300 }).map((value) => value + 0);
const generateText = (...tokens) =>
  fc.array(fc.constantFrom(...tokens), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));

test("any text gives points or a message, the same however it is chunked", async () => {
  let readCount = 0;
  const noise = generateText(
    ...',,,;\t |"#.-\n\n\n\r12é',
    "x",
    "y",
    "NA",
    "1,2\n",
    "3.5,4\n",
    "1,234",
    "2024-01-31",
    "Total",
    "x,y\n",
  );
  const row = fc.constantFrom("1,2\n", "3.5,4\n", "7,NA\n", '"5",6\r\n', "\n", "# a\n");
  const rows = fc.array(row, { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
  const text = fc
    .tuple(fc.oneof(noise, fc.constant("x,y\n")), rows, fc.oneof(noise, fc.constant("")))
    .map((parts) => parts.join(""));
  const readResult = (input) =>
    readInput(input).then(
      ({ points, lines, description }) => ({ points, lines, skipped: description.skipped }),
      (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
    );
  await fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (whole, size) => {
      const expected = await readResult(whole);
      if (expected.points?.length > 0) readCount++;
      expect(await readResult(createChunkedSource(Buffer.from(whole), size, true))).toEqual(expected);
    }),
    RUNS,
  );
  expect(readCount).toBeGreaterThan(RUNS.numRuns / 10);
});

test("a table that was written is read back exactly", async () => {
  const rows = fc.array(fc.tuple(finite, finite, generateText(...'ab,;"\n\t')), {
    minLength: 2,
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(",", "\t", "|"), async (data, delimiter) => {
      const { points } = await readInput(
        Papa.unparse([["x", "y", "note"], ...data], { delimiter }),
        {},
        { na: ["none"] },
      );
      expect(points).toEqual(data.map(([x, y]) => [x, y]));
    }),
    RUNS,
  );
});

test("the fast parser never splits otherwise than the general one", async () => {
  let comparedCount = 0;
  const lines = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom("1,2", '"a",b', ",") }, generateText(...',"\naé\uFEFF')),
    { minLength: 1, maxLength: 5 },
  );
  await fc.assert(
    fc.property(lines, fc.constantFrom(2, 2, 3), (texts, columnCount) => {
      const chunk = createChunk(`${texts.join("\n")}\n`, 1);
      const batch = splitFullRows(chunk, ",", columnCount);
      if (!batch) return;
      comparedCount++;
      const { rows } = splitRows(chunk, ",");
      expect(batch.lines.map((_, i) => batch.getRow(i))).toEqual(rows);
      expect(batch.getColumn(1)).toEqual(rows.map((row) => row[1]));
    }),
    RUNS,
  );
  expect(comparedCount).toBeGreaterThan(RUNS.numRuns / 4);
});

test("decimals are rounded as Number rounds them", async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^-?\d{1,9}\.\d{1,10}$/), (text) => {
      expect(new NumberParser(".").parse(text, 1)).toBe(Number(text));
    }),
    RUNS,
  );
});
