// The minified files for pages without a bundler.
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as orthofit from "../../src/index.ts";
import { launchBrowser } from "../support/browser.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose } from "../support/reference.ts";

const { unpkg, jsdelivr } = JSON.parse(readFileSync("package.json", "utf8"));
const [rising, falling] = [1.5, -1].map((slope, seed) =>
  generateNoisyLine({ n: 300, slope, seed, sx: 0.05, sy: 0.05 }),
);
const points = { x: [...rising.x, ...falling.x], y: [...rising.y, ...falling.y] };

function computeResults({ analyze, findLines, fitPlane, fitRobust }, { x, y }) {
  const fits = [fitRobust({ x, y }), ...findLines({ x, y }).lines];
  const { normal } = fitPlane(x.map((value, i) => [value, y[i], i]));
  return [...fits.map((fit) => fit.slope), ...analyze({ x, y }, { method: "vertical" }).slopeCI, ...normal];
}

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function expectWorkingGlobal(page) {
  expect(await page.evaluate("Object.keys(orthofit).sort()")).toEqual(Object.keys(orthofit).sort());
  // Unlike `evaluate`, a script tag is subject to the page's policy.
  await page.addScriptTag({
    content: `window.results = (${computeResults})(orthofit, ${JSON.stringify(points)});`,
  });
  expectClose(await page.evaluate("results"), computeResults(orthofit, points), 1e-9);
}

test.each([
  ["'wasm-unsafe-eval'", true],
  ["", false],
])(
  "the script defines the global orthofit under the policy script-src 'unsafe-inline' %s",
  async (source, isAllowed) => {
    expect(jsdelivr).toBe(unpkg);
    const page = await browser.newPage();
    await page.setContent(
      `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline' ${source}">`,
    );
    await page.addScriptTag({ path: unpkg });
    await page.addScriptTag({
      content: `try { window.compiled = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); } catch {}`,
    });
    expect(await page.evaluate("'compiled' in window")).toBe(isAllowed);
    await expectWorkingGlobal(page);
  },
);

test("the ES module is self-contained", async () => {
  const page = await browser.newPage();
  const source = readFileSync("dist/browser/orthofit.min.mjs", "utf8");
  await page.evaluate(`import(URL.createObjectURL(new Blob([${JSON.stringify(source)}], { type: "text/javascript" })))
    .then((library) => { window.orthofit = library; })`);
  await expectWorkingGlobal(page);
});
