// The user's work survives reload, navigation, other files and failures.
import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import {
  chooseOption,
  downloadFile,
  editCell,
  enterText,
  expectFit,
  exportJson,
  getButton,
  getField,
  showTab,
  useWorkbench,
  waitUntilCurrent,
} from "./support.ts";
import { createCsv, createWorkbook, ONE_OUTLIER } from "./tables.ts";

const workbench = useWorkbench();

const EDITED_FIT = { method: "vertical", level: 0.9, n: 4, slope: 2 };

async function openEditedTable() {
  const page = await workbench.openTable(ONE_OUTLIER);
  await page.getByLabel("Test a trend").check();
  await enterText(page, "Confidence level", "90 %");
  await enterText(page, "Excluded rows", "2");
  await showTab(page, "Data");
  await editCell(page, 2, 1, "6");
  await expectFit(page, EDITED_FIT);
  return page;
}

function dropFile(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, text],
  );
}

test("the table, edits and settings survive reload, the header's links and Back, and are stored nowhere else", async () => {
  const page = await openEditedTable();
  await page.reload();
  await expectFit(page, EDITED_FIT);
  await page.getByRole("link", { name: "Lesson" }).click();
  await page.getByRole("link", { name: "Workbench", exact: true }).click();
  await expectFit(page, EDITED_FIT);
  await page.goBack();
  await page.goBack();
  await expectFit(page, EDITED_FIT);
  expect(page.url()).toMatch(/\/workbench\/$/);
  const stored = await page.evaluate(async () => [
    localStorage.length,
    document.cookie,
    await indexedDB.databases(),
    await caches.keys(),
    history.state,
  ]);
  expect(stored).toEqual([0, "", [], [], null]);
});

test("a project file restores the work in another tab", async () => {
  const saved = await downloadFile(await openEditedTable(), "Save project");
  const page = await workbench.openTable(saved, "renamed.zip");
  await expectFit(page, EDITED_FIT);
  expect(await page.locator("h1").textContent()).toContain("table.csv");
  expect(await page.getByLabel("Test a trend").isChecked()).toBe(true);
});

test("New table, a dropped file and a hand-over can be undone, also after a reload and under a sub-path", async () => {
  const page = await workbench.openUnderSubPath();
  await workbench.chooseFile(page, "table.csv", ONE_OUTLIER);
  await enterText(page, "Excluded rows", "4");
  await getButton(page, "New table").click();
  await getButton(page, "Undo").click();
  await expectFit(page, { n: 4, slope: 2 });

  await dropFile(page, "dropped.csv", "a,b\n0,0\n1,3\n");
  await page.getByRole("heading", { name: "dropped.csv" }).waitFor();
  await expectFit(page, { slope: 3 });
  const handover = JSON.stringify({ name: "points.csv", text: "u,v\n0,0\n1,5\n" });
  await page.evaluate((json) => sessionStorage.setItem("orthofit.handover", json), handover);
  await page.reload();
  await page.getByRole("heading", { name: "points.csv" }).waitFor();
  await expectFit(page, { slope: 5 });
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expectFit(page, { n: 4, slope: 2 });
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expectFit(page, { slope: 3 });
});

test("a file that fails to open leaves the table, and a corrected table keeps the settings", async () => {
  const page = await workbench.openTable(ONE_OUTLIER);
  await enterText(page, "Excluded rows", "4");
  await enterText(page, "Confidence level", "80");
  await workbench.chooseFile(page, "photo.png", new Uint8Array([137, 80, 78, 71, 0, 0, 0, 13]));
  await page.getByText("photo.png was not opened").waitFor();
  await expectFit(page, { n: 4, slope: 2 });

  // The excluded row moves to line 5.
  await workbench.chooseFile(page, "corrected.csv", ONE_OUTLIER.replace("1,2", "0,0\n1,2"));
  await page.getByText("the settings were kept").waitFor();
  await expectFit(page, { n: 5, slope: 2, level: 0.8 });
  await getButton(page, "Reset settings").click();
  await expectFit(page, { n: 6, level: 0.95 });
});

test("leaving asks first if the table is too large to keep, and the table before it is still there", async () => {
  const page = await workbench.openTable(ONE_OUTLIER);
  const incompressible = createCsv("a,b,id", 8000, (i) => [
    i,
    3 * i,
    `id${randomBytes(600).toString("hex")}`,
  ]);
  await workbench.chooseFile(page, "large.csv", incompressible);
  await page.getByText("cannot keep the table").waitFor();
  await page.getByLabel("Test a trend").check();
  const dialogTypes = [];
  page.on("dialog", (dialog) => {
    dialogTypes.push(dialog.type());
    dialog.accept();
  });
  await page.reload();
  expect(dialogTypes).toEqual(["beforeunload"]);
  await expectFit(page, { n: 5 });
});

test("the sheet can be changed after one fails, which resets the header line and the exclusions", async () => {
  const sheets = {
    First: [["Run 1"], ["x", "y"], [0, 0], [1, 2], [2, 7]],
    Empty: [],
    Second: [
      ["x", "y"],
      [0, 0],
      [1, 5],
      [2, 10],
      [3, 15],
    ],
  };
  const page = await workbench.openTable(createWorkbook(sheets), "book.xlsx");
  await enterText(page, "Header line", "2");
  await enterText(page, "Excluded rows", "5");
  await expectFit(page, { n: 2, slope: 2 });
  await chooseOption(page, "Sheet", "Empty");
  await page.locator(".status .is-error").waitFor();
  await chooseOption(page, "Sheet", "Second");
  await expectFit(page, { n: 4, slope: 5 });
  expect(await getField(page, "Header line").inputValue()).toBe("");
});

test("after Cancel nothing restarts the fit but Run again, and a newer request replaces it", async () => {
  const page = await workbench.openTable(createCsv("x,y", 200, (i) => [i, 2 * i + (i % 7)]));
  await waitUntilCurrent(page);
  // The worker that has fitted never answers again, as during a long fit. The next worker is unaffected.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.sentCalls = [];
    Worker.prototype.postMessage = function (call) {
      window.sentCalls.push(call.name);
      if (!call.request.job?.method?.includes("theil-sen")) postMessage.call(this, call);
    };
  });
  await page.getByLabel("a few are wild").check();
  await getButton(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
  for (const name of ["Report", "SVG", "PNG", "CSV", "JSON"])
    await getButton(page, name).dispatchEvent("click");
  await page.getByText("no current result").waitFor();
  await showTab(page, "Reproduce");
  await getButton(page, "Copy TypeScript").click();
  await getButton(page, "Residuals").click();
  expect(await page.evaluate(() => window.sentCalls)).toEqual(["fit"]);

  await getButton(page, "Run again").click();
  await page.getByRole("progressbar").waitFor();
  await page.getByLabel("Only y has errors").check();
  expect((await exportJson(page)).fits).toMatchObject([{ method: "vertical", n: 200 }]);
});

test("a worker that fails to load gives a message, and can be tried again", async () => {
  const page = await workbench.openPage();
  await page.route("**/worker-*.js", (route) => route.abort());
  await page.reload();
  await workbench.chooseFile(page, "table.csv", ONE_OUTLIER);
  await page.getByText("failed to load").waitFor();
  await page.unrouteAll();
  await getButton(page, "Try again").click();
  await expectFit(page, { n: 5 });
  expect(workbench.takeProblems().filter((problem) => !problem.includes("ERR_FAILED"))).toEqual([]);
});
