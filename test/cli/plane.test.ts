import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fitPlane } from "../../src/index.ts";
import { createCommandDirectory } from "../support/command.ts";

const { path, orthofit, json, write } = createCommandDirectory();
const INLIERS = Array.from({ length: 30 }, (_, i) => [
  i % 6,
  Math.floor(i / 6),
  1 + (i % 6) / 2 + Math.sin(i) / 100,
]);
write("floor.csv", `east,north,up\n${[...INLIERS, [2, 2, 9], [1, "NA", 3]].join("\n")}\n`);

test("gives the library's plane of the inliers, and each row's distance", () => {
  const { z, skipped, fits } = json("plane floor.csv --outliers exclude --residuals out.csv");
  expect([z, skipped, fits[0].n]).toEqual(["up", 1, 30]);
  expect(fits[0].normal).toEqual(fitPlane(INLIERS).normal.map((component) => expect.closeTo(component, 12)));
  const lines = readFileSync(path("out.csv"), "utf8").trimEnd().split("\n");
  expect(lines[0]).toBe("row,east,north,up,distance,inlier,status,reason");
  expect(lines.at(-2)).toMatch(/^32,2,2,9,6\.26\d*,0,fitted,$/);
  expect(lines.at(-1)).toMatch(/^33,1,NA,3,,,skipped,/);
});

test.each([
  ["x,y\n1,2\n2,3\n3,5\n", /three columns/],
  ["x,y,z\n1,2,3\n2,4,6\n4,8,12\n", /No plane/],
])("refuses %j", (input, message) => {
  expect(orthofit("plane -", { input })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
