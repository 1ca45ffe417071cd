import { expect, test } from "vitest";
import { readData } from "../../../src/web/lesson/custom-data/read-data.ts";
import { getPositions } from "../../../src/web/lesson/state/scene.ts";

const EXPECTED = [
  [1, 2.5],
  [2, 4.5],
  [4, 7],
];

test.each([
  ["cells of a spreadsheet", "1\t2.5\r\n2\t4.5\r\n4\t7\r\n", ["", ""]],
  ["spaces", "1 2.5\n2 4.5\n4 7", ["", ""]],
  ["decimal commas under a title", "Spring test\n\nload;length\n1;2,5\n2;4,5\n3;\n4;7\n", ["load", "length"]],
  ["y before x", "name,y,x\na,2.5,1\nb,4.5,2\nc,7,4\n", ["", ""]],
  ["a UTF-16 file", new Blob([Buffer.from("\uFEFFµ,b\n1,2.5\n2,4.5\n4,7\n", "utf16le")]), ["µ", "b"]],
])("%s is read", async (_, source, labels) => {
  const { scene } = await readData(source);
  expect([getPositions(scene), scene.labels]).toEqual([EXPECTED, labels]);
});

test("a cell that is not a number is an error unless its row is skipped", async () => {
  const text = "x,y\n1,2.5\n2,4.5\n3,<0.5\n4,7\n";
  expect((await readData(text)).error.message).toContain("<0.5");
  for (const choices of [{ skipInvalid: true }, { optionTexts: { na: "<0.5" } }]) {
    expect(getPositions((await readData(text, choices)).scene)).toEqual(EXPECTED);
  }
  expect((await readData(text, { optionTexts: { rows: "abc" } })).error.message).toMatch(/^Rows: expected/);
});

test("a date order that the reader asks for can be given", async () => {
  const text = "day,count\n01/02/2024,5\n01/03/2024,7\n";
  expect((await readData(text)).error.setting).toBe("dateOrder");
  const [first, second] = getPositions((await readData(text, { optionTexts: { dateOrder: "mdy" } })).scene);
  expect(second[0] - first[0]).toBe(1);
});

test.each([
  ["one point", "x,y\n1,2\n", "at least 2 points, got 1"],
  ["too many points", "1,2\n3,5\n".repeat(251), "at most 500 points, got 502"],
  ["too much text", "1,2\n".repeat(1e6), "at most 2 MB"],
  ["huge values", "x,y\n1e200,1\n3e200,2\n", "1e-30 to 1e30"],
  ["tiny values", "x,y\n1,1e-200\n3,2e-200\n", "1e-30 to 1e30"],
])("%s is refused", async (_, text, message) => {
  const { scene, error } = await readData(text);
  expect([scene, error.message]).toEqual([undefined, expect.stringContaining(message)]);
});
