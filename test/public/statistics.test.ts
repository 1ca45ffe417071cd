import { expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { PUBLIC_DATA } from "../support/public-data.ts";
import { readReferences, testAnalyzeAgainst } from "../support/reference.ts";

testAnalyzeAgainst(`${PUBLIC_DATA}/statistics`, "classical");

test.each([1, 100, 88.4])("creatinine times %d: Passing–Bablok's lower limit of 1 contains 1", (unit) => {
  const { x, y } = readReferences(`${PUBLIC_DATA}/statistics`).find(({ name }) => name === "creatinine.json");
  const points = { x: x.map((value) => value * unit), y: y.map((value) => value * unit) };
  const { slopeCI, agreement } = analyze(points, { method: "passing-bablok" });
  expect([slopeCI[0], agreement.slopeContainsOne]).toEqual([1, true]);
});
