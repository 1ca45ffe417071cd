// The lesson's script size, and the cost of one frame of a drag. Needs `npm run build:page`.
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { DEFAULT_STATE, encodeLink } from "../src/web/lesson/state/link.ts";
import { MAX_POINTS } from "../src/web/lesson/state/presets.ts";
import { createCustomScene } from "../src/web/lesson/state/scene.ts";
import { CHAPTERS, DEFAULT_SETTINGS } from "../src/web/lesson/state/settings.ts";
import { startSite } from "../test/support/page.ts";
import { generateNoisyLine } from "./support/data.ts";
import { printTable } from "./support/table.ts";

const WARM_UP_FRAME_COUNT = 15;
const FRAME_COUNT = 30;

/** Gzipped kB of the scripts that the page has requested so far. */
async function measureScriptSize(page: Page): Promise<number> {
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = urls.filter((url) => url.endsWith(".js"));
  const bodies = await Promise.all(scripts.map(async (url) => (await fetch(url)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
}

/** The main thread's CPU milliseconds for each frame of a drag of `selector`: events, script, style, layout and paint. */
async function measureFrameTime(page: Page, selector: string): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const getCpuTime = async (): Promise<number> => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  const getStageHtml = (): Promise<string> => page.locator(".stage").innerHTML();
  const { x, y, width, height } = await page.locator(selector).last().boundingBox();
  const [centerX, centerY] = [x + width / 2, y + height / 2];
  const moveInCircle = async (frameCount: number): Promise<void> => {
    for (let i = 0; i < frameCount; i++) {
      await page.mouse.move(centerX - 30 + 30 * Math.cos(i / 3), centerY + 30 * Math.sin(i / 3));
    }
  };
  await page.mouse.move(centerX, centerY);
  await page.mouse.down();
  await moveInCircle(WARM_UP_FRAME_COUNT);
  const [startHtml, startTime] = [await getStageHtml(), await getCpuTime()];
  await moveInCircle(FRAME_COUNT);
  const frameTime = ((await getCpuTime()) - startTime) / FRAME_COUNT;
  if ((await getStageHtml()) === startHtml) throw new Error(`Dragging ${selector} did not change the stage.`);
  await page.mouse.up();
  await session.detach();
  return frameTime;
}

const site = await startSite();
const page = await site.open();
await page.waitForLoadState("networkidle");
const firstLoadSize = await measureScriptSize(page);

const { x, y } = generateNoisyLine(MAX_POINTS);
const scenes = {
  "20 points": DEFAULT_STATE.scene,
  [`${MAX_POINTS} points`]: createCustomScene(
    Array.from(x, (value, i) => [value, y[i]]),
    ["", ""],
  ),
};
const drags = [
  ...CHAPTERS.filter((chapter) => chapter !== "recap").map((chapter) => ({
    name: chapter,
    chapter,
    selector: ".stage .point",
  })),
  { name: "start, Noise slider", chapter: "start", selector: '.stage [aria-label="Noise"]' },
];
const rows = [];
for (const { name, chapter, selector } of drags) {
  const row = { chapter: name };
  for (const [sceneName, scene] of Object.entries(scenes)) {
    const link = encodeLink({ ...DEFAULT_STATE, scene, settings: { ...DEFAULT_SETTINGS, chapter } });
    await page.evaluate((hash) => [scrollTo(0, 0), location.assign(hash)], `#${link}`);
    // A figure is redrawn too while it is on screen.
    await page
      .locator(`#${chapter} [data-figure]`)
      .first()
      .evaluate((figure) => figure.scrollIntoView({ block: "center" }));
    await page
      .locator(`:is(#${chapter} [data-figure], .stage) .placeholder`)
      .first()
      .waitFor({ state: "detached" });
    row[sceneName] = await measureFrameTime(page, selector);
    // That chapter has its own nine matches.
    if (chapter === "homography") break;
  }
  rows.push(row);
}
await site.close();
printTable("Main-thread CPU time for each frame of a drag, ms (60 frames a second allow 16.7)", rows);
printTable("Gzipped script of the first load (limit: 60 kB)", [{ page: "lesson", kB: firstLoadSize }]);
