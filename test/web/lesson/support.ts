// Actions and queries on the lesson page.
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { startSite } from "../../support/page.ts";

const REGIONS = { vertical: "Vertical least squares", total: "Total least squares" };

export const PORTRAIT = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PORTRAIT, viewport: { width: 640, height: 360 } };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Serves the site to this file's tests, and fails any test in which a page reports an error. */
export function useLesson() {
  let site;
  let sharedPage;
  const pages = [];
  beforeAll(async () => {
    site = await startSite();
  });
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.close()));
    expect(site.problems.splice(0)).toEqual([]);
  });
  afterAll(() => site.close());
  return {
    async openPage(url, options) {
      const page = await site.open(url, options);
      page.setDefaultTimeout(60_000);
      pages.push(page);
      return page;
    },
    /** Opens a link in a page that the file's tests share, which is faster than a new page. */
    async openScene(fragment = "#v=1&data=noisy") {
      sharedPage ??= await site.open();
      await sharedPage.evaluate("scrollTo(0, 0)");
      await waitForFrames(sharedPage);
      await followLink(sharedPage, fragment);
      return sharedPage;
    },
    takeErrors: () => site.problems.splice(0),
  };
}

export const clickButton = (page, name) => page.getByRole("button", { name }).first().click();
export const setSlider = (page, name, value) => page.getByRole("slider", { name }).fill(String(value));
export const getPoints = (page) => page.locator(".stage .point");
export const getFigure = (page, name) => page.locator(`[data-figure=${name}]`);
export const getLabel = (locator) => locator.getAttribute("aria-label");
export const closeToAll = (values, digits) => values.map((value) => expect.closeTo(value, digits));
export const readClipboard = (page) => page.evaluate("navigator.clipboard.readText()");

/** Polls `getValue`. The timeout only guards against a hang. */
export const pollValue = (getValue) => expect.poll(getValue, { timeout: 60_000, interval: 20 });

export function waitForFrames(page) {
  return page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}

/** Opens a link in the same tab. */
export async function followLink(page, fragment) {
  await page.evaluate((hash) => location.assign(hash), fragment);
  await waitForFrames(page);
}

/** Scrolls to a figure and waits for its code to load. */
export async function showFigure(page, name) {
  const figure = getFigure(page, name);
  await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await figure.locator(".placeholder").waitFor({ state: "detached" });
  await waitForFrames(page);
  return figure;
}

export function parseNumbers(text) {
  return (text.replaceAll("−", "-").match(/-?\d+(\.\d+)?(e-?\d+)?/g) ?? []).map(Number);
}

export async function getReadout(page, method) {
  const text = await page.getByRole("region", { name: REGIONS[method] }).textContent();
  const parseAfter = (word) => parseNumbers(text.split(word)[1] ?? "")[0];
  return { text, slope: parseAfter("y ="), angle: parseAfter("angle"), error: parseAfter("E =") };
}

export async function getReadouts(page) {
  return { vertical: await getReadout(page, "vertical"), total: await getReadout(page, "total") };
}

/** The numbers on the right of each "name = value" in a figure. */
export async function getFigureValues(page, name) {
  return (await getFigure(page, name).locator(".value > :last-child").allTextContents()).map(parseNumbers);
}

/** The polylines of a path on the stage, each as its pixel coordinates x₁, y₁, x₂, y₂, … */
export async function getPolylines(page, selector) {
  const path = await page.locator(`.stage ${selector}`).getAttribute("d");
  return path.split("M").slice(1).map(parseNumbers);
}

export async function getCenter(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function dragMouse(page, [x, y], [dx, dy]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
  await page.mouse.up();
}
