import { describe, expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { readJobPoints } from "../../src/job/read.ts";
import { applyEdits } from "../../src/table/grid.ts";
import { openTable } from "../../src/table/table.ts";
import { formatRows, POINTS, readInput } from "./support.ts";

const PLAIN = `a,b\n${formatRows((x, y) => `${x},${y}`)}`;
const LABELLED = `id,a,b\n${formatRows((x, y, i) => `S${i},${x},${y}`)}`;
const NAMED = `name,a,b\n${formatRows((x, y, i) => `${"Ash Birch Cedar Elm Fir Oak Pine Yew".split(" ")[i - 1]},${x},${y}`)}`;
const NUMBERED = `n,a,b\n${formatRows((x, y, i) => `${i},${x},${y}`)}`;
const AB = { x: "a", y: "b" };

describe("summary rows", () => {
  test.each([
    [LABELLED, "Total,43.5,87.99"],
    [LABELLED, "合計,43.5,87.99"],
    [LABELLED, "\nKeskiarvo,5.44,11.00"],
    [LABELLED, "Ср.,5.4375,10.99875\nОткл.,3.23,6.50\nМин,1,2.13\nМакс,10,20.45\nЧисло,8,8"],
    [LABELLED, "Mean,5.4,11.0\nSD,3.2,6.5\nCV%,59.4,59.1\nMedian,5.25,10.63"],
    [LABELLED, "Razem,43.5,11.00\nOdch.,3.23,6.50"],
    [NAMED, "Yhteensä,43.5,87.99"],
    [NUMBERED, ",43.5,87.99"],
    [NUMBERED, "Ort.,5.438,10.999"],
    [PLAIN, "43.5,87.99"],
    [PLAIN, "5.4375,10.99875\n3.2342,6.5022"],
    [PLAIN, "Mean,11.00"],
  ])("are skipped (%#)", async (table, summary) => {
    const { points, description } = await readInput(`${table}${summary}\n`, AB);
    expect(points).toEqual(POINTS);
    expect(description.skipped.reasons[0]).toMatch(/^summary row/);
  });

  test("are skipped after each group", async () => {
    const rows = (name) => `${formatRows((x, y) => `${name},${x},${y}`)}Gem.,5.438,10.999\n`;
    const { points, description } = await readInput(
      `site,a,b\n${["north", "south", "east", "west", "top"].map(rows).join("")}Som,217.5,439.95\n`,
    );
    expect([points.length, description.skipped.lines]).toEqual([40, [10, 19, 28, 37, 46, 47]]);
  });

  test("cover excluded rows and rows with a gap", async () => {
    const { lines } = await readInput(`${LABELLED}S9,4,\nS10,1,50\nToplam,48.5,137.99\n`, { exclude: [11] });
    expect(lines.at(-1)).toBe(9);
  });

  test("are found at the end of a long table", async () => {
    const rows = Array.from({ length: 20_000 }, (_, i) => `${i},${i % 10}.5\n`).join("");
    expect(
      (await readInput(`a,b\n${rows}199990000,100000\n${",\n".repeat(99)}`)).description.skipped.lines,
    ).toEqual([20_002]);
  });

  test.each(["Total,40,80", "Maks,10.0,20.45", "Slope,2.01,0.03"])(
    "are refused if doubtful: %s",
    async (row) => {
      await expect(readInput(`${LABELLED}${row}\n`)).rejects.toMatchObject({
        line: 10,
        setting: "exclude rows",
      });
      expect((await readInput(`${LABELLED}${row}\n`, {}, { rows: [2, 10] })).points).toHaveLength(9);
    },
  );

  test.each([
    "a,b\n1,2.1\n2,3.9\n3,6.2\n4,7.9\n10,19.7",
    "a,b\n0,0\n10,20\n20,40\n30,60\n60,120",
    "a,b\n0,0\n1,1\n2,2\n3,3\n4,4",
    "a,b\n1,2.0\n5,10.1\n2,3.9\n4,8.0\n3,6.0",
    "a,b\n1,1\n5,5\n3,3\n1,1\n3,3\n5,5",
    `${LABELLED}QC,5.0,10.1`,
    "id,a,b\nS0,1,1\nS1,2,3\nS2,4,5\nS3,8,8\nQC,16,15",
    "id,a,b\nA,1,2\nA,1,2\nA,2,4\nB,2,4",
    "id,a,b\nAnn,1,3\nAnn,2,4\nMin,4,9\nMax,5,9",
  ])("are not seen in a coincidence (%#)", async (text) => {
    expect((await readInput(text)).points).toHaveLength(text.split("\n").length - 1);
  });

  test("are rarely suspected in short random tables", async () => {
    const random = createRandom(1);
    let refusedCount = 0;
    for (let trial = 0; trial < 1500; trial++) {
      const rows = Array.from({ length: 3 + (trial % 8) }, () => {
        const x = 1 + 9 * random.uniform();
        return `${x.toFixed(trial % 3)},${(2 * x + random.uniform() - 0.5).toFixed(trial % 3)}`;
      });
      const result = await readInput(`a,b\n${rows.join("\n")}`).catch(() => void refusedCount++);
      if (result) expect(result.points, rows.join(" ")).toHaveLength(rows.length);
    }
    expect(refusedCount).toBeLessThanOrEqual(3);
  });
});

describe("codes for missing values", () => {
  test.each([
    "-9999",
    "-999",
    "-99.99",
    "-99.90",
    "-99",
    "9999",
    "999.9",
    "-999.25",
    "-32768",
    "9.9E+37",
    "-8888",
  ])("%s is refused until it is declared", async (code) => {
    const text = `${PLAIN}5,${code}\n`;
    await expect(readInput(text)).rejects.toMatchObject({ line: 10, setting: "na" });
    expect((await readInput(text, {}, { na: [String(+code)] })).points).toEqual(POINTS);
    expect((await readInput(text, {}, { na: ["none"] })).points).toHaveLength(9);
  });

  test.each([
    "a,b\n1,9.8\n10,101\n100,999",
    "a,b\n1,2\n2,4\n3,99\n4,8",
    "a,b\n1,10\n2,0.1\n3,-9.9",
    "a,b\n1,-20\n2,-60\n3,-99",
    "a,b\n1,95\n2,99\n3,99.9\n4,90",
  ])("are not seen in %j", async (text) => expect((await readInput(text)).description.skipped.count).toBe(0));

  test("are declared by value, whatever the decimal separator", async () => {
    const { points } = await readInput(
      "a;b\n1;2,5\n2;-99,990\n3;n.d.\n4;6,5",
      {},
      { na: ["-99.99", "N.D."] },
    );
    expect(points.flat()).toEqual([1, 2.5, 4, 6.5]);
  });
});

describe("invalid cells", () => {
  const text = `${PLAIN}${"3,<0.5\n".repeat(30)}4,n.d.\n5,-1\n6,\n`;

  test("are reported together", async () => {
    const error = await readInput(text, { log: "y" }).catch((error) => error);
    expect(error.message).toMatch(/31 rows .*"<0.5", "n.d.".*lines 10-40.*Line 41.*no logarithm/);
    expect(error.lines).toHaveLength(32);
  });

  test("are skipped on request, and every row keeps its status", async () => {
    const job = { kind: "fit", log: "y", skipInvalid: true, exclude: [[2, 3]] };
    const rows = [...(await readJobPoints(await openTable(text), job, { keepRows: true })).description.rows];
    expect([1, 2, 8, 39, 40].map((i) => [rows[i].line, rows[i].status, rows[i].reason])).toEqual([
      [3, "excluded", "excluded on request"],
      [4, "fitted", undefined],
      [10, "skipped", '"<0.5" in "b" is not a number'],
      [41, "skipped", '"-1" in "b" has no logarithm'],
      [42, "skipped", '"b" is missing'],
    ]);
  });
});

test("groups by several columns, and keeps their values apart", async () => {
  const { groups } = await readInput('s,t,x,y\n"a, b",c,1,2\na,"b, c",2,3\n"a, b",c,3,4\na,,4,5', {
    by: ["s", "t"],
  });
  expect(groups.map(({ keys, points }) => [...keys, points.x.length])).toEqual([
    ["a, b", "c", 2],
    ["a", "b, c", 1],
  ]);
});

test("names the encoding for text that did not decode", async () => {
  const bytes = Buffer.from("Ort,Länge,Preis \x80\nKöln,1,2\nKöln,2,5", "latin1");
  await expect(readInput(bytes, { x: "Länge" })).rejects.toMatchObject({ setting: "encoding" });
  await expect(readInput(bytes, { by: ["Ort"] })).rejects.toMatchObject({ setting: "encoding" });
  expect((await readInput(bytes)).description.notes[0]).toContain("--encoding");
  expect((await readInput(bytes, {}, { encoding: "windows-1252" })).description.y.name).toBe("Preis €");
});

test("converts replicates and percentage errors with their axis", async () => {
  const job = { x: "a", y: "b", yReplicate: "c", sy: { percent: 10 }, log: "y" };
  const [{ points }] = (await readInput("a,b,c\n1,10,100\n2,20,1000", job)).groups;
  expect([...points.yReplicate]).toEqual([2, 3]);
  expect(points.sy[1]).toBeCloseTo(0.1 / Math.LN10, 15);
});

test("prefers a column to a keyword of the same name", async () => {
  expect((await readInput(PLAIN, { weights: "1/x" })).groups[0].points.weights).toBeUndefined();
  expect([
    ...(await readInput("x,y,1/x\n1,2,7\n2,3,8", { weights: "1/x" })).groups[0].points.weights,
  ]).toEqual([7, 8]);
});

test("applies edits, and appends rows in place of a footer", async () => {
  const table = await openTable("a;b\n1;<1\n2;4,5\n3;6\nSource: none\n");
  const edits = [
    [2, 1, "2,5"],
    [4, 1, ""],
    [5, 0, "4"],
    [5, 1, "8"],
  ].map(([line, column, text]) => ({ line, column, text }));
  const { points } = (await readJobPoints(applyEdits(table, edits), { kind: "fit" })).groups[0];
  expect([...points.x, ...points.y]).toEqual([1, 2, 4, 2.5, 4.5, 8]);
});

test("does not take the first row of a late group for a summary", async () => {
  const rows = Array.from({ length: 2020 }, (_, i) => {
    const value = [3, 1, 5, 2, 4][i % 5];
    return `site ${"abcdefghijklmnopqrstuvwxyz"[Math.floor(i / 100)]},${value},${value}`;
  });
  expect((await readInput(`site,x,y\n${rows.join("\n")}`, { by: ["site"] })).groups).toHaveLength(21);
});
