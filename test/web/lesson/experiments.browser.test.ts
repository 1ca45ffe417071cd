import { expect, test } from "vitest";
import {
  clickButton,
  getPoints,
  getPolylines,
  getReadout,
  getReadouts,
  pollValue,
  setSlider,
  useLesson,
  waitForFrames,
} from "./support.ts";

const { openPage, openScene } = useLesson();

async function runExperiment(number, options) {
  const page = await (options ? openPage("#v=1&data=round", options) : openScene("#v=1&data=round"));
  await clickButton(page, `Run experiment ${number}`);
  return page;
}

test("on a noisy line the fits nearly agree, and each has its own kind of residual", async () => {
  const page = await runExperiment(1);
  const { vertical, total } = await getReadouts(page);
  expect([vertical.angle, total.angle].map(Math.round)).toEqual([27, 27]);

  const verticalResiduals = await getPolylines(page, "[data-fit=vertical] .residuals");
  expect(verticalResiduals.map(([x1, , x2]) => x2 - x1)).toEqual(Array(20).fill(0));

  const [[ax, ay, bx, by]] = await getPolylines(page, "[data-fit=total] .line");
  const totalResiduals = await getPolylines(page, "[data-fit=total] .residuals");
  expect(totalResiduals).toHaveLength(20);
  for (const [x1, y1, x2, y2] of totalResiduals) {
    const pixelsAlong = ((x2 - x1) * (bx - ax) + (y2 - y1) * (by - ay)) / Math.hypot(bx - ax, by - ay);
    expect(Math.abs(pixelsAlong)).toBeLessThan(0.2);
  }
});

test("on a steep line orange sags to 75° and teal finds 78°", async () => {
  const { vertical, total } = await getReadouts(await runExperiment(2));
  expect([vertical.angle, total.angle].map(Math.round)).toEqual([75, 78]);
});

test("on a vertical line orange tilts by 19°, and without noise has no solution", async () => {
  const page = await runExperiment(3);
  expect(Math.round((await getReadout(page, "vertical")).angle)).toBe(19);
  await setSlider(page, "Noise", 0);
  const { vertical, total } = await getReadouts(page);
  expect(vertical.text).toMatch(/AᵀA is singular.*no solution/);
  expect(total.text).toContain("x = 1.5 ");
  expect(await page.locator(".stage [data-fit=vertical]").count()).toBe(0);

  await clickButton(page, "Noisy line");
  await clickButton(page, "Remove the noise");
  expect(await getReadouts(page)).toEqual({ vertical, total });
});

test("turning the points keeps teal's E, while orange's grows until it breaks away", async () => {
  const page = await runExperiment(4);
  const end = await getReadouts(page);
  expect(end.total.angle - end.vertical.angle).toBeGreaterThan(20);

  let previous = 0;
  for (const degrees of [0, 20, 40, 55]) {
    await setSlider(page, "Rotate", degrees);
    const { vertical, total } = await getReadouts(page);
    expect(total).toMatchObject({ angle: 27 + degrees, error: end.total.error });
    expect(total.angle - vertical.angle).toBeLessThan(5);
    expect(vertical.error).toBeGreaterThan(previous);
    previous = vertical.error;
  }
  expect(end.vertical.error).toBeGreaterThan(previous);
});

test("the turn is played out unless motion is reduced, and stops when the reader steps in", async () => {
  const page = await runExperiment(4, { reducedMotion: "no-preference" });
  const getRotation = async () => Number(await page.getByRole("slider", { name: "Rotate" }).inputValue());
  await pollValue(getRotation).toBeGreaterThan(0);
  await clickButton(page, "Steep line");
  await waitForFrames(page);
  expect(await getRotation()).toBe(0);
});

test("one outlier's bar dwarfs the rest, and both lines tilt toward it", async () => {
  const page = await runExperiment(5);
  for (const method of ["vertical", "total"]) {
    const heights = (await getPolylines(page, `.bar.${method}`)).map(([, base, , top]) => base - top);
    expect(heights.pop()).toBeGreaterThan(10 * Math.max(...heights));
    expect((await getReadout(page, method)).angle).toBeLessThan(25);
  }
});

test("an experiment is highlighted until the scene is replaced", async () => {
  const page = await runExperiment(1);
  const current = page.locator(".experiments [aria-current=true]");
  for (const name of ["Reset", "Noisy line", "Undo"]) {
    await clickButton(page, "Run experiment 1");
    expect(await current.count()).toBe(1);
    await clickButton(page, name);
    expect(await current.count(), name).toBe(0);
  }
});

test("three times the distance counts nine times", async () => {
  // Mirrored pairs hold both lines on y = 0, so the distances are exactly 1 and 3.
  const positions = ["-8_0", "8_0", "0_1", "0_-1", "0_3", "0_-3"].map((at, id) => `${id}_${at}_0.25`);
  const page = await openScene(`#v=1&data=noisy&points=${positions.join("*")}`);
  const heights = (await getPolylines(page, ".bar.total")).map(([, base, , top]) => base - top);
  expect(heights[4] / heights[2]).toBeCloseTo(9, 0);
});

test("two clusters get one line that runs between them", async () => {
  const { vertical, total } = await getReadouts(await runExperiment(6));
  // The groups' own directions are −25° and −75°; the way from one to the other is 38°.
  for (const { angle } of [vertical, total]) expect(Math.abs(angle - 38)).toBeLessThan(5);
});

test("two points give E = 0, and fewer a plain message", async () => {
  const page = await runExperiment(7);
  const { vertical, total } = await getReadouts(page);
  expect(await getPoints(page).count()).toBe(2);
  expect([vertical.error, total.error, vertical.slope]).toEqual([0, 0, total.slope]);

  await clickButton(page, "Leave only one");
  for (const count of [1, 0]) {
    expect(await getPoints(page).count()).toBe(count);
    for (const { text } of Object.values(await getReadouts(page)))
      expect(text).toContain("at least two points");
    if (count > 0) await getPoints(page).press("Delete");
  }
  expect(await page.locator("main").innerText()).not.toMatch(/NaN|undefined|Infinity/);
});
