// The time and size of a plot, and the built workbench's time from choosing a file to seeing its figure.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runJob } from "../src/job/run.ts";
import { renderReport } from "../src/output/html/report.tsx";
import { renderSvg } from "../src/plot/svg.tsx";
import { openTable } from "../src/table/table.ts";
import { startSite } from "../test/support/page.ts";
import { generateNoisyLine } from "./support/data.ts";
import { printTable } from "./support/table.ts";
import { computeMedian, measureContenders } from "./support/timing.ts";

const SIZES = [30, 1e3, 1e4, 1e5, 1e6];
const VISIT_COUNT = 3;

function generateTable(n: number, groupCount = 1): string {
  const { x, y } = generateNoisyLine(n);
  return `x,y,g\n${Array.from(x, (value, i) => `${value.toFixed(4)},${y[i].toFixed(4)},g${i % groupCount}\n`).join("")}`;
}

const plots = [];
for (const [n, groupCount] of [...SIZES.map((size) => [size, 1]), [1e6, 1e4]]) {
  const table = await openTable(generateTable(n, groupCount));
  const outcome = await runJob(
    table,
    { kind: "fit", by: groupCount > 1 ? ["g"] : undefined },
    { keepRows: true },
  );
  const times = measureContenders(
    {
      "fit, ms": () => renderSvg(outcome),
      "with residuals, ms": () => renderSvg(outcome, { view: "residuals" }),
      "differences, ms": () => renderSvg(outcome, { view: "difference" }),
      "report, ms": () => renderReport(outcome),
    },
    { rounds: 3 },
  );
  plots.push({ points: n, groups: groupCount, ...times, "fit, kB": renderSvg(outcome).length / 1000 });
}
printTable("From an outcome to SVG or HTML text (vertical and total)", plots);

/** Runs in the page: resolves when the figure has been painted. */
function measureFirstPaint(): Promise<{ total: number; longestFrame: number }> {
  return new Promise((resolve) => {
    const onChange = (): void => {
      const start = performance.now();
      let [last, longestFrame] = [start, 0];
      const onFrame = (): void => {
        const now = performance.now();
        [last, longestFrame] = [now, Math.max(longestFrame, now - last)];
        if (document.querySelector(".picker svg"))
          setTimeout(() => resolve({ total: performance.now() - start, longestFrame }));
        else requestAnimationFrame(onFrame);
      };
      onFrame();
    };
    addEventListener("change", onChange, { capture: true, once: true });
  });
}

const site = await startSite();
const directory = mkdtempSync(join(tmpdir(), "orthofit-bench-"));
const visits = [];
for (const n of SIZES) {
  const [file, text] = [join(directory, "points.csv"), generateTable(n)];
  writeFileSync(file, text);
  const runs = [];
  for (let visit = 0; visit < VISIT_COUNT; visit++) {
    const page = await site.open("workbench/");
    const [run] = await Promise.all([
      page.evaluate(measureFirstPaint),
      page.setInputFiles("input[type=file]", file),
    ]);
    runs.push(run);
    await page.close();
  }
  visits.push({
    rows: n,
    "file, MB": text.length / 1e6,
    "file to figure, ms": computeMedian(runs.map(({ total }) => total)),
    "longest frame, ms": computeMedian(runs.map(({ longestFrame }) => longestFrame)),
  });
}
await site.close();
rmSync(directory, { recursive: true });
printTable("The workbench in Chromium (run npm run build first)", visits);
