// The workers' services, called in this thread.
import { stripTypeScriptTypes } from "node:module";
import { inspect } from "node:util";
import { expect, test } from "vitest";
import * as library from "../../../src/index.ts";
import { addEdits, createProject } from "../../../src/web/workbench/model/project.ts";
import { SAMPLES } from "../../../src/web/workbench/model/samples.ts";
import { fitServices } from "../../../src/web/workbench/worker/fit-services.ts";
import { tableServices } from "../../../src/web/workbench/worker/table-services.ts";
import { findUnprintedNumbers } from "./printed-numbers.ts";
import { createFitRequest, createTestSource } from "./requests.ts";
import { createCsv } from "./tables.ts";

function runProgram(text) {
  const output = [];
  const print = (value) => output.push(inspect(value, { depth: null }));
  const body = stripTypeScriptTypes(text).replace(/import (\{.*\}) from "orthofit"/, "const $1 = library");
  new Function("library", "console", body)(library, { dir: print, error: print });
  return output.join("\n");
}

function createRequest(table, fields = {}, preset = "line") {
  return createFitRequest(createProject(createTestSource(table), preset, fields));
}

async function expectPrinted(request) {
  const { tables } = await fitServices.fit(request);
  const cells = tables.flatMap(({ rows, labels }) => rows.flatMap((row) => row.slice(labels)));
  const output = runProgram(await fitServices.createProgram(request));
  expect(cells.length).toBeGreaterThan(3);
  expect(findUnprintedNumbers(cells, output)).toEqual([]);
}

test.each([
  ["trend", { at: "2030-01-01", atY: "40" }],
  ["trend", { method: "theil-sen", per: "month" }],
  ["calibration", {}],
  ["calibration", { weights: "1/x^2", exclude: "3-4" }],
  ["calibration", { log: "xy", exclude: "3-4", at: "5" }],
  ["agreement", {}],
  ["agreement", { method: "deming,passing-bablok", errors: "proportional", log: "" }],
  ["agreement", { log: "xy" }],
  ["agreement", { method: "robust", log: "y" }],
  ["errors", { at: "100", through: "0; 0.45" }],
  ["groups", { method: "vertical,total", outliers: "exclude" }],
  ["groups", { method: "york", sy: "5%", at: "4" }],
  ["lines", {}],
])("the program prints every number of the %s tables with %j", async (preset, fields) => {
  const sample = SAMPLES.find((candidate) => candidate.preset === preset);
  await expectPrinted(await createRequest(sample.createTable(), { ...sample.fields, ...fields }, preset));
});

test("the program prints duplicates' results, and a vertical line", async () => {
  const duplicates = createCsv("x,x2,y,y2", 12, (i) => [
    i + 1,
    i + 1 + (i % 3) / 7,
    2 * i + 3,
    2 * i + 3 + (i % 4) / 5,
  ]);
  await expectPrinted(
    await createRequest(duplicates, { method: "deming", xReplicate: "x2", yReplicate: "y2" }),
  );
  await expectPrinted(
    await createRequest("x,y,g\n3.5,1,a\n3.5,2,a\n3.5,4,a\n1,1,b\n2,3,b\n3,4,b\n", { by: "g" }),
  );
});

test("the program prints the equation of a line far from the origin", async () => {
  const request = await createRequest(createCsv("year,y", 12, (i) => [2001 + i, 800 + 5.3 * i + (i % 3)]));
  expect((await fitServices.fit(request)).tables.map(({ id }) => id)).toContain("equations");
  await expectPrinted(request);
});

test("the check of printed numbers rejects a wrong digit and a logarithm", () => {
  expect(findUnprintedNumbers(["1.24 ± 0.01", "1,200", "100"], "1.2449 0.0104 1234 2")).toEqual(["100"]);
  expect(findUnprintedNumbers(["1.25"], "1.2449")).toEqual(["1.25"]);
});

test("each row has a status with its reason", async () => {
  const table = createCsv("x,y,w", 30, (i) => [
    i,
    { 3: "", 5: 500 }[i] ?? 2 * i + (i % 3) / 4,
    i === 7 ? 0 : 1,
  ]);
  const request = await createRequest(table, { method: "vertical", weights: "w", outliers: "exclude" });
  const { indexByLine, statuses } = await fitServices.getRowStatuses(request);
  const texts = [1, 2, 5, 7, 9].map((line) => statuses[indexByLine[line]]?.text);
  expect(texts).toEqual([
    "Not a row of data",
    "Fitted",
    expect.stringMatching(/^Skipped: .*missing/),
    "Outlier",
    "Weight 0",
  ]);
});

test("an edited table is saved with its formulas as text, and gives the same fit", async () => {
  const source = createTestSource('x;y;note\n1;-2,5;=1+1\n2;-4,5;"a\nb"\n3;9;\n');
  const edits = [
    { line: 5, column: 1, text: "-6,5" },
    { line: 7, column: 0, text: "4" },
    { line: 7, column: 1, text: "-8,5" },
  ];
  const request = await createFitRequest(addEdits(createProject(source), undefined, edits));
  const saved = await (await tableServices.writeEditedTable(request)).text();
  expect(saved).toContain("'=1+1");
  const { tables } = await fitServices.fit(request);
  expect(tables[0].rows[0].slice(1, 3)).toEqual(["4", expect.stringMatching(/^-2(\.0+)?( |$)/)]);
  expect((await fitServices.fit(await createRequest(saved))).tables).toEqual(tables);
});

test("excluded rows are matched by their cells, one for one", async () => {
  const [from, to] = ["x,y\n1,1\n2,9\n2,9\n3,7\n", "x,y\n0,0\n1,1\n2,9\n2,9\n3,3\n"].map((text) => ({
    source: createTestSource(text),
    readOptions: {},
  }));
  expect(
    await tableServices.matchRows({
      from,
      to,
      ranges: [
        [2, 3],
        [5, 5],
      ],
    }),
  ).toEqual([3, 4]);
});
