import { describe, expect, test } from "vitest";
import { findAccessibilityViolations } from "../../support/page.ts";
import {
  clickButton,
  closeToAll,
  dragMouse,
  getCenter,
  getLabel,
  getPoints,
  getPolylines,
  getReadout,
  getReadouts,
  PORTRAIT,
  parseNumbers,
  pollValue,
  showFigure,
  useLesson,
} from "./support.ts";

const { openPage, openScene } = useLesson();
const getCoordinates = async (point) => parseNumbers(await getLabel(point)).slice(1);

test("each named control is the only one of its name, and is on the first screen", async () => {
  const page = await openPage("", { viewport: { width: 1280, height: 720 } });
  const names = {
    region: ["Vertical least squares", "Total least squares"],
    slider: ["Noise", "Rotate"],
    button: ["Noisy line", "Steep line", "Vertical line", "One outlier", "Two clusters", "Undo", "Reset"],
  };
  for (const [role, name] of Object.entries(names).flatMap(([role, all]) =>
    all.map((name) => [role, name]),
  )) {
    const { y, height } = await page.getByRole(role, { name }).boundingBox();
    expect(y + height, name).toBeLessThan(720);
  }
});

describe("a point", () => {
  test("is added, dragged and deleted with the mouse, each as one step to undo", async () => {
    const page = await openPage();
    const states = [await getReadouts(page)];
    const [x, y] = await getCenter(page.locator(".stage .plot"));
    await page.mouse.click(x - 100, y - 100);
    const added = getPoints(page).nth(20);
    const [left, up] = await getCoordinates(added);
    expect(left).toBeCloseTo(-up, 1);
    states.push(await getReadouts(page));

    await page.mouse.move(x - 95, y - 100);
    await page.mouse.down();
    await page.mouse.move(x + 105, y + 150, { steps: 4 });
    await page.mouse.up();
    expect(await getCenter(added)).toEqual([x + 100, y + 150].map((pixel) => expect.closeTo(pixel, -0.5)));
    states.push(await getReadouts(page));

    await added.dblclick();
    expect(await getReadouts(page)).toEqual(states[0]);
    for (const state of states.reverse()) {
      await clickButton(page, "Undo");
      expect(await getReadouts(page)).toEqual(state);
    }
    expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
  });

  test("is added, moved and deleted with the keyboard", async () => {
    const page = await openScene();
    await page.getByRole("button", { name: "Add point" }).press("Enter");
    const focused = page.locator(".point:focus");
    await focused.waitFor();
    for (const key of ["Shift+ArrowUp", "ArrowLeft", "Alt+ArrowLeft"]) await page.keyboard.press(key);
    expect(await getLabel(focused)).toBe("Point 21: x −0.11, y 1.00");
    await page.keyboard.press("Delete");
    expect(await getLabel(focused)).toMatch(/^Point 20:/);
    await page.keyboard.press("Control+z");
    expect(await getPoints(page).count()).toBe(21);
  });

  test("is the one deleted after tabbing to the button, which keeps the focus when it is disabled", async () => {
    const page = await openPage();
    const focused = page.locator(":focus");
    const fourth = await getCoordinates(getPoints(page).nth(3));
    await getPoints(page).first().focus();
    for (const key of ["n", "n", "PageDown", "p"]) await page.keyboard.press(key);
    for (let i = 0; i < 12 && (await getLabel(focused)) !== "Delete point"; i++)
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    expect(await getCoordinates(getPoints(page).nth(2))).toEqual(fourth);
    expect([await getLabel(focused), await focused.isDisabled()]).toEqual(["Delete point", true]);

    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Enter");
    expect([await focused.textContent(), await focused.isDisabled()]).toEqual(["Undo", true]);

    await clickButton(page, "Add point");
    await page.locator(".point:focus").waitFor();
    await page.keyboard.press("Control+z");
    expect(await getLabel(focused)).toMatch(/^Plot/);
  });

  test("is added once by a double-click on empty space, and gets the focus", async () => {
    const page = await openScene();
    const { x, y } = await page.locator(".stage .plot").boundingBox();
    await page.mouse.dblclick(x + 100, y + 100);
    expect(await getPoints(page).count()).toBe(21);
    await page.mouse.dblclick(x + 2, y + 200);
    expect(await getPoints(page).count()).toBe(22);
    await pollValue(() => getLabel(page.locator(":focus"))).toMatch(/^Point 22:/);
  });

  test("of a vertical row keeps its x when it is moved up", async () => {
    const page = await openScene("#v=1&data=noisy&noise=0&rotation=63");
    await getPoints(page).nth(3).press("ArrowUp");
    await dragMouse(page, await getCenter(getPoints(page).nth(12)), [0, -30]);
    expect((await getReadout(page, "vertical")).text).toContain("singular");
  });

  test("that overlaps another's handle is still the one picked", async () => {
    const page = await openScene("#v=1&data=noisy&points=0_0_0_0.25*1_0.15_0_0.25*5");
    await page.mouse.click(...(await getCenter(getPoints(page).first())));
    expect(await getLabel(page.locator(".point:focus"))).toMatch(/^Point 1:/);
  });
});

test("bars and points highlight each other on hover and on focus", async () => {
  const page = await openScene("#v=1&data=outlier");
  const bars = page.getByRole("slider", { name: "Squared residuals" });
  const getHighlightedLabel = () => getLabel(page.locator(".point.highlighted"));
  await getPoints(page).last().hover();
  expect(await bars.getAttribute("aria-valuetext")).toMatch(/^Point 21, vertical 4.01² = 16.1, total/);
  await getPoints(page).nth(4).focus();
  expect(await bars.getAttribute("aria-valuenow")).toBe("5");
  await bars.press("ArrowRight");
  expect(await getHighlightedLabel()).toMatch(/^Point 6:/);
  await bars.hover({ position: { x: 45, y: 20 } });
  expect(await getHighlightedLabel()).toMatch(/^Point 1:/);
});

test("a switch hides its fit, Reset restores the defaults, and Undo reverts all of Reset", async () => {
  const page = await openScene();
  const before = await getReadouts(page);
  await clickButton(page, "Two clusters");
  await page.getByRole("switch", { name: "total fit" }).uncheck();
  expect(await page.locator(".stage [data-fit]").getAttribute("data-fit")).toBe("vertical");
  await clickButton(page, "Reset");
  expect(await getPolylines(page, "[data-fit=total] .line")).toHaveLength(1);
  expect(await getReadouts(page)).toEqual(before);

  await clickButton(page, "Undo");
  expect(await page.getByRole("button", { name: "Two clusters", pressed: true }).count()).toBe(1);
  expect(await page.getByRole("switch", { name: "total fit" }).isChecked()).toBe(false);
});

test("the view is panned and zoomed without changing the points, and is in the link", async () => {
  const page = await openPage();
  const readouts = await getReadouts(page);
  const point = getPoints(page).nth(10);
  const [x, y] = await getCenter(point);
  const getSpan = async () => (await getCenter(point))[0] - (await getCenter(getPoints(page).nth(7)))[0];
  const span = await getSpan();
  await dragMouse(page, [x - 100, y - 150], [50, 30]);
  expect(await getCenter(point)).toEqual(closeToAll([x + 50, y + 30], 0));

  await page.mouse.move(x + 50, y + 30);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await pollValue(getSpan).toBeGreaterThan(1.2 * span);
  expect(await getCenter(point)).toEqual(closeToAll([x + 50, y + 30], -0.5));

  await page.getByRole("application").press("ArrowLeft");
  await clickButton(page, "Zoom out");
  const moved = await getCenter(point);
  expect(await getCenter(getPoints(await openPage(page.url())).nth(10))).toEqual(closeToAll(moved, 0));
  await clickButton(page, "Fit the view");
  expect(await getCenter(point)).toEqual([x, y]);
  expect(await getReadouts(page)).toEqual(readouts);
});

test("every point of a large scene follows a slider, during the drag and after it", async () => {
  const points = Array.from({ length: 150 }, (_, i) => `${i}_${i % 7}`).join("*");
  const page = await openScene(`#v=2&data=custom&units=20_1&points=${points}`);
  const [x, y] = await getCenter(page.getByRole("slider", { name: "Rotate" }));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 20, y);
  const markers = await getPolylines(page, ".markers");
  await page.mouse.up();
  const handles = await getPoints(page).evaluateAll((all) =>
    all.map(({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value]),
  );
  expect(handles).toEqual(markers.map((marker) => closeToAll(marker.slice(0, 2), 0)));
  expect([handles.length, await page.locator(".markers").count()]).toEqual([150, 0]);
});

test.each([
  ["a desktop in light", { colorScheme: "light" }],
  ["a small phone in dark", { ...PORTRAIT, viewport: { width: 320, height: 640 }, colorScheme: "dark" }],
])("on %s nothing overflows and axe finds no violation", async (_, options) => {
  const page = await openPage("", options);
  for (const name of ["both-ways", "cures", "homography"]) await showFigure(page, name);
  if (options.isMobile) await showFigure(page, "experiments").then(() => clickButton(page, "More"));
  await page.evaluate("document.fonts.ready");
  const overflowing = await page
    .locator("main, .katex-display, .panel, .readout, .toolbar, .drawer")
    .evaluateAll((elements) =>
      elements
        .filter((element) => element.scrollWidth > element.clientWidth + 2)
        .map((element) => element.textContent),
    );
  expect(overflowing).toEqual([]);
  expect(await findAccessibilityViolations(page)).toEqual([]);
});
