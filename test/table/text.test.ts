import { describe, expect, test } from "vitest";
import { createChunkedSource, readInput } from "./support.ts";

const POINTS = [
  [1.5, 1200.5],
  [-2, 3],
  [4, 0.25],
];
const CLEAN = "x,y\n1.5,1200.5\n-2,3\n4,0.25\n";
const BODY = CLEAN.slice(4);

describe("gives the same points as a clean file", () => {
  test.each(
    Object.entries({
      "semicolons and decimal commas": "x;y\n1,5;1200,5\n-2;3\n4;0,25",
      "points for thousands": "x;y\n1,5;1.200,5\n-2;3\n4;0,25",
      "commas for thousands": 'x,y\n1.5,"1,200.5"\n-2,3\n4,0.25',
      "spaces for thousands": "x\ty\n1,5\t1\u202f200,5\n−2\t3\n4\t2,5E−1",
      "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "quotes and padding": '"x", "y"\n "1.5" , "1,200.5"\n-2 ,  3\n"4","0.25"',
      "blank rows and comments": '# a "note\n\nx,y\n\n1.5,1200.5\n,\n# more, words, here\n-2,3\n4,0.25\n\n',
      "a title and details": `"Run" report\nOperator,Ann\nSamples,3\n\n${CLEAN}`,
      "details with no gap": `Operator,Ann\n${CLEAN}`,
      "a units row": `time,mass\ns,kg\n${BODY}`,
      "no header": BODY,
      "a title and no header": `My points\n${BODY}`,
      "names in another case and order": "Y,id,X\n1200.5,1,1.5\n3,2,-2\n0.25,3,4",
      "a sep= line": `sep=:\n${CLEAN.replaceAll(",", ":")}`,
      "aligned columns": "   x       y\n 1.5  1200.5\n  -2       3\n   4    0.25",
      "aligned decimal commas": "1,5 1200,5\n-2,0 3,0\n4,0 0,25",
      "aligned names with spaces": "old kit   new kit\n1.5   1200.5\n-2   3\n4   0.25",
      "a header in a comment": "# y x\n1200.5 1.5\n3 -2\n0.25 4",
      Markdown: "```\n| x | y |\n|---|---|\n| 1.5 | 1200.5 |\n| -2 | 3 |\n| 4 | 0.25 |\n```",
      "R's row names": '"y" "x"\n"1" 1200.5 1.5\n"2" 3 -2\n"3" 0.25 4',
      "full-width digits": CLEAN.replace("1.5", "１．５"),
      "an unnamed index": ",a,b\n0,1.5,1200.5\n1,-2,3\n2,4,0.25",
      "labels that start with #": "id,x,y\n#1,1.5,1200.5\n#2,-2,3\n#3,4,0.25",
      "years as names": "country,2019,2020\nA,1.5,1200.5\nB,-2,3\nC,4,0.25",
      "a repeated header": "x,y\n1.5,1200.5\nx,y\n-2,3\n4,0.25",
      "short rows and line breaks in cells": 'x,y,note\n1.5,1200.5\n-2,3,"a\n7,7,b"\n4,0.25,5" pipe',
      "total as an ordinary label": "kind,x,y\ntotal,1.5,1200.5\nfree,-2,3\ntotal,4,0.25",
      "UTF-8 with a mark": Buffer.from(`\uFEFF${CLEAN}`),
      "UTF-16, a byte at a time": createChunkedSource(
        Buffer.from(`\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`, "utf16le"),
        1,
      ),
      "big-endian UTF-16": Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16(),
    }),
  )("%s", async (_, input) => expect((await readInput(input)).points).toEqual(POINTS));
});

test("skips rows that lack a value, and lists their lines", async () => {
  const { points, description } = await readInput(
    "x,y\nNA,1\n1,2\n#N/A,3\n4,\n5,n/a\n6,NaN\n7,#DIV/0!\n8\n9,10",
  );
  expect(points.flat()).toEqual([1, 2, 9, 10]);
  expect(description.skipped).toMatchObject({ count: 7, lines: [2, 4, 5, 6, 7, 8, 9] });
});

test("does not take a first row with a short label and no values for units", async () => {
  expect((await readInput("id,x,y\nA,NA,NA\nB,1,2\nC,3,4")).description.skipped.lines).toEqual([2]);
});

test.each([
  ["x,y\n1,<0.5\n2,3\n4,5", /Line 2, column "y": "<0.5" is not a number/],
  ["a,b\nND,ND\n2,3\n4,5", /Line 2, column "a": "ND"/],
  ["a,b\nBLQ,ND\n2,3\n4,5", /Line 2, column "a": "BLQ"/],
  ["x,y\n1,2\n3,0x10", /Line 3, column "y"/],
  ["x,y\n1,2\n3,1e999", /Line 3, column "y"/],
  ['x,y\n1,"1,234"\n2,"2,345"', /Line 2, column "y": "1,234" could be 1.234 or 1234/],
  ["x;y\n1;1.234\n2;987", /could be 1.234 or 1234/],
  ["x;y\n1;2.4\n2;2,500\n3;2.6", /Line 3.*different decimal separator from "2.4" on line 2/],
  ["x;y\n1;2.5\n2;3,5", /Use one decimal separator/],
  ["x,y\n1,5,2,5\n2,5,3,5", /Line 2 has 4 cells/],
  ["x y z\n1 2 3\n4 6\n7 8 9\n1 5 9", /Line 3 has 2 cells/],

  ["x,y\n1,2\n3,4\n4,4\n6,7\n14,17", /Line 6 has the sum/],
  ['x,y\n1,2\n3,"4\n5,6', /Line 3 opens a quote/],
  ['x,y\n1,2\n3,"4"5\n5,"6"', /Line 3 opens a quote/],
  ["a,b,c\n1,2,3\n4,5,7", /Choose the column for x and y.*"a".*"b".*"c"/],
  ["t,y\n01/02/2024,1\n03/04/2024,2", /day or the month first/],
  ["t,y\n13/02/2024,1\n02/13/2024,2", /different order/],
  ["t,y\n2024-01-31,1\n2024-02-30,2", /Line 3.*not a date/],
  ["", /empty/],
])("refuses %j", (text, message) => expect(readInput(text)).rejects.toThrow(message));

test("refuses a line with no end before reading it all", async () => {
  const endless = {
    canRepeat: false,
    *chunks() {
      for (;;) yield Buffer.alloc(50_000, "1");
    },
  };
  await expect(readInput(endless)).rejects.toThrow(/Line 1 is longer than the limit of 1,000,000/);
});

test("options resolve what the table leaves open", async () => {
  const text = "x;y\n1;1,234\n2;2,345";
  expect((await readInput(text, {}, { decimal: "," })).points[0]).toEqual([1, 1.234]);
  expect((await readInput(text, {}, { decimal: "." })).points[0]).toEqual([1, 1234]);
  expect((await readInput("t,y\n01/02/1970,1", {}, { dateOrder: "mdy" })).points).toEqual([[1, 1]]);
  expect((await readInput("10,20\n1,2\n3,4", { x: "20" }, { header: 1 })).points.flat()).toEqual([
    2, 1, 4, 3,
  ]);
});

describe("far into a long file", () => {
  const ROWS = 30_000;
  const createLongTable = (row, end) =>
    `x;y;note\n${Array.from({ length: ROWS }, (_, i) => row(i)).join("\n")}\n${end}`;
  const formatPlainRow = (i) => `${i};${i % 7};a`;

  test("a decimal comma is read", async () => {
    expect((await readInput(createLongTable(formatPlainRow, "1,5;2,25;"))).points.at(-1)).toEqual([
      1.5, 2.25,
    ]);
  });

  test("line numbers count the breaks inside quotes", async () => {
    const text = createLongTable((i) => `${i};1;"a\n1;2;b"`, "1;oops;");
    await expect(readInput(text)).rejects.toThrow(`Line ${2 * ROWS + 2}, column "y"`);
  });

  test("a totals row is refused", async () => {
    await expect(readInput(createLongTable(formatPlainRow, "1;2;Sum"))).rejects.toThrow(
      `Line ${ROWS + 2} has the label of a summary row`,
    );
  });

  test("a cell that explains earlier ones has them read again, or else is reported", async () => {
    const bytes = Buffer.from(createLongTable((i) => `${i};1,234;`, "1;1,234.5;"));
    expect((await readInput(bytes)).points[0]).toEqual([0, 1234]);
    await expect(readInput(createChunkedSource(bytes, 4096))).rejects.toThrow(/Line 2.*pipe/);
  });
});
