// The workbench's main paths in Firefox.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { PRESETS } from "../../../src/web/workbench/model/presets.ts";
import { SAMPLES } from "../../../src/web/workbench/model/samples.ts";
import { launchFirefox } from "../../support/browser.ts";
import { startServer } from "./support.ts";
import { createWorkbook, ONE_OUTLIER } from "./tables.ts";

const POLL_OPTIONS = { timeout: 60_000 };

const directory = mkdtempSync(join(tmpdir(), "orthofit-firefox-"));
const errors = [];
let server, browser, page;

beforeAll(async () => {
  server = await startServer();
  browser = await launchFirefox({
    "browser.download.folderList": 2,
    "browser.download.dir": directory,
    "browser.download.alwaysOpenPanel": false,
    // Lets the test read the clipboard without a prompt.
    "dom.events.testing.asyncClipboard": true,
  });
});
afterAll(async () => {
  server.close();
  await browser.close();
  rmSync(directory, { recursive: true });
});
beforeEach(async () => {
  page = await browser.newPage();
  page.setDefaultTimeout(POLL_OPTIONS.timeout);
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 1400 });
  await page.goto(`${server.url}workbench/`);
});
afterEach(async () => {
  await page.close();
  expect(errors.splice(0)).toEqual([]);
});

const clickButton = (text) => page.locator(`::-p-xpath(//button[contains(., "${text}")])`).click();
const getCellSelector = (rowIndex, column) => `[row-index="${rowIndex}"] [col-id="${column}"]`;
const waitUntilCurrent = () => page.waitForSelector('.frame[data-current="true"] svg');
const pollText = (selector) =>
  expect.poll(() => page.$eval(selector, (element) => element.textContent), POLL_OPTIONS);

async function chooseFile(name, contents) {
  if (contents) writeFileSync(join(directory, name), contents);
  await (await page.waitForSelector("input[type=file]")).uploadFile(join(directory, name));
}

async function downloadFile(buttonText, name) {
  await clickButton(buttonText);
  const path = join(directory, name);
  await expect.poll(() => existsSync(path) && readFileSync(path).length > 0, POLL_OPTIONS).toBe(true);
  return readFileSync(path);
}

async function pressWithModifier(key) {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

test("every job gives a figure and results", async () => {
  for (const { preset } of SAMPLES) {
    await clickButton(PRESETS[preset].title);
    await waitUntilCurrent();
    await pollText(".result-table td.number").toMatch(/^\d+$/);
    await clickButton("New table");
  }
});

test("cells are edited, pasted and undone, and the work survives a reload and a project file", async () => {
  await chooseFile("edited.csv", ONE_OUTLIER);
  await waitUntilCurrent();
  await clickButton("Data");
  await pollText(getCellSelector(2, "status")).toBe("Fitted");
  await page.click(getCellSelector(2, 1));
  await page.keyboard.type("6\n", { delay: 50 });
  await pollText(getCellSelector(2, 1)).toBe("6");
  await page.evaluate(() => navigator.clipboard.writeText("6\t12\n7\t14\n"));
  await page.click(getCellSelector(5, 0));
  await pressWithModifier("v");
  await pollText(getCellSelector(6, "status")).toBe("Fitted");
  await pressWithModifier("z");
  await pollText(getCellSelector(5, 0)).toBe("");
  await page.click('[aria-label="Use row 2"]');
  await pollText(getCellSelector(0, "status")).toBe("Excluded");

  const expectRestored = async () => {
    await pollText('td[data-name="n"]').toBe("4");
    await pollText('td[data-name="slope"]').toMatch(/^2(\.0+)?( |$)/);
  };
  await page.reload();
  await expectRestored();
  await downloadFile("Save project", "edited.orthofit");
  await clickButton("New table");
  await page.waitForSelector(".start");
  await chooseFile("edited.orthofit");
  await expectRestored();
});

test("a workbook is read and exported, and Copy takes a value that was just typed", async () => {
  await chooseFile(
    "book.xlsx",
    createWorkbook({
      Data: [
        ["x", "y"],
        [0, 1],
        [1, 3],
        [2, 5.5],
        [3, 7],
      ],
    }),
  );
  await waitUntilCurrent();
  expect(JSON.parse(await downloadFile("JSON", "book-fit.json")).fits[0].slope).toBeCloseTo(2.05, 12);
  const png = await downloadFile("PNG", "book-fit.png");
  expect([png.readUInt32BE(16), png.includes("pHYs")]).toEqual([2720, true]);
  expect(String(await downloadFile("Report", "book-report.html"))).toContain("book.xlsx");
  await clickButton("Reproduce");
  await page.type('[data-field="at"] input', "70; 126");
  await clickButton("Copy");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()), POLL_OPTIONS)
    .toContain("--at 70,126");
});
