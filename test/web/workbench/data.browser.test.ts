// Reading a table, and editing it in the grid.
import { expect, test } from "vitest";
import {
  chooseOption,
  editCell,
  expectFit,
  getButton,
  getCell,
  pollText,
  showTab,
  useWorkbench,
  waitUntilCurrent,
} from "./support.ts";
import { createCsv, ONE_OUTLIER } from "./tables.ts";

const workbench = useWorkbench();

async function pasteText(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

test("cells from a spreadsheet are read, and a skipped row returns when another column is chosen", async () => {
  const page = await workbench.openPage();
  await page.getByLabel("Or paste cells").focus();
  await pasteText(page, "x\ty\tz\r\n1,5\t3\t4,5\r\n2,5\t5\t7,5\r\n4\tNA\t12\r\n3,5\t7\t10,5\r\n");
  await expectFit(page, { n: 3, slope: 2 });
  await showTab(page, "Data");
  await pollText(getCell(page, 2, "status")).toMatch(/^Skipped: .*missing/);
  await chooseOption(page, "y", "z");
  await expectFit(page, { n: 4, slope: 3 });
  await pollText(getCell(page, 2, "status")).toBe("Fitted");
});

test("cells are edited, pasted past the last row, copied, cleared and undone", async () => {
  const page = await workbench.openTable(ONE_OUTLIER);
  await waitUntilCurrent(page);
  await showTab(page, "Data");
  await editCell(page, 2, 1, "6");
  await expectFit(page, { n: 5, slope: 2, intercept: 0 });

  await getCell(page, 4, 0).click();
  await pasteText(page, "6\t12\r\n7\t14\r\n8\t16\r\n");
  await pollText(getCell(page, 6, "status")).toBe("Fitted");
  await page.keyboard.press("ControlOrMeta+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("6");
  await expectFit(page, { n: 7, slope: 2 });

  await getCell(page, 0, 1).click();
  await pasteText(page, "1\t2");
  await page.getByText("Nothing was pasted").waitFor();
  await page.keyboard.press("Delete");
  await pollText(getCell(page, 0, "status")).toMatch(/^Skipped/);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  await pollText(getCell(page, 2, 1)).toBe("9");
  await expectFit(page, { n: 5, intercept: 0.6 });
});

test("an invalid cell is marked, and can be excluded or corrected", async () => {
  const page = await workbench.openTable("x,y\n1,2\n2,<0.5\n3,6\n4,8\n");
  await pollText(getCell(page, 1, "status")).toBe("Invalid cell");
  await getButton(page, "Exclude row 3").click();
  await expectFit(page, { n: 3, slope: 2 });
  await showTab(page, "Data");
  await editCell(page, 1, 1, "4");
  await page.getByLabel("Use row 3").click();
  await expectFit(page, { n: 4, slope: 2 });
});

test("a second block can be chosen, and rows can be typed below it", async () => {
  const page = await workbench.openTable(
    "a,b\n1,2\n2,4\n3,6\n4,8\n\nRun 2\nc,d,note\n1,3,ok\n2,6,ok\n3,9,ok\n",
  );
  await chooseOption(page, "Block", "Lines 8-11: c, d, note");
  await expectFit(page, { n: 3, slope: 3 });
  await showTab(page, "Data");
  await pollText(getCell(page, 2, "status")).toBe("Fitted");
  await getCell(page, 3, 0).click();
  for (const key of ["4", "Tab", "1", "2", "Enter", "ArrowLeft", "5", "Tab", "1", "5", "Enter"])
    await page.keyboard.press(key, { delay: 30 });
  await pollText(getCell(page, 4, "status")).toBe("Fitted");
  await expectFit(page, { n: 5, slope: 3 });
});

test("an ambiguous number is reported with the control that resolves it", async () => {
  const page = await workbench.openTable("x\ty\n1\t1,500\n2\t2,500\n3\t3,500\n", "ambiguous.tsv");
  await chooseOption(page.locator(".status"), "Decimal separator", "Point, 1.5");
  await expectFit(page, { slope: 1000 });
});

test("a large table is virtualized, offers a late column, and links rows and shaded points both ways", async () => {
  const rowCount = 30_000;
  const table = createCsv("x,y,late", rowCount, (i) => [i, 2 * i + (i % 100), i < 20_000 ? "" : 3 * i]);
  const page = await workbench.openTable(table);
  await waitUntilCurrent(page);
  await showTab(page, "Data");
  await getCell(page, 0, 0).getByText("0").click();
  await page.keyboard.press("Control+ArrowDown");
  await getCell(page, rowCount - 1, 0)
    .getByText("29999")
    .click();
  expect(await page.locator("[row-index]").count()).toBeLessThan(150);
  await pollText(page.locator(".selection p")).toMatch(/^Row 30001 · \(29,?999, 60,?097\) · Fitted$/);

  const picker = page.locator(".picker");
  await picker.scrollIntoViewIfNeeded();
  const ring = await page.locator(".ring.is-selected").boundingBox();
  const { width, height } = await picker.locator("svg path").first().boundingBox();
  // A tenth of the way back along the line.
  await page.mouse.click(ring.x + ring.width / 2 - width / 10, ring.y + ring.height / 2 + height / 10);
  await pollText(page.locator(".selection strong")).toMatch(/^Row 2[67]\d{3}$/);
  const [line] = /\d+/.exec(await page.locator(".selection strong").textContent());
  await pollText(page.locator('.is-selected[col-id="line"]')).toBe(line);

  await chooseOption(page, "y", "late");
  await expectFit(page, { n: 10_000, slope: 3 });
});
