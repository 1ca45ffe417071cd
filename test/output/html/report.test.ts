import { expect, test } from "vitest";
import { renderReport } from "../../../src/output/html/report.tsx";
import { fitTable } from "../../../src/output/html/table-layout.ts";
import { createResultTables } from "../../../src/output/tables/index.ts";
import { createCsv, createOutcome, NOISY_CSV } from "../../plot/support.ts";

const createFullOutcome = (text, job) => createOutcome(text, job, { keepRows: true });

/** The rows of the tables named `title`, with their headings. */
function readTableRows(html, title) {
  const tables = html.match(new RegExp(`<table aria-label="${title}">.*?</table>`, "g")) ?? [];
  const rows = tables.flatMap((table) => table.match(/<tr>.*?<\/tr>/g));
  return rows.map((row) => [...row.matchAll(/<t[hd][^>]*>(.*?)<\/t[hd]>/g)].map(([, text]) => text));
}

test("the report has the source, the settings, the version and every cell of the result tables", async () => {
  const outcome = await createFullOutcome(NOISY_CSV, {
    method: ["deming"],
    varianceRatio: 4,
    agreement: true,
    at: [20],
  });
  const html = renderReport(outcome, {
    source: "assays.csv",
    command: "orthofit assays.csv",
    title: "Glucose",
  });
  for (const pattern of [
    /<h1>Glucose</,
    /<dd>assays.csv</,
    /variance[^<]*<\/dt><dd>4</,
    /orthofit \d+\.\d+/,
    /<pre>orthofit assays/,
  ]) {
    expect(html).toMatch(pattern);
  }
  const cells = createResultTables(outcome).flatMap(({ rows, labels }) =>
    rows.flatMap((row) => row.slice(labels)),
  );
  expect(cells.length).toBeGreaterThan(20);
  for (const cell of cells) expect(html).toContain(`>${cell.replaceAll("-", "−")}<`);
  expect(html.match(/<figure>/g)).toHaveLength(3);
});

test("omitted rows are listed with their reasons, and without the columns that were not read", async () => {
  const text = `${NOISY_CSV}20,,private\n21,500,private\n22,24,private\n23,<0.5,private\n`;
  const html = renderReport(await createFullOutcome(text, { exclude: [44, 45], method: ["robust"] }));
  expect(html).toContain("41 rows used, 2 excluded, 1 skipped");
  expect(
    readTableRows(html, "Excluded rows")
      .slice(1)
      .map((row) => row.slice(0, 3).join()),
  ).toEqual(["44,22,24", "45,23,&lt;0.5"]);
  expect(readTableRows(html, "Skipped rows")[1]).toEqual(["42", "20", "", expect.stringMatching(/\w/)]);
  expect(readTableRows(html, "Outliers")).toContainEqual(["43", "robust", "21", "500"]);
  expect(html).not.toContain("private");
});

test("axis titles apply only to the view that they were given for", async () => {
  const outcome = await createFullOutcome(NOISY_CSV, {});
  const figures = renderReport(outcome, { view: "difference", yLabel: "Bias" }).match(
    /<figure>.*?<\/figure>/gs,
  );
  expect(figures.map((figure) => figure.includes(">Bias<"))).toEqual([false, true]);
});

test("a table of thousands of groups is cut, and says so", async () => {
  const text = createCsv("x,y,g", 7500, (i) => [i % 7, i % 11, `g${i % 2500}`]);
  const html = renderReport(await createFullOutcome(text, { by: ["g"], method: ["vertical"] }));
  expect(html).toContain("The first 2,000 of 2,500 rows.");
  expect(html.length).toBeLessThan(1.5e6);
});

test.each([2, 30])(
  "a table of %i rows that is wider than a page keeps each cell with its label",
  (rowCount) => {
    const head = ["group", ...Array.from({ length: 12 }, (_, column) => `column${column}`)];
    const rows = Array.from({ length: rowCount }, (_, i) => [
      `row${i}`,
      ...head.slice(1).map((name) => `row${i} ${name}`),
    ]);
    const parts = fitTable({ head, rows, labels: 1 });
    expect(Math.max(...parts.map((part) => part.head.length))).toBeLessThan(8);
    const cells = parts.flatMap((part) =>
      part.rows.flatMap((row) =>
        row.slice(1).map((cell, i) => [cell.split(" ").sort(), [row[0], part.head[i + 1]].sort()]),
      ),
    );
    expect(cells).toHaveLength(12 * rowCount);
    for (const [actual, expected] of cells) expect(actual).toEqual(expected);
  },
);
