import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { createChunk } from "../../src/table/text/chunks.ts";
import { splitFullRows } from "../../src/table/text/full-rows.ts";
import { countCharacter } from "../../src/table/text/scanner.ts";
import { NumberParser } from "../../src/table/values/number-parser.ts";
import { createChunkedSource, readInput } from "./support.ts";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.resetModules();
});

const cells = fc.oneof(
  fc.stringMatching(/^[-+]?\d{0,4}[.,]?\d{0,4}$/),
  fc.stringMatching(/^ ?[-+]?0{0,9}\d{0,21}[.,]?0{0,5}\d{0,21}$/),
  fc.stringMatching(/^[-+]?[0-9]{1,3}[.,]\d{3}$/),
  fc.stringMatching(/^[-+0-9.,e /:é−]{0,6}$/),
);

function convertCells(texts, parser, label = "a") {
  const chunk = createChunk(texts.map((text) => `${label};${text}\n`).join(""), 1);
  return splitFullRows(chunk, ";", 2).convertNumbers(1, parser.knownFormats);
}

test("the kernel converts a cell only if the parser gives the same value and learns nothing from it", () => {
  let convertedCount = 0;
  fc.assert(
    fc.property(
      fc.constantFrom(undefined, ".", ","),
      fc.array(cells, { maxLength: 4 }),
      fc.array(cells, { minLength: 1 }),
      fc.constantFrom("a", "Zürich", "😀", '"q"'),
      (decimal, earlierCells, texts, label) => {
        const parser = new NumberParser(decimal);
        for (const cell of earlierCells) parser.parse(cell, 1);
        const evidence = JSON.stringify(parser);
        for (const [i, value] of convertCells(texts, parser, label).entries()) {
          if (Number.isNaN(value)) continue;
          convertedCount++;
          expect(value).toBe(parser.parse(texts[i], 2));
          expect(JSON.stringify(parser)).toBe(evidence);
        }
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
  expect(convertedCount).toBeGreaterThan(2000);
});

test("the kernel converts every plain form", () => {
  const parser = new NumberParser();
  for (const cell of ["1.5", "1.234"]) parser.parse(cell, 1);
  const texts = [
    "0",
    "-0",
    "+7",
    "  -3",
    "5.",
    ".5",
    "-12.345",
    "999999999999999",
    "-.123456789012345",
    '"2.5"',
  ];
  expect([...convertCells(texts, parser)]).toEqual(texts.map((text) => Number(text.replaceAll('"', ""))));
});

test("long numbers are rounded as Number rounds them", () => {
  const parser = new NumberParser();
  parser.parse("1.5", 1);
  const random = createRandom(1);
  const texts = Array.from({ length: 30_000 }, (_, i) => {
    const value = random.uniform() * 10 ** ((i % 21) - 3);
    return i % 2 ? String(value) : value.toPrecision(16 + ((i >> 1) % 4));
  });
  // Halfway between two float64 values, and beside that.
  texts.push("9007199254740993", "9007199254740993.001", "4503599627370496.5", "4503599627370497.499");
  const values = convertCells(texts, parser);
  expect(texts.filter((text, i) => !Number.isNaN(values[i]) && values[i] !== Number(text))).toEqual([]);
  expect(values.filter(Number.isNaN).length).toBeLessThan(0.05 * texts.length);
});

test("characters are counted in any text", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a,\n§😀"), maxLength: 80, size: "max" }), (text) => {
      for (const character of ",\n§")
        expect(countCharacter(text, character)).toBe([...text].filter((other) => other === character).length);
    }),
  );
});

test("a declared missing number is skipped in any chunk", async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => `${i},${i % 1000 === 900 ? "-1.0" : `${i % 7}.5`}\n`);
  const source = createChunkedSource(Buffer.from(`x,y\n${rows.join("")}`), 1000, true);
  const { description } = await readInput(source, {}, { na: ["-1"] });
  expect([...description.skipped.lines]).toEqual([902, 1902, 2902]);
});

test("a runtime without WebAssembly reads the same points", async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => [i / 8, ((i * 37) % 101) / 4]);
  const bytes = Buffer.from(`x,y\n${rows.join("\n")}\n`);
  expect((await readInput(createChunkedSource(bytes, 1000))).points).toEqual(rows);
  vi.stubGlobal("WebAssembly", undefined);
  vi.resetModules();
  const scalar = await import("./support.ts");
  expect((await scalar.readInput(createChunkedSource(bytes, 1000))).points).toEqual(rows);
});
