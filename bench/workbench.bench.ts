// The workbench on large tables in Chromium: opening, the grid, editing and refitting. Needs `npm run build:page`.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { startSite } from "../test/support/page.ts";
import { printTable } from "./support/table.ts";

const ROW_COUNTS = [1e3, 1e6];
const SCROLL_STEP_COUNT = 10;

async function measureMs(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return Math.round(performance.now() - start);
}

/** Polls on every frame, where Playwright's locators would back off to half a second. */
async function waitForText(page: Page, selector: string, text: string): Promise<void> {
  await page.waitForFunction(
    ([selector, text]) => document.querySelector(selector)?.textContent?.includes(text),
    [selector, text],
    { timeout: 0 },
  );
}

function waitForFigure(page: Page, text: string): Promise<void> {
  return waitForText(page, '.frame[data-current="true"] svg', text);
}

async function scrollGrid(page: Page, fraction: number): Promise<void> {
  await page.evaluate(async (fraction) => {
    const getLastLine = () => [...document.querySelectorAll(".line-cell")].at(-1)?.textContent;
    const before = getLastLine();
    const viewport = document.querySelector(".ag-body-vertical-scroll-viewport");
    viewport.scrollTop = fraction * viewport.scrollHeight;
    while (!getLastLine() || getLastLine() === before) await new Promise(requestAnimationFrame);
  }, fraction);
}

async function measureTable(page: Page, path: string, rowCount: number): Promise<Record<string, number>> {
  const formatPointCount = (count: number): string => `(${count.toLocaleString("en-US")})`;
  const open = await measureMs(async () => {
    await page.locator("input[type=file]").setInputFiles(path);
    await waitForFigure(page, formatPointCount(rowCount));
  });
  assert.ok(
    Math.abs(Number.parseFloat(await page.locator('td[data-name="slope"]').first().innerText()) - 2) < 0.01,
  );
  const grid = await measureMs(async () => {
    await page.getByRole("tab", { name: "Data" }).click();
    await waitForText(page, '[row-index="0"] [col-id="status"]', "Fitted");
  });
  await page.locator('[row-index="1"] [col-id="2"]').click();
  const edit = await measureMs(async () => {
    await page.keyboard.press("Delete");
    await waitForFigure(page, formatPointCount(rowCount - 1));
  });
  const exclude = await measureMs(async () => {
    await page.getByLabel("Use row 2", { exact: true }).click();
    await waitForFigure(page, formatPointCount(rowCount - 2));
  });
  const method = await measureMs(async () => {
    await page.getByLabel("Both have errors").check();
    await waitForFigure(page, "Reduced major axis");
  });
  const scroll = await measureMs(async () => {
    for (let step = 1; step <= SCROLL_STEP_COUNT; step++)
      await scrollGrid(page, step / (SCROLL_STEP_COUNT + 1));
  });
  return {
    rows: rowCount,
    "open and draw": open,
    "show the grid": grid,
    "scroll to a position": Math.round(scroll / SCROLL_STEP_COUNT),
    "edit a cell": edit,
    "exclude a row": exclude,
    "change the method": method,
  };
}

const directory = mkdtempSync(join(tmpdir(), "orthofit-bench-"));
const site = await startSite();
const results = [];
try {
  for (const rowCount of ROW_COUNTS) {
    const path = join(directory, `${rowCount}.csv`);
    const rows = Array.from({ length: rowCount }, (_, i) => {
      const x = 100 * ((i * 0.618034) % 1);
      return `S${i},${x.toFixed(4)},${(2 * x + Math.sin(i)).toFixed(4)}\n`;
    });
    writeFileSync(path, `id,x,y\n${rows.join("")}`);
    const page = await site.open("workbench/");
    results.push(await measureTable(page, path, rowCount));
    await page.close();
  }
} finally {
  await site.close();
  rmSync(directory, { recursive: true });
}
assert.deepEqual(site.problems, []);
printTable("Milliseconds from an action to its result, for a CSV file of three columns", results);
