import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readProjectFile, writeProjectFile } from "../../../src/web/workbench/storage/project-file.ts";
import { fitServices } from "../../../src/web/workbench/worker/fit-services.ts";
import { createFitRequest, createTestSource } from "./requests.ts";
import { createWorkbook } from "./tables.ts";

const VERSION_1 = readFileSync("test/fixtures/project-v1.orthofit");
const MANIFEST = "orthofit-project.json";

function readChangedProject(changes) {
  const entries = unzipSync(VERSION_1);
  const manifest = { ...JSON.parse(Buffer.from(entries[MANIFEST])), ...changes };
  return readProjectFile(
    createTestSource(zipSync({ ...entries, [MANIFEST]: strToU8(JSON.stringify(manifest)) })),
  );
}

test("a version 1 file opens with its edits, exclusions and settings, and is written back unchanged", async () => {
  const project = await readProjectFile(createTestSource(VERSION_1));
  const json = await fitServices.exportFile({ ...(await createFitRequest(project)), format: "json" });
  const [fit] = JSON.parse(await json.text()).fits;
  // The edits and the exclusion leave five points on y = 2x + 1.
  expect(fit).toMatchObject({ method: "vertical", n: 5, level: 0.9, slope: expect.closeTo(2, 12) });
  expect(fit.inversePredictions[0].x).toBeCloseTo(2.5, 12);
  expect(unzipSync(await (await writeProjectFile(project)).bytes())).toEqual(unzipSync(VERSION_1));
});

test("a workbook or a table is not taken for a project", async () => {
  expect(await readProjectFile(createTestSource(createWorkbook({ A: [[1, 2]] })))).toBeUndefined();
  expect(await readProjectFile(createTestSource("x,y\n"))).toBeUndefined();
});

test.each([
  [{ version: 2 }, "format version 2"],
  [{ version: "1" }, '"version" is missing or invalid'],
  [{ preset: "toString" }, '"preset"'],
  [{ fields: { future: "1" } }, 'unknown option "future"'],
  [{ fields: { level: 0.9 } }, '"fields.level"'],
  [{ edits: [{ layout: {}, cells: [{ line: 0, column: 0, text: "" }] }] }, '"edits"'],
  [{ source: null }, '"source"'],
])("a manifest with %j is refused", async (changes, message) => {
  await expect(readChangedProject(changes)).rejects.toThrow(message);
});

test("a truncated file is refused", async () => {
  await expect(readProjectFile(createTestSource(VERSION_1.subarray(0, 200)))).rejects.toThrow("damaged");
});
