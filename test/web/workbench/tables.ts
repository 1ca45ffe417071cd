// Tables for the tests.
import { strToU8, zipSync } from "fflate";

/** On y = 2x, except for line 4. */
export const ONE_OUTLIER = "x,y\n1,2\n2,4\n3,9\n4,8\n5,10\n";

export function createCsv(header, rowCount, getCells) {
  return `${header}\n${Array.from({ length: rowCount }, (_, i) => getCells(i).join(",")).join("\n")}\n`;
}

/** `sheets` maps each name to rows of numbers and strings. */
export function createWorkbook(sheets) {
  const formatEach = (items, format) => items.map((item, i) => format(item, i + 1)).join("");
  const names = Object.keys(sheets);
  const relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const formatCell = (value, address) =>
    typeof value === "number"
      ? `<c r="${address}"><v>${value}</v></c>`
      : `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const formatRow = (cells, line) =>
    `<row r="${line}">${formatEach(cells, (value, n) => formatCell(value, `${"ABCDEF"[n - 1]}${line}`))}</row>`;
  const formatRelationship = (id, type, target) =>
    `<Relationship Id="${id}" Type="${relationships}/${type}" Target="${target}"/>`;
  const files = [
    ["[Content_Types].xml", "<Types/>"],
    [
      "_rels/.rels",
      `<Relationships>${formatRelationship("r1", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    ],
    [
      "xl/workbook.xml",
      `<workbook xmlns:r="${relationships}"><sheets>${formatEach(names, (name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    ],
    [
      "xl/_rels/workbook.xml.rels",
      `<Relationships>${formatEach(names, (_, n) => formatRelationship(`r${n}`, "worksheet", `worksheets/sheet${n}.xml`))}</Relationships>`,
    ],
    ...names.map((name, i) => [
      `xl/worksheets/sheet${i + 1}.xml`,
      `<worksheet><sheetData>${formatEach(sheets[name], formatRow)}</sheetData></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(files.map(([path, xml]) => [path, strToU8(xml)])));
}
