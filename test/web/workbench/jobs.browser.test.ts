// Whole jobs from table to export, each checked by running the command and the program that the page offers.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { METHODS } from "../../../src/inference/methods.ts";
import { JOB_OPTIONS } from "../../../src/job/options.ts";
import { FIGURE_OPTIONS } from "../../../src/plot/options.ts";
import { READ_OPTIONS } from "../../../src/table/options.ts";
import { createIsochronTable } from "../../../src/web/workbench/model/sample-tables.ts";
import { findUnprintedNumbers } from "./printed-numbers.ts";
import {
  chooseOption,
  copySnippet,
  downloadFile,
  editCell,
  enterText,
  exportJson,
  getButton,
  getField,
  matchApproximately,
  showTab,
  useWorkbench,
  waitUntilCurrent,
} from "./support.ts";
import { createCsv, ONE_OUTLIER } from "./tables.ts";

const workbench = useWorkbench();

/** Returns the exported JSON. */
async function expectReproduced(page) {
  const json = await exportJson(page);
  await showTab(page, "Results");
  const cells = await page.locator(".result-table td.number").allTextContents();
  expect(cells.length).toBeGreaterThan(3);
  await showTab(page, "Reproduce");
  const command = await copySnippet(page, "Command");
  const { fits } = JSON.parse(workbench.runCommand(`${command} --json`));
  expect(json.fits).toMatchObject(matchApproximately(fits));
  const printed = workbench.runCommand(command);
  for (const cell of cells) expect(printed).toContain(cell.replaceAll("−", "-"));
  expect(findUnprintedNumbers(cells, workbench.runProgram(await copySnippet(page, "TypeScript")))).toEqual(
    [],
  );
  return json;
}

async function openSample(title, fileName) {
  const page = await workbench.openPage();
  await page.getByRole("button", { name: title }).click();
  await waitUntilCurrent(page);
  expect(await page.locator("h1").textContent()).toContain("Synthetic data");
  await showTab(page, "Reproduce");
  workbench.writeFile(fileName, await downloadFile(page, "Save its table"));
  return page;
}

test("a method comparison gives the same numbers and files as the command", async () => {
  const page = await openSample("Compare two methods", "synthetic-assays.csv");
  await enterText(page, "Excluded rows", "9 - 11");
  await enterText(page, "Title", "Glucose <2026>");
  await getButton(page, "Differences").click();
  const [fit] = (await expectReproduced(page)).fits;
  expect(fit).toMatchObject({ method: "passing-bablok", n: 57, agreement: { slopeContainsOne: false } });

  const command = await copySnippet(page, "Command");
  workbench.runProcess("bash", ["-c", `npm_config_offline=true ${command} --residuals rows.csv`]);
  expect(String(await downloadFile(page, "SVG"))).toBe(workbench.readFile("synthetic-assays-difference.svg"));
  const roundCells = (text) =>
    text.split(/[,\n]/).map((cell) => (Number.isNaN(+cell) ? cell : (+cell).toFixed(8)));
  expect(roundCells(String(await downloadFile(page, "CSV")))).toEqual(
    roundCells(workbench.readFile("rows.csv")),
  );
  const png = await downloadFile(page, "PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.includes("pHYs")]).toEqual([
    "PNG",
    2720,
    true,
  ]);
  const report = String(await downloadFile(page, "Report"));
  for (const text of ["Glucose &lt;2026", "synthetic-assays.csv", "npx orthofit", "3 excluded"])
    expect(report).toContain(text);
});

test("a calibration takes pasted unknowns, and Copy takes a value that was just typed", async () => {
  const page = await openSample("Calibrate", "synthetic-standards.csv");
  await enterText(page, "Estimate x from y", "0,352\n0,6 / 0,62");
  const [fit] = (await expectReproduced(page)).fits;
  expect(fit.inversePredictions).toMatchObject([
    { replicateCount: 1, x: expect.closeTo(4, 0) },
    { replicateCount: 2, x: expect.closeTo(7.1, 0) },
  ]);
  await getField(page, "Through the point").fill("0; 0");
  expect(await copySnippet(page, "Command")).toContain("--through 0,0");
  await getField(page, "Through the point").fill("0; 0.02");
  expect(await copySnippet(page, "TypeScript")).toContain("through: [0, 0.02]");
});

test("a comparison of groups is reproduced by a program that passes the type checker", async () => {
  const page = await openSample("Compare groups", "synthetic-seedlings.csv");
  await chooseOption(page, "Logarithm of", "x and y");
  await enterText(page, "Predict y at x", "10");
  await expectReproduced(page);
  await showTab(page, "Results");
  expect(await page.locator('[data-table="comparison"]').textContent()).toContain("equal slopes");
  const options = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "program.ts"];
  expect(workbench.runProcess(resolve("node_modules/.bin/tsc"), options)).toBe("");
});

test("an isochron is set up from its columns, with one error as a percentage", async () => {
  const page = await workbench.openTable(createIsochronTable(), "isochron.csv");
  await page.getByLabel("Use stated errors").check();
  await page.getByText("Choose a column for x and for y and for “Errors of y”.").waitFor();
  await chooseOption(page, "x", "187Re/188Os");
  await chooseOption(page, "y", "187Os/188Os");
  await chooseOption(page, "Errors of x", "One value for all…");
  await enterText(page, "Errors of x, one value for all", "4 %");
  await chooseOption(page, "Errors of y", "2s Os");
  await chooseOption(page, "Errors are given as", "2σ");
  await chooseOption(page, "Error correlation", "rho");
  const [fit] = (await expectReproduced(page)).fits;
  expect(Math.abs(fit.slope - 0.0062)).toBeLessThan(2 * fit.slopeSE);
});

test("the command of an edited table reads the saved table, whose rows have other line numbers", async () => {
  const page = await workbench.openTable(
    "Run 7\n\nx;y\n1;2,5\n2;4,4\n3;60\n4;8,6\n5;90\n6;12,3\n",
    "run.csv",
  );
  await enterText(page, "Excluded rows", "8");
  await showTab(page, "Data");
  await editCell(page, 2, 1, "6,5");
  workbench.writeFile("run-edited.csv", await downloadFile(page, "Save edited table"));
  expect((await expectReproduced(page)).fits[0]).toMatchObject({ n: 5, slope: expect.closeTo(2, 1) });
});

test("special characters in file, column and group names stay text in the page, the SVG, the shell and the program", async () => {
  const [x, y] = ["it's $(touch ran) `touch ran` !x", '-y <b id="bold">&amp; ]]> */ \\'];
  const groups = ["=1+1", "a\u2028b\u001b[31m'", "single"];
  const quoteCell = (text) => `"${text.replaceAll('"', '""')}"`;
  const table = createCsv([x, y, "g;touch ran"].map(quoteCell).join(), 13, (i) => [
    i + 1,
    2 * i + 1 + (i % 3),
    quoteCell(groups[i === 12 ? 2 : i % 2]),
  ]);
  const page = await workbench.openTable(table, "-a b'$(touch ran)\t.csv");
  await chooseOption(page, "Group by", "g;touch ran");
  expect(await expectReproduced(page)).toMatchObject({ x, y });
  expect(readdirSync(workbench.directory)).not.toContain("ran");
  await showTab(page, "Data");
  await page.getByRole("columnheader", { name: "bold" }).waitFor();
  expect(await page.locator("#bold").count()).toBe(0);
  const svg = String(await downloadFile(page, "SVG"));
  const rootName = await page.evaluate(
    (text) =>
      new DOMParser().parseFromString(text, "image/svg+xml").querySelector("parsererror, text").localName,
    svg,
  );
  expect(rootName).toBe("text");
});

test("a long trend's program reads its points from a saved file", async () => {
  const formatDay = (i) => new Date(Date.UTC(2020, 0, 1 + i)).toISOString().slice(0, 10);
  const page = await workbench.openTable(
    createCsv("when,level", 3000, (i) => [formatDay(i), i / 100 + Math.sin(i)]),
  );
  await page.getByLabel("Test a trend").check();
  await chooseOption(page, "Slopes per", "Year");
  await enterText(page, "Predict y at x", "2030-01-01");
  await waitUntilCurrent(page);
  await showTab(page, "Reproduce");
  workbench.writeFile("points.json", await downloadFile(page, "Save its points.json"));
  expect((await expectReproduced(page)).fits[0].slope).toBeCloseTo(3.6525, 2);
});

test("every method and every option has a control", async () => {
  const page = await workbench.openTable(ONE_OUTLIER);
  const listFields = () =>
    page.locator("[data-field]").evaluateAll((fields) => fields.map(({ dataset }) => dataset.field));
  await page.getByRole("switch").check();
  for (const { title } of Object.values(METHODS))
    await page.getByRole("checkbox", { name: new RegExp(`${title}$`) }).check();
  const fitFields = await listFields();
  await page.getByLabel("Find several lines").check();
  // These three have controls of their own.
  const offered = new Set([...fitFields, ...(await listFields()), "method", "view", "sheet"]);
  const options = Object.entries({ ...JOB_OPTIONS, ...READ_OPTIONS, ...FIGURE_OPTIONS });
  const applicable = options.filter(([, { methods }]) => String(methods) !== "space");
  expect(applicable.map(([name]) => name).filter((name) => !offered.has(name))).toEqual([]);
});
