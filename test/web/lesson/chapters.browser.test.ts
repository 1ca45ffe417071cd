import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  clickButton,
  closeToAll,
  dragMouse,
  followLink,
  getCenter,
  getFigure,
  getFigureValues,
  getLabel,
  getPolylines,
  getReadout,
  getReadouts,
  parseNumbers,
  pollValue,
  setSlider,
  showFigure,
  useLesson,
} from "./support.ts";

const { openPage, openScene, takeErrors } = useLesson();

test("chapter 1 hides the optimum until it is revealed or matched", async () => {
  const page = await openScene("#v=1&data=noisy&chapter=least-squares");
  const getScores = async () => parseNumbers(await page.locator(".scores").textContent());
  expect(await getPolylines(page, ".third .squares")).toHaveLength(20);
  expect(await page.locator(".stage :is([data-fit], .equation, .bar.vertical, .bar.total)").count()).toBe(0);
  expect(await getScores()).toHaveLength(1);
  expect(await getFigure(page, "own-line").locator(".note").textContent()).not.toMatch(/\d/);

  await setSlider(page, "Angle", 27);
  await setSlider(page, "Offset", 0.14);
  expect(await getScores()).toEqual([1.36, 1.36]);

  await setSlider(page, "Angle", 90);
  expect(await getFigure(page, "own-line").textContent()).toContain("∞");
  await page.getByRole("switch", { name: "right angles" }).check();
  await page.getByRole("switch", { name: "Reveal" }).check();
  expect((await getScores())[1]).toBe((await getReadout(page, "total")).error);
  expect(await getPolylines(page, "[data-fit=total] .line")).toHaveLength(1);

  await followLink(page, "#v=1&data=noisy&noise=0&ownAngle=27&ownOffset=0.14&chapter=least-squares");
  expect(await getFigure(page, "own-line").textContent()).toContain("as good as a line can be");
  expect(await getScores()).toEqual([0, 0]);
});

test("each eigenvector is drawn as it is printed", async () => {
  const page = await openScene();
  for (const scene of ["tall", "wide", "upright&noise=0", "steep&rotation=30", "noisy&rotation=-170"]) {
    await followLink(page, `#v=1&data=${scene}&chapter=total`);
    const [, , first, , second] = await getFigureValues(page, "eigenvectors");
    for (const [index, printed] of [first, second].entries()) {
      const [[x1, y1, x2, y2]] = await getPolylines(page, `.arrow >> nth=${index}`);
      const length = Math.hypot(x2 - x1, y2 - y1);
      expect([(x2 - x1) / length, (y1 - y2) / length], scene).toEqual(closeToAll(printed, 2));
    }
  }
});

test("the switches say what is drawn in every chapter", async () => {
  const page = await openScene("#v=1&data=steep&chapter=least-squares");
  const toggle = page.getByRole("switch", { name: "vertical fit" });
  const line = page.locator(".stage [data-fit=vertical]");
  expect([await toggle.isChecked(), await line.count()]).toEqual([false, 0]);
  await toggle.check();
  for (const chapter of [
    "least-squares",
    "vertical",
    "total",
    "variances",
    "deming",
    "units",
    "recap",
    "cures",
  ]) {
    await page.locator(`#${chapter} > p`).first().click();
    expect([await toggle.isChecked(), await line.count()], chapter).toEqual([true, 1]);
  }
});

test("the built page ships the licenses of its fonts and of its worker's libraries", () => {
  const licenses = readFileSync("dist/web/licenses.md", "utf8");
  for (const text of ["source-serif-4", "SIL OPEN FONT LICENSE", "## katex", "## preact"]) {
    expect(licenses).toContain(text);
  }
});

test("the normal equations are those of the points, and their determinant reaches 0", async () => {
  const page = await openScene("#v=1&data=noisy&points=0_0_1_0.25*1_1_3_0.25*2_2_4_0.25");
  expect(await getFigureValues(page, "normal-equations")).toEqual([[5, 3, 3, 3], [11, 8], [6], [1.5, 1.167]]);
  await clickButton(page, "Singular");
  expect(await getFigureValues(page, "normal-equations")).toEqual([[45, 30, 30, 20], [0, 0], [0]]);
});

test("the smaller eigenvalue is E, and the SVD gives the same normal", async () => {
  const page = await openScene("#v=1&data=steep&chapter=total");
  const [[xx, xy, , yy], [larger], along, [smaller], [a, b]] = await getFigureValues(page, "eigenvectors");
  expect(smaller).toBe((await getReadout(page, "total")).error);
  expect(larger + smaller).toBeCloseTo(xx + yy, 0);
  expect([xx * a + xy * b, xy * a + yy * b]).toEqual(closeToAll([smaller * a, smaller * b], 0));
  expect(along).toEqual([b, -a]);
  expect(await page.locator(".stage ellipse").count()).toBe(1);

  const cells = getFigure(page, "both-ways").locator("tbody td");
  await showFigure(page, "both-ways");
  const both = (await cells.allTextContents()).flatMap(parseNumbers);
  expect(both).toEqual(closeToAll([a, a, b, b, smaller, smaller], 2));
  expect([both[1], both[3], both[5]]).toEqual([both[0], both[2], both[4]]);
});

test("the curve of E is level at the best and the worst line, 90° apart", async () => {
  const page = await openScene();
  const [, [larger], , [smaller]] = await getFigureValues(page, "eigenvectors");
  const getAngle = async () => Number(await page.getByRole("slider", { name: "Turn the line" }).inputValue());
  for (const [name, angle, error] of [
    ["best", 27, smaller],
    ["worst", -63, larger],
  ]) {
    await clickButton(page, `Turn to the ${name}`);
    expect(await getAngle()).toBe(angle);
    expect((await getFigureValues(page, "error-curve")).slice(3)).toEqual([[error], [0]]);
  }
  await page.getByRole("switch", { name: "worst line" }).check();
  expect(await getPolylines(page, ".reference .line")).toHaveLength(1);
  await page.locator(".curve .handle").dragTo(page.locator(".curve .total .dot"));
  expect(await getAngle()).toBeCloseTo(27, -0.5);
});

test("uncorrelated clouds give a horizontal line, a vertical one, or a flat curve", async () => {
  const page = await openScene();
  await clickButton(page, "Wide cloud");
  expect((await getReadout(page, "total")).angle).toBe(0);
  await clickButton(page, "Tall cloud");
  expect((await getReadout(page, "total")).text).toContain("x = 0.3");
  await clickButton(page, "Round cloud");
  expect((await getReadout(page, "total")).text).toContain("No direction");
  const curve = parseNumbers(await page.locator(".curve .line").getAttribute("d"));
  expect(new Set(curve.filter((_, i) => i % 2 === 1)).size).toBe(1);
});

test("in the simulation each fit centers on the true angle under its own kind of error", async () => {
  const page = await openScene();
  const getAngles = async () => parseNumbers(await getLabel(page.locator(".histograms svg")));
  await showFigure(page, "simulation");
  const [trueAngle, flattened, total] = await getAngles();
  expect(total).toBeCloseTo(trueAngle, 0);
  expect(flattened).toBeLessThan(trueAngle - 2);

  await setSlider(page, "Error in x", 0);
  const [, vertical, steepened] = await getAngles();
  expect(vertical).toBeCloseTo(trueAngle, 0);
  expect(steepened).toBeGreaterThan(trueAngle + 2);

  await followLink(page, "#v=1&data=upright&chapter=which");
  await showFigure(page, "simulation");
  expect(await getAngles()).toEqual([89.8, expect.closeTo(0, -1), expect.closeTo(89.8, 0)]);
});

test("scrolling on from a clicked slider moves the plot and the link to the next section", async () => {
  const page = await openScene();
  // The next section is already at the reading position when the slider is clicked.
  await page.locator("#deming").evaluate((section) => scrollBy(0, section.getBoundingClientRect().top - 380));
  await page.getByRole("slider", { name: "Error in x" }).click();
  await page.waitForURL(/chapter=which/);
  await page.mouse.wheel(0, 120);
  await page.waitForURL(/chapter=deming/);
  expect(await page.locator(".stage .name").allTextContents()).toContain("Deming");
});

test("the text and the figures are true of degenerate scenes", async () => {
  const page = await openScene();
  const commonClaims = ["No straight line passes", "comes out too steep", "computed both ways"];
  const cases = [
    ["noisy", commonClaims],
    [
      "noisy&points=3*16",
      [
        "One straight line passes",
        "ellipse is flat",
        "With only two points",
        "no unit can change",
        "Keeps 2 of 2",
        "computed both ways",
      ],
    ],
    [
      "noisy&noise=0",
      [
        "One straight line passes",
        "nothing to fine",
        "gives the same line",
        "Keeps 20 of 20",
        ...commonClaims.slice(1),
      ],
    ],
    [
      "round",
      [
        "No straight line passes",
        "ellipse is a circle",
        "all angles tie",
        "neither way can choose",
        "no true line to sample",
      ],
    ],
    [
      "upright&noise=0",
      [
        "One straight line passes",
        "upright or nearly so",
        "is singular",
        "Keeps 20 of 20",
        "computed both ways",
      ],
    ],
    ["wide", ["No straight line passes", "level or nearly so", "computed both ways"]],
    ["noisy&points=", ["It takes two points", "give it a size"]],
    ["noisy&points=0_1_1_0.25*1_1_1_0.25", ["It takes two points", "in one place"]],
  ];
  for (const name of ["both-ways", "linear-system", "cures"]) await showFigure(page, name);
  for (const [scene, claims] of cases) {
    await followLink(page, `#v=1&data=${scene}&chapter=cures`);
    const text = (await page.locator("main").innerText()).replaceAll(/\s+/g, " ");
    for (const claim of new Set([...claims, ...commonClaims])) {
      expect(text.includes(claim), `${scene}: ${claim}`).toBe(claims.includes(claim));
    }
    expect(text, scene).not.toMatch(/NaN|undefined|Infinity/);
  }
});

test("a chunk that fails to load is reported, and a reload keeps the scene", async () => {
  const page = await openPage("#v=1&data=steep");
  await page.route("**/*.js", (route) => route.abort());
  for (const name of ["both-ways", "homography", "cures"]) {
    await getFigure(page, name).scrollIntoViewIfNeeded();
    expect(await getFigure(page, name).getByRole("alert").textContent()).toContain("could not be loaded");
  }
  await page.unroute("**/*.js");
  await Promise.all([
    page.waitForEvent("load"),
    getFigure(page, "cures").getByRole("button", { name: "Reload" }).click(),
  ]);
  expect(await (await showFigure(page, "cures")).textContent()).toContain("on a line at 77.8°");
  for (const error of takeErrors()) expect(error).toContain("Failed to load resource");
});

test("the chapter on homographies shows Method 1 failing at h₃₃ = 0, and what normalizing does", async () => {
  const page = await openPage("#v=2&data=noisy&chapter=homography");
  const getText = (method) =>
    page
      .getByRole("region", { name: `Method ${method}` })
      .locator("[aria-live]")
      .textContent();
  const getErrors = async () => [parseNumbers(await getText(1))[0], parseNumbers(await getText(2))[0]];
  const [tilted] = await getErrors();
  await clickButton(page, "Level: h₃₃ = 0");
  const [fixedEntry, unitNorm] = await getErrors();
  expect(fixedEntry).toBeGreaterThan(3 * unitNorm);
  expect(unitNorm).toBeCloseTo(tilted, -0.5);

  await setSlider(page, "Noise", 0);
  expect(await getText(1)).toContain("No solution");
  const figure = await showFigure(page, "linear-system");
  expect((await figure.locator("tbody tr").first().locator("td").allTextContents()).slice(0, 6)).toEqual([
    "−200",
    "300",
    "1",
    "0",
    "0",
    "0",
  ]);
  await figure.getByRole("switch").check();
  expect(await getErrors()).toEqual([0, 0]);
  expect(await figure.textContent()).toContain("σ₁ / σ₈ = 3.1");

  const [floor, photograph] = ["Floor", "Photograph"].map((name) => page.getByRole("application", { name }));
  await dragMouse(page, await getCenter(floor.locator(".point").nth(4)), [20, 10]);
  expect(await getErrors()).toEqual([0, 0]);
  expect(await figure.textContent()).toContain("Match 5 of 9");
  await dragMouse(page, await getCenter(photograph.locator(".point").nth(4)), [40, 0]);
  const dragged = await getErrors();
  expect(dragged[1]).toBeGreaterThan(5);
  await page.reload();
  expect(await getErrors()).toEqual(dragged);
  await clickButton(page, "Undo");
  expect(await getErrors()).toEqual([0, 0]);

  await clickButton(page, "Four matches");
  await photograph.locator(".point").first().dblclick();
  expect(await getText(2)).toContain("at least four matches");
  const [x, y] = await getCenter(photograph);
  await page.mouse.click(x + 60, y);
  expect(await getErrors()).toEqual([0, 0]);
});

test("the ratio sweeps Deming's line from vertical through total to horizontal", async () => {
  const page = await openScene();
  await clickButton(page, "Scatter the points");
  const { vertical, total } = await getReadouts(page);
  const [[, xy, , yy]] = await getFigureValues(page, "eigenvectors");
  for (const [logRatio, slope] of [
    [4, vertical.slope],
    [0, total.slope],
    [-4, yy / xy],
  ]) {
    await setSlider(page, "Ratio of the error variances", logRatio);
    const [deming] = parseNumbers(await getFigure(page, "deming").locator("p.number").textContent());
    expect(deming).toBeCloseTo(slope, 2);
  }
});

test("the robust line ignores the stray point, and two clusters get two short lines", async () => {
  const page = await openScene();
  await showFigure(page, "cures");
  await clickButton(page, "Try the stray point");
  expect(await getFigure(page, "cures").textContent()).toContain("Keeps 20 of 21 points, on a line at 27.0°");
  expect(await page.locator(".stage [data-fit=cure] text").allTextContents()).toEqual(["robust", "outlier"]);

  await clickButton(page, "Two clusters");
  await pollValue(() => page.locator(".stage .segment").count()).toBe(2);
  const [count, ...angles] = parseNumbers(await getFigure(page, "cures").locator("dd").last().textContent());
  expect([count, ...angles.sort((p, q) => p - q)]).toEqual([2, ...closeToAll([-75, -25], -1)]);
});
