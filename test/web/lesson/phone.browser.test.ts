import { expect, test } from "vitest";
import { FIGURE_CHAPTERS } from "../../../src/web/lesson/state/settings.ts";
import {
  CLIPBOARD,
  closeToAll,
  getCenter,
  getPoints,
  getReadout,
  getReadouts,
  LANDSCAPE,
  PORTRAIT,
  pollValue,
  readClipboard,
  showFigure,
  useLesson,
  waitForFrames,
} from "./support.ts";

const { openPage } = useLesson();

/** Real touch input. Event times are explicit, so that a slow machine does not change a gesture. */
async function createTouchscreen(page) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  const sendEvent = (type, points = []) => {
    timestamp += 0.04;
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  };
  return {
    /** Each finger is [x, y, dx, dy]. It rests for `holdSeconds` first, and stops before it lifts. */
    async swipe(fingers, holdSeconds = 0) {
      timestamp += 1;
      const getPoints = (progress) => fingers.map(([x, y, dx, dy]) => [x + progress * dx, y + progress * dy]);
      await sendEvent("touchStart", getPoints(0));
      timestamp += holdSeconds;
      for (const progress of [0.3, 0.6, 1]) await sendEvent("touchMove", getPoints(progress));
      timestamp += 1;
      await sendEvent("touchEnd");
      await waitForFrames(page);
    },
    async tap(point, count = 1) {
      timestamp += 1;
      for (let i = 0; i < count; i++) {
        await sendEvent("touchStart", [point]);
        await sendEvent("touchEnd");
        await waitForFrames(page);
      }
    },
  };
}

/** Runs in the page. Whether the element is wholly on screen, and nothing covers its center. */
function isExposed(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const topmost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return (
    left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1 && element.contains(topmost)
  );
}

test.each([
  ["portrait", PORTRAIT],
  ["landscape", LANDSCAPE],
])("in %s the plot and the main controls are on screen with every control", async (_, options) => {
  const page = await openPage("", { ...options, ...CLIPBOARD });
  await page.evaluate(`globalThis.isExposed = ${isExposed}`);
  let controlCount = 0;
  for (const [name, chapter] of Object.entries(FIGURE_CHAPTERS).filter(([name]) => name !== "plot")) {
    const figure = await showFigure(page, name);
    await figure.locator("button").last().focus();
    await page.locator(".stage .plot").waitFor();
    const { failures, count, plotHeight } = await figure.evaluate((root) => {
      const controls = [...root.querySelectorAll(":is(.panel, .experiments) :is(button, input)")];
      const mainControls = [
        ...document.querySelectorAll(".board > .toolbar > :nth-child(-n + 3), .sliders input"),
      ];
      const plot = document.querySelector(".stage .plot");
      const chart = root.querySelector(".canvas");
      const failing = controls.filter((control) => {
        // A chart and the control must fit on screen together.
        chart?.scrollIntoView({ block: "nearest" });
        control.scrollIntoView({ block: "nearest" });
        return ![control, plot, ...mainControls, chart ?? plot].every(isExposed) || mainControls.length !== 5;
      });
      return {
        failures: failing.map((control) => control.outerHTML),
        count: controls.length,
        plotHeight: plot.clientHeight,
      };
    });
    expect(failures, name).toEqual([]);
    expect(plotHeight, name).toBeGreaterThan(170);
    controlCount += count;

    await waitForFrames(page);
    await page.getByRole("button", { name: "Copy link" }).tap();
    await pollValue(async () => /chapter=([\w-]+)/.exec(await readClipboard(page))?.[1] ?? "start").toBe(
      chapter,
    );
  }
  expect(controlCount).toBeGreaterThan(35);

  await page.getByRole("button", { name: "More" }).tap();
  expect(await page.locator(".stage .plot").evaluate(isExposed)).toBe(true);
  await page.getByRole("button", { name: "Steep line" }).tap();
  expect((await getReadout(page, "total")).angle).toBe(77.8);
});

test("touch adds, drags and deletes points, and a swipe near a point scrolls", async () => {
  const page = await openPage("#v=1&data=noisy&points=3*16&chapter=vertical", PORTRAIT);
  const touchscreen = await createTouchscreen(page);
  const getScrollY = () => page.evaluate("scrollY");
  const point = getPoints(page).first();
  const [x, y] = await getCenter(point);
  const startScrollY = await getScrollY();

  await touchscreen.swipe([[x + 12, y + 5, 4, -90]]);
  await pollValue(getScrollY).toBeGreaterThan(startScrollY + 40);
  expect(await getCenter(point)).toEqual([x, y]);

  const scrollY = await getScrollY();
  await touchscreen.swipe([[x, y, 0, -60]]);
  expect(await getCenter(point)).toEqual(closeToAll([x, y - 60], -0.5));
  await touchscreen.swipe([[x + 12, y - 60, -60, 10]]);
  await touchscreen.swipe([[x - 48, y - 50, 0, 70]], 0.5);
  expect(await getCenter(point)).toEqual(closeToAll([x - 60, y + 20], -0.5));
  expect(await getScrollY()).toBe(scrollY);

  await touchscreen.tap([x + 90, y + 30], 2);
  expect(await getPoints(page).count()).toBe(3);
  await touchscreen.tap([x + 100, y + 30], 2);
  expect(await getPoints(page).count()).toBe(2);
  await touchscreen.tap([x - 50, y + 20]);
  await touchscreen.tap(await getCenter(page.getByRole("button", { name: "Delete point" })));
  expect(await getPoints(page).count()).toBe(1);
});

test("two fingers zoom the plot and not the page", async () => {
  const page = await openPage("#v=1&data=noisy&chapter=vertical", PORTRAIT);
  const touchscreen = await createTouchscreen(page);
  const getSpan = async () =>
    (await getCenter(getPoints(page).last()))[0] - (await getCenter(getPoints(page).first()))[0];
  const [span, readouts] = [await getSpan(), await getReadouts(page)];
  const [x, y] = await getCenter(page.locator(".stage .plot"));
  await touchscreen.swipe([
    [x, y - 40, 0, -40],
    [x, y + 40, 0, 40],
  ]);
  expect((await getSpan()) / span).toBeCloseTo(2, 1);
  expect(await page.evaluate("visualViewport.scale")).toBe(1);
  await page.getByRole("button", { name: "Fit the view" }).tap();
  expect([await getSpan(), await getReadouts(page)]).toEqual([span, readouts]);
});

test("a hidden plot returns when a control is used", async () => {
  const page = await openPage("#v=1&data=noisy&chapter=variances", PORTRAIT);
  await page.getByRole("button", { name: "Hide plot" }).tap();
  expect(await page.locator(".stage .plot").isVisible()).toBe(false);
  const button = page.getByRole("button", { name: "Tall cloud" });
  await button.evaluate((element) => element.scrollIntoView());
  await button.tap();
  await pollValue(() => button.evaluate(isExposed)).toBe(true);
  expect(await page.locator(".stage .plot").evaluate(isExposed)).toBe(true);
});
