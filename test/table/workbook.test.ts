import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readJobPoints } from "../../src/job/read.ts";
import { applyEdits } from "../../src/table/grid.ts";
import { openTable } from "../../src/table/table.ts";
import { readInput } from "./support.ts";

const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function formatCellXml(value, address) {
  if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
  if (value.serial) return `<c r="${address}" s="1"><v>${value.serial}</v></c>`;
  if (value[0] === "#") return `<c r="${address}" t="e"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

/** A sheet is an array of rows, or its XML. */
function createWorkbook(sheets) {
  const formatSheets = (part) => Object.keys(sheets).map(part).join("");
  const formatRowXml = (row, i) =>
    `<row r="${i + 1}">${row.map((value, k) => formatCellXml(value, "ABC"[k] + (i + 1))).join("")}</row>`;
  const files = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": `<Relationships><Relationship Id="w" Type="${RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${RELATION}"><sheets>${formatSheets((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${formatSheets((_, i) => `<Relationship Id="r${i}" Type="${RELATION}/worksheet" Target="worksheets/${i}.xml"/>`)}<Relationship Id="s" Type="${RELATION}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
  };
  for (const [i, rows] of Object.values(sheets).entries()) {
    const xml = Array.isArray(rows) ? rows.map(formatRowXml).join("") : rows;
    files[`xl/worksheets/${i}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
}

const BOOK = createWorkbook({
  About: [["Notes"]],
  Data: [["A title"], [], ["x", "y"], [1.234, "2,5"], [2.345, "#N/A"], [3.456, "4,5"]],
  Log: [
    ["when", "level"],
    [{ serial: 45322.5 }, 1],
    [{ serial: 45323 }, 2],
  ],
});

test("reads the first sheet with numbers, by the rules for text, and says which", async () => {
  const { points, lines, description } = await readInput(
    createWorkbook({ About: [["Notes"]], Data: [[], ["x", "y"], [1, 2], [3, "#N/A"], [4, 5]] }),
  );
  expect([points.flat(), lines, description.skipped.lines]).toEqual([[1, 2, 4, 5], [3, 5], [4]]);
  expect(description.notes[0]).toMatch(/sheet "Data"/);
});

test("keeps true numbers apart from numbers typed as text", async () => {
  expect((await readInput(BOOK, {}, { sheet: "data" })).points.flat()).toEqual([1.234, 2.5, 3.456, 4.5]);
});

test("reads dates", async () => {
  expect((await readInput(BOOK, {}, { sheet: "3" })).points.flat()).toEqual([19753.5, 1, 19754, 2]);
});

test("lists the sheets when one is not there", () =>
  expect(readInput(BOOK, {}, { sheet: "Nope" })).rejects.toThrow(/"About", "Data", "Log"/));

test("refuses a damaged workbook", () => expect(readInput(BOOK.subarray(0, 300))).rejects.toThrow(/damaged/));

test("refuses a small file that spans billions of cells", () =>
  expect(
    readInput(createWorkbook({ Far: `<row r="1048576">${formatCellXml(1, "XFD1048576")}</row>` })),
  ).rejects.toThrow(/spans more/));

test("refuses a small file that would unpack to a gigabyte", async () => {
  const bytes = Buffer.from(zipSync({ "sheet.xml": [new Uint8Array(1e6), { level: 0 }] }));
  // The unpacked size, in the archive's directory.
  bytes.writeUInt32LE(1e9, bytes.lastIndexOf("PK\x01\x02") + 24);
  await expect(readInput(bytes)).rejects.toThrow(/decompresses to more/);
});

const LIBREOFFICE = readFileSync("test/fixtures/libreoffice.xlsx");
const LEVELS = [1.5, 2.75, 4.25, 5.5];

test.each([
  ["date", "date", [19753, 19754, 19755, 19756]],
  ["clock", "clock", [36_000, 36_090, 36_180, 36_270]],
  ["elapsed", "duration", [0, 108_000, 216_000, 7_200_000]],
  ["percent", undefined, [0.1, 0.2, 0.3, 0.4]],
])("reads the %s column that LibreOffice saved", async (x, kind, expected) => {
  const { points, description } = await readInput(LIBREOFFICE, { x, y: "level" });
  expect(points).toEqual(expected.map((value, i) => [value, LEVELS[i]]));
  expect(description.x.time?.kind).toBe(kind);
  expect(description.skipped.reasons).toEqual(["summary row (sum)"]);
});

test("reads merged labels and saved formulas that LibreOffice wrote", async () => {
  const { groups } = await readInput(LIBREOFFICE, { x: "level", y: "double", by: ["site"] });
  expect(groups.map(({ name, points }) => [name, ...points.y])).toEqual([
    ["north", 3, 5.5],
    ["south", 8.5, 11],
  ]);
});

test("skips filtered rows, also after an edit", async () => {
  const table = applyEdits(await openTable(LIBREOFFICE, { sheet: "Filtered" }), [
    { line: 2, column: 1, text: "7" },
  ]);
  const { description, groups } = await readJobPoints(table, { kind: "fit" });
  expect([...groups[0].points.y]).toEqual([7, 4, 8]);
  expect(description.notes).toEqual(["Skipped 2 rows hidden by a filter: lines 4, 6."]);
});
