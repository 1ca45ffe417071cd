import { expect, test } from "vitest";
import { readUnknowns } from "../../src/job/unknowns.ts";
import { openTable } from "../../src/table/table.ts";

const readText = async (text, yName?) => {
  const { unknowns } = await readUnknowns(await openTable(text), yName);
  return Object.fromEntries(unknowns.map(({ name, readings }) => [name, readings]));
};

test.each([
  ["0.41\n0.77\n", { "line 1": [0.41], "line 2": [0.77] }],
  ["area\n0.41\n", { "line 2": [0.41] }],
  ["sample;area\nA;0,41\nB;0,77\nA;0,43\n", { A: [0.41, 0.43], B: [0.77] }],
  ["sample,rep1,rep2\nA,0.41,0.43\nB,0.77,\n", { A: [0.41, 0.43], B: [0.77] }],
  ["sample,replicate,signal\nA,1,0.41\nA,2,0.43\n", { A: [0.41, 0.43] }],
  ["id,dilution,area\n7,10,0.41\n8,10,0.77\n", { "7, 10": [0.41], "8, 10": [0.77] }],
  ["sample,area\nA,1\nB,2\nC,3\nD,6\n", { A: [1], B: [2], C: [3], D: [6] }],
])("reads %j", async (text, expected) => {
  expect(await readText(text, "area")).toEqual(expected);
});

test("refuses to guess between numeric columns", async () => {
  await expect(readText("id,signal\n7,0.41\n8,0.77\n")).rejects.toThrow(/named "y".*"id", "signal"/);
  await expect(readText("0,41\n0,77\n")).rejects.toThrow(/only numeric column/);
});

test("names the unknowns that have no reading", async () => {
  const { notes } = await readUnknowns(await openTable("sample,area\nA,0.41\nB,NA\nC,0.5\n"));
  expect(notes).toEqual(['Skipped unknowns with no reading: "B".']);
});
