// The exported files, as a browser parses, lays out and rasterizes them.
import axe from "axe-core";
import extractChunks from "png-chunks-extract";
import { build } from "rolldown";
import { afterAll, beforeAll, expect, test } from "vitest";
import { renderReport } from "../../../src/output/html/report.tsx";
import { PRINT_WIDTH } from "../../../src/plot/layout.ts";
import { renderSvg } from "../../../src/plot/svg.tsx";
import { createCsv, createOutcome, NOISY_CSV } from "../../plot/support.ts";
import { launchBrowser } from "../../support/browser.ts";

const MARKUP = "</title></style><script>a</script><img src=a> ]]> &amp; <!--";
const MARKUP_CSV = createCsv(`${MARKUP},y\u0001\uffff\u202e,g`, 6, (i) => [i, i * i, `${MARKUP}${i % 2}`]);

let browser;
let page;

beforeAll(async () => {
  browser = await launchBrowser();
  page = await browser.newPage();
});
afterAll(() => browser.close());

test("the SVG is well formed for any label, and the label stays text", async () => {
  const options = { title: MARKUP, yLabel: "\ud800]]]>" };
  const svg = renderSvg(await createOutcome(MARKUP_CSV, { by: ["g"] }), options, { source: MARKUP });
  const { tags, text } = await page.evaluate((source) => {
    const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
    return {
      tags: [...parsed.querySelectorAll("*")].map(({ tagName }) => tagName),
      text: parsed.querySelector("text").textContent,
    };
  }, svg);
  expect(new Set(tags)).toEqual(new Set(["svg", "title", "desc", "rect", "path", "text"]));
  expect(text).toBe(MARKUP);
});

test("the PNG has 384 dpi and names its settings", async () => {
  const { output } = await build({
    input: "src/plot/png.ts",
    write: false,
    output: { format: "iife", name: "png" },
  });
  await page.addScriptTag({ content: output[0].code });
  const svg = renderSvg(await createOutcome(NOISY_CSV), {}, { source: "données.csv" });
  const bytes = await page.evaluate(async (source) => {
    const blob = await png.renderPng(new Blob([source], { type: "image/svg+xml" }));
    await createImageBitmap(blob);
    return (await blob.bytes()).toBase64();
  }, svg);
  const chunks = Object.fromEntries(
    extractChunks(Buffer.from(bytes, "base64")).map(({ name, data }) => [name, Buffer.from(data)]),
  );
  expect(chunks.IHDR.readUint32BE(0)).toBe(4 * PRINT_WIDTH);
  expect(chunks.pHYs.readUint32BE(0) * 0.0254).toBeCloseTo(384, 1);
  expect(chunks.iTXt.toString()).toContain("Source: données.csv");
});

test("users' text stays text in the report", async () => {
  const outcome = await createOutcome(MARKUP_CSV, { by: ["g"], exclude: [2] }, { keepRows: true });
  const report = await browser.newPage();
  await report.setContent(renderReport(outcome, { title: MARKUP, source: MARKUP, command: MARKUP }));
  expect(await report.locator("script, img, [src], [href]").count()).toBe(0);
  expect(await report.locator("h1, pre").allTextContents()).toEqual([MARKUP, MARKUP]);
  expect(await report.title()).toBe(MARKUP);
});

test("no table of the report is wider than a printed page, and the page fits a phone", async () => {
  const text = createCsv("x,y,g", 60, (i) => [
    1e-7 * i,
    -1e9 * (i + Math.sin(i)),
    `A group with a long name ${i % 3}`,
  ]);
  const job = {
    by: ["g"],
    method: ["york", "passing-bablok"],
    sx: 1e-8,
    sy: 1e8,
    agreement: true,
    at: [1e-6],
  };
  const report = await browser.newPage({ viewport: { width: PRINT_WIDTH, height: 900 } });
  await report.setContent(renderReport(await createOutcome(text, job, { keepRows: true })));
  await report.emulateMedia({ media: "print" });
  const widths = await report
    .locator("table")
    .evaluateAll((tables) => tables.map(({ offsetWidth }) => offsetWidth));
  expect(widths.length).toBeGreaterThan(4);
  expect(Math.max(...widths)).toBeLessThanOrEqual(PRINT_WIDTH);

  await report.emulateMedia({ media: "screen" });
  await report.setViewportSize({ width: 390, height: 844 });
  expect(await report.evaluate("document.documentElement.scrollWidth")).toBe(390);
  await report.evaluate(axe.source);
  const { violations } = await report.evaluate("axe.run({ resultTypes: ['violations'] })");
  expect(violations.map(({ id }) => id)).toEqual([]);
});
