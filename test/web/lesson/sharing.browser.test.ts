import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { findAccessibilityViolations } from "../../support/page.ts";
import {
  CLIPBOARD,
  clickButton,
  followLink,
  getFigure,
  getPoints,
  getReadout,
  getReadouts,
  pollValue,
  readClipboard,
  setSlider,
  showFigure,
  useLesson,
} from "./support.ts";

const { openPage, takeErrors } = useLesson();

describe("a link", () => {
  test("holds the scene, and opens at its chapter", async () => {
    const page = await openPage("#v=1&data=noisy&chapter=vertical", CLIPBOARD);
    await clickButton(page, "Steep line");
    await setSlider(page, "Rotate", -35);
    await getPoints(page).nth(2).press("Shift+ArrowUp");
    await setSlider(page, "Noise", 0.6);
    await clickButton(page, "Copy link");
    await page.getByText("Copied the link.").waitFor();
    const other = await openPage(await readClipboard(page));
    expect(await getReadouts(other)).toEqual(await getReadouts(page));
    await other.evaluate("document.fonts.ready");
    await pollValue(async () => (await other.locator("#vertical").boundingBox()).y).toBeCloseTo(0, -1);
  });

  test("is shown for copying if the clipboard is unavailable", async () => {
    const page = await openPage("#v=1&data=steep");
    await page.evaluate("delete Navigator.prototype.clipboard");
    await clickButton(page, "Copy link");
    expect(await page.getByRole("textbox", { name: "Text to copy" }).inputValue()).toMatch(
      /#v=2&data=steep$/,
    );
  });

  test("that is damaged is reported, and does not replace the scene", async () => {
    const page = await openPage("#v=1&data=steep&noise=abc");
    expect(await page.getByRole("alert").textContent()).toMatch(/link is damaged.*noise.*"abc"/);
    expect((await getReadout(page, "total")).angle).toBe(27);
    await clickButton(page, "Dismiss");
    await clickButton(page, "Steep line");
    await followLink(page, "#v=1&data=<b>round");
    expect(await page.getByRole("alert").textContent()).toContain('"<b>round"');
    expect((await getReadout(page, "total")).angle).toBe(77.8);
  });
});

describe("the scene and its undo history", () => {
  async function expectHistory(page, pointCounts) {
    for (const pointCount of pointCounts) {
      await pollValue(() => getPoints(page).count()).toBe(pointCount);
      await page.keyboard.press("Control+z");
    }
  }

  test("survive a contents link and Back", async () => {
    const page = await openPage();
    await clickButton(page, "Add point");
    await page.getByRole("link", { name: "Measuring vertically" }).click();
    await page.waitForURL(/chapter=vertical/);
    await clickButton(page, "Add point");
    await page.goBack();
    await pollValue(() =>
      page.locator(".contents").evaluate((nav) => nav.getBoundingClientRect().top > 0),
    ).toBe(true);
    await expectHistory(page, [22, 21, 20]);
  });

  test("survive a reload, the header links and Back from the workbench", async () => {
    const page = await openPage("#v=1&data=outlier");
    await clickButton(page, "Add point");
    await page.reload();
    await page.getByRole("link", { name: "Lesson", exact: true }).click();
    await clickButton(page, "Add point");
    await page.getByRole("link", { name: "Workbench", exact: true }).click();
    await page.waitForURL(/workbench/);
    await page.goBack();
    await clickButton(page, "Add point");
    await page.getByRole("link", { name: "Workbench", exact: true }).click();
    await page.waitForURL(/workbench/);
    await page.getByRole("link", { name: "Lesson", exact: true }).click();
    await page.waitForURL(/data=outlier/);
    await expectHistory(page, [24, 23, 22, 21, 21]);
  });

  test("survive another link opened in the same tab", async () => {
    const page = await openPage();
    await followLink(page, "#v=1&data=outlier");
    await page.goBack();
    await expectHistory(page, [20, 21, 20]);
  });
});

describe("an embedded figure", () => {
  test("works in another page from the copied code, and leaves that tab's scene alone", async () => {
    const page = await openPage("#v=1&data=steep", CLIPBOARD);
    await getFigure(page, "error-curve").getByRole("button", { name: "Copy embed code" }).click();
    await page.getByText("Copied the embed code.").waitFor();
    await page.evaluate(
      (html) =>
        document
          .querySelector(".opening")
          .insertAdjacentHTML("afterend", `<div style="position:fixed;inset:0;z-index:9">${html}</div>`),
      await readClipboard(page),
    );
    const frame = page.frameLocator('iframe[title="E for every line through the centroid"]');
    expect((await getReadout(frame, "total")).angle).toBe(77.8);
    await clickButton(frame, "Wide cloud");
    expect((await getReadout(frame, "total")).angle).toBe(0);
    await page.reload();
    expect((await getReadout(page, "total")).angle).toBe(77.8);
  });

  test("is shown alone with its plot", async () => {
    const page = await openPage("", { viewport: { width: 720, height: 560 } });
    for (const name of ["plot", "experiments", "linear-system", "cures"]) {
      await Promise.all([
        page.waitForEvent("load"),
        page.evaluate(`location.hash = "v=2&data=steep&embed=${name}"`),
      ]);
      await page.locator(".stage .point").first().waitFor();
      if (name !== "plot") await page.locator("article :is(.panel, .experiments)").waitFor();
      expect(await page.locator("article > *, .site-header").count(), name).toBe(name === "plot" ? 0 : 1);
      const { y, height } = await page.locator(".stage").boundingBox();
      expect([y >= 0, y + height <= 560], name).toEqual([true, true]);
    }
    expect(await findAccessibilityViolations(page)).toEqual([]);
  });
});

test("the downloaded file works from disk, with no other request", async () => {
  const directory = mkdtempSync(join(tmpdir(), "lesson-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const page = await openPage();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the lesson" }).click(),
  ]);
  const path = join(directory, download.suggestedFilename());
  await download.saveAs(path);
  const url = pathToFileURL(path).href;
  await page.goto(`${url}#v=1&data=outlier`);

  expect(await (await showFigure(page, "cures")).textContent()).toContain("Keeps 20 of 21");
  expect(await (await showFigure(page, "linear-system")).textContent()).toContain("σ₁ / σ₈");
  await showFigure(page, "experiments");
  await clickButton(page, "Your data");
  await page.getByRole("textbox").fill("1,3\n2,5\n4,9");
  await clickButton(page, "Plot these points");
  await page.reload();
  expect((await getReadout(page, "total")).text).toContain("y = 2.000x + 1.000");
  expect(
    await page
      .getByText(/workbench/i)
      .filter({ visible: true })
      .count(),
  ).toBe(0);
  for (const error of takeErrors()) expect(error).toContain(`Requested ${url}`);
});

test("the first load has under 60 kB of gzipped script", async () => {
  const page = await openPage();
  await page.waitForLoadState("networkidle");
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  let size = 0;
  for (const url of urls.filter((name) => name.endsWith(".js")))
    size += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  expect(size).toBeGreaterThan(10_000);
  expect(size).toBeLessThan(60_000);
});
