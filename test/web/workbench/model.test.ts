import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openTable } from "../../../src/table/table.ts";
import { getColumnKeys, resolveColumns } from "../../../src/web/workbench/model/columns.ts";
import {
  containsLine,
  formatExclusions,
  parseExclusions,
  removeLine,
} from "../../../src/web/workbench/model/exclusions.ts";
import { EMPTY_HISTORY, pushStep, selectCheckpoints } from "../../../src/web/workbench/model/history.ts";
import { parseJob } from "../../../src/web/workbench/model/job.ts";
import {
  addEdits,
  createProject,
  createSource,
  getEdits,
  setFields,
  setPreset,
} from "../../../src/web/workbench/model/project.ts";

const createTestProject = (name = "a.csv") => createProject(createSource(name, new Blob([]), "file"));

test("a job has the fields that its methods accept, and a problem for each invalid one", () => {
  const fields = { x: "a", y: "b", level: "90 %", at: "70; 126", by: "g\nh", sy: "1%", exclude: "3-5" };
  expect(parseJob("line", fields).job).toEqual({
    kind: "fit",
    x: "a",
    y: "b",
    level: 0.9,
    at: [70, 126],
    by: ["g", "h"],
    exclude: [[3, 5]],
  });
  expect(parseJob("errors", { ...fields, method: "york" }).job.sy).toEqual({ percent: 1 });
  expect(parseJob("groups", { x: "a" }).missingFields).toEqual(["y", "by"]);
  const { problems } = parseJob("line", { ...fields, at: "2,5", nullSlope: "1,000" });
  expect(problems.map(({ message }) => message.split(":")[0])).toEqual([
    "Test the slope against",
    "Predict y at x",
  ]);
});

test.each([
  ["Tap\t0,21\t0,23\t\nWell 2\t0,7", [[0.21, 0.23], [0.7]], ["Tap", "Well 2"]],
  ["0.5\n\nRiver: 0.41, 0.43", [[0.5], [0.41, 0.43]], ["", "River"]],
  ["1e-3\t2e-3", [[1e-3], [2e-3]], undefined],
])("the unknowns %j are read with their names and replicates", (atY, readings, names) => {
  const { job } = parseJob("calibration", { atY });
  expect([job.atY, job.unknownNames]).toEqual([readings, names]);
});

test("a job's own fields stay with it, and shared fields follow the user", () => {
  const calibration = setFields(setPreset(createTestProject(), "calibration"), { atY: "0.4", log: "xy" });
  const trend = setPreset(calibration, "trend");
  expect(trend.fields).toEqual({ method: "vertical", nullSlope: "0", log: "xy" });
  expect(setPreset(trend, "calibration").fields).toEqual(calibration.fields);
});

test("edits apply only to the sheet and layout in which they were made", () => {
  const first = addEdits(createTestProject(), "A", [{ line: 2, column: 0, text: "1" }]);
  const project = addEdits(first, "A", [{ line: 2, column: 0, text: "5" }]);
  expect(getEdits(project, "A")).toEqual([{ line: 2, column: 0, text: "5" }]);
  expect(getEdits(project, "B")).toEqual([]);
  expect(getEdits(setFields(project, { delimiter: ";" }), "A")).toEqual([]);
  expect(getEdits(setFields(project, { decimal: ",", sheet: "A" }), "A")).toHaveLength(1);
});

test("columns with shared or numeric names are named by position, and missing ones are ignored", async () => {
  const { schema } = await openTable("x,2s,y,2s,450\n1,1,2,1,1\n2,1,4,1,2\n", { header: 1 });
  expect(getColumnKeys(schema)).toEqual(["x", "#2", "y", "#4", "#5"]);
  expect(resolveColumns(schema, { y: "absent", sx: "#2", sy: "1,5", weights: "1/x", by: "absent" })).toEqual({
    x: "x",
    y: "y",
    sx: "#2",
    sy: "1,5",
    weights: "1/x",
  });
});

test("including a line removes that line alone from the excluded ranges", () => {
  const line = fc.integer({ min: 1, max: 30 });
  const range = fc
    .tuple(line, fc.oneof(fc.nat(4), fc.constant(Infinity)))
    .map(([first, length]) => [first, first + length]);
  fc.assert(
    fc.property(fc.array(range, { maxLength: 6 }), line, (ranges, included) => {
      const parsed = parseExclusions({ exclude: formatExclusions(removeLine(ranges, included)) });
      for (let other = 1; other <= 40; other++)
        expect(containsLine(parsed, other)).toBe(other !== included && containsLine(ranges, other));
    }),
  );
});

test("the checkpoints are the last step of each table, without the steps that were undone", () => {
  const [a, b] = [createTestProject("a.csv"), createTestProject("b.csv")];
  const changed = setFields(a, { level: "90" });
  const steps = [
    { action: "open a.csv", project: a },
    { action: "change", project: changed },
    { action: "open b.csv", project: b },
    { action: "new table" },
  ];
  const history = { ...steps.reduce(pushStep, EMPTY_HISTORY), index: 3 };
  expect(selectCheckpoints(history)).toEqual([
    { action: "" },
    { action: "open a.csv", project: changed },
    steps[2],
  ]);
  expect(pushStep(history, steps[0]).steps).toHaveLength(5);
});
