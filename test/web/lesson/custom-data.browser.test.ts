import { expect, test } from "vitest";
import { findAccessibilityViolations } from "../../support/page.ts";
import {
  CLIPBOARD,
  clickButton,
  getCenter,
  getFigureValues,
  getPoints,
  getReadout,
  getReadouts,
  parseNumbers,
  setSlider,
  showFigure,
  useLesson,
} from "./support.ts";

const { openPage } = useLesson();

// Sxx = 40, Sxy = 39,000 and Syy = 39,532,000, about the centroid (2004, 16,040).
const YEARS = "year\tcount\n2000\t12000\n2002\t14500\n2004\t15300\n2006\t18800\n2008\t19600\n";

async function pasteData(page, text) {
  await page.evaluate((data) => navigator.clipboard.writeText(data), text);
  await page.keyboard.press("Control+v");
}

test("pasted data is fitted in its own units, in every chapter, and is carried by the link", async () => {
  const page = await openPage("", CLIPBOARD);
  await pasteData(page, YEARS);
  await page.getByText("Read 5 points.").waitFor();
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await clickButton(page, "Plot these points");
  const readouts = await getReadouts(page);
  expect(readouts.vertical.text).toContain("y = 975.000x − 1937860");

  const plot = await page.locator(".stage .plot").boundingBox();
  const [first, last] = [await getCenter(getPoints(page).first()), await getCenter(getPoints(page).last())];
  expect((first[1] - last[1]) / plot.height).toBeCloseTo(0.8, 1);
  expect((first[1] - last[1]) / (last[0] - first[0]) / 950).toBeCloseTo(1, 1);
  expect((await getFigureValues(page, "normal-equations"))[2]).toEqual([5 * 40]);
  expect((await getFigureValues(page, "eigenvectors"))[0]).toEqual([40, 39000, 39000, 3.953e7]);
  expect(await getReadouts(await openPage(page.url()))).toEqual(readouts);

  const figure = await showFigure(page, "units");
  await setSlider(page, "Multiply every y", -3);
  const slopes = (await figure.locator("td").allTextContents()).flatMap(parseNumbers);
  expect(slopes).toEqual([975, 975, 1013.6, 994.02]);

  await clickButton(page, "Steep line");
  await clickButton(page, "Your data");
  await clickButton(page, "Back to my last data");
  await clickButton(page, "Restore the units");
  expect(await getReadouts(page)).toEqual(readouts);

  await clickButton(page, "Open in workbench");
  await page.waitForURL(/workbench/);
  await page
    .getByRole("cell", { name: /\b(975|980) ± 11/ })
    .first()
    .waitFor();
});

test("a file is read with a choice of columns, and an error leaves the scene alone", async () => {
  const page = await openPage();
  await clickButton(page, "Use my own measurements");
  await page.getByRole("textbox").fill("only text");
  await page.locator(".data-form .error").waitFor();
  expect(await page.getByRole("button", { name: "Plot these points" }).isDisabled()).toBe(true);

  const buffer = Buffer.from("id;<i>mass</i>;force\r\n1;0,5;4,9\r\n2;1,5;14,7\r\n3;4,0;39,2\r\n");
  await page.getByLabel("open a file").setInputFiles({ name: "data.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Column for y").selectOption("force");
  await page.getByLabel("Column for x").selectOption("<i>mass</i>");
  await clickButton(page, "Plot these points");
  expect((await getReadout(page, "total")).slope).toBe(9.8);
  expect(await page.locator(".stage .symbol").allTextContents()).toEqual(["x: <i>mass</i>", "y: force"]);
  await clickButton(page, "Undo");
  expect(await getPoints(page).count()).toBe(20);
});
