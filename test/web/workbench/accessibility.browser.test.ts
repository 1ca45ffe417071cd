// Mouse, keyboard, touch, screen readers and narrow screens.
import { expect, test } from "vitest";
import { findAccessibilityViolations, PHONE } from "../../support/page.ts";
import {
  enterText,
  expectFit,
  getButton,
  getCell,
  getField,
  pollText,
  showTab,
  useWorkbench,
  waitUntilCurrent,
} from "./support.ts";
import { ONE_OUTLIER } from "./tables.ts";

const workbench = useWorkbench();

async function focusOutlier(page) {
  await waitUntilCurrent(page);
  await page.getByRole("slider").press("Home");
  for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowRight");
}

/** The result cells whose text extends past the cell, the card or the window. */
function findClippedCells(page) {
  return page.locator(".result-table td.number").evaluateAll((cells) =>
    cells
      .filter((cell) => {
        const limit = Math.min(cell.closest(".results").getBoundingClientRect().right, innerWidth);
        return cell.scrollWidth > cell.clientWidth + 1 || cell.getBoundingClientRect().right > limit + 1;
      })
      .map((cell) => cell.textContent),
  );
}

test("the keyboard reaches points and rows, excludes them, and leaves the grid", async () => {
  const page = await workbench.openTable(ONE_OUTLIER);
  await focusOutlier(page);
  await page.keyboard.press("Enter");
  await expect
    .poll(() => page.locator(":focus").getAttribute("aria-valuetext"))
    .toBe("Row 4: 3, 9, excluded");
  await page.getByRole("tab", { name: "Results" }).press("ArrowRight");
  await pollText(getCell(page, 2, "status")).toBe("Excluded");
  await page.keyboard.press("Tab");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowDown", { delay: 20 });
  await page.keyboard.press("Space");
  await pollText(getCell(page, 2, "status")).toBe("Fitted");
  await page.keyboard.press("Tab");
  expect(await page.locator(".data-grid :focus").count()).toBe(0);
});

test("on a phone a tap selects a point, and a message appears beside its field while the figure stays", async () => {
  const page = await workbench.openTable(ONE_OUTLIER, "table.csv", PHONE);
  await focusOutlier(page);
  await page.locator(".ring").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(".ring").boundingBox();
  await page.touchscreen.tap(x - 60, y);
  await page.getByText("Select a point").waitFor();
  await page.touchscreen.tap(x + width / 2 + 16, y + height / 2);
  await getButton(page, "Exclude row 4").tap();
  await expectFit(page, { n: 4, slope: 2 });

  for (const [label, text] of [
    ["Confidence level", "150"],
    ["Predict y at x", "2,5"],
  ]) {
    await enterText(page, label, text);
    const message = page.locator(`[id="${await getField(page, label).getAttribute("aria-describedby")}"]`);
    await pollText(message).toMatch(new RegExp(`^${label}(?!.*--)`));
    const [field, shown] = [await getField(page, label).boundingBox(), await message.boundingBox()];
    expect(shown.y - field.y - field.height).toBeLessThan(10);
    expect(await page.locator(".frame svg").count()).toBe(1);
  }
});

test.each([
  ["a light 1280 px desktop", { viewport: { width: 1280, height: 800 }, colorScheme: "light" }],
  ["a dark phone", { ...PHONE, colorScheme: "dark" }],
])("on %s axe finds nothing and no number is clipped", async (_, options) => {
  const page = await workbench.openPage(options);
  const expectAccessible = async () => {
    expect(await findAccessibilityViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      page.viewportSize().width,
    );
  };
  await expectAccessible();
  await page.getByRole("button", { name: "Use stated errors" }).click();
  await waitUntilCurrent(page);
  await page.getByText("How it was read").click();
  expect(await page.locator('td[data-name="MSWD"]').isVisible()).toBe(true);
  expect(await findClippedCells(page)).toEqual([]);
  await expectAccessible();

  await enterText(page, "Confidence level", "high");
  await showTab(page, "Data");
  await getCell(page, 0, 0).getByText("R1").click();
  await expectAccessible();
});
