// The command's reference files, set up as a user of the page would and fitted by the workers' services.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { chooseColumns, hasRequestedColumns } from "../../../src/job/columns.ts";
import { getFlag } from "../../../src/job/options.ts";
import { formatLineRange } from "../../../src/table/line-range.ts";
import { openTable } from "../../../src/table/table.ts";
import { getColumnKeys } from "../../../src/web/workbench/model/columns.ts";
import { JOB_FIELDS, parseFields, READ_FIELDS } from "../../../src/web/workbench/model/fields.ts";
import { addEdits, createProject } from "../../../src/web/workbench/model/project.ts";
import { fitServices } from "../../../src/web/workbench/worker/fit-services.ts";
import { tableServices } from "../../../src/web/workbench/worker/table-services.ts";
import { createFitRequest, createTestSource } from "./requests.ts";

const DIRECTORY = "test/fixtures/files";

// The page does not read Parquet.
const CASES = JSON.parse(readFileSync(`${DIRECTORY}/index.json`, "utf8")).filter(
  ({ file }) => !file.endsWith(".parquet"),
);

/** The fields that correspond to `args`: the block that has the columns, and those columns as the page lists them. */
async function createCaseProject({ file, args }) {
  const bytes = new Uint8Array(readFileSync(`${DIRECTORY}/${file}`));
  const source = createTestSource(bytes, file);
  const names = [...JOB_FIELDS, ...READ_FIELDS].filter((name) => args.includes(getFlag(name)));
  const fields = Object.fromEntries(names.map((name) => [name, args[args.indexOf(getFlag(name)) + 1]]));
  if (fields.x === undefined) return createProject(source, "line", fields);
  const readOptions = parseFields(fields, READ_FIELDS).values;
  const job = { kind: "fit", x: fields.x, y: fields.y };
  let { schema } = await tableServices.openTable({ source, readOptions });
  if (!hasRequestedColumns(schema, job)) {
    schema =
      (await openTable(bytes, readOptions)).blocks.find((block) => hasRequestedColumns(block, job)) ?? schema;
    fields.rows = formatLineRange([schema.firstLine, schema.lastLine]);
  }
  const [keys, { x, y }] = [getColumnKeys(schema), chooseColumns(schema, job)];
  return createProject(source, "line", { ...fields, x: keys[x], y: keys[y] });
}

async function getFits(request) {
  const blob = await fitServices.exportFile({ ...request, format: "json" });
  return JSON.parse(await blob.text()).fits;
}

function expectFits(fits, { expected: { groups, names: _, n, ...coefficients }, tolerance }) {
  if (groups) {
    const sizes = Object.entries(groups).map(([name, size]) => [name, size ?? expect.any(Number)]);
    expect(Object.fromEntries(fits.map((fit) => [fit.group, fit.n]))).toEqual(Object.fromEntries(sizes));
    return;
  }
  expect(fits[0].n).toBe(n);
  for (const [key, value] of Object.entries(coefficients))
    expect(Math.abs(fits[0][key] / value - 1), key).toBeLessThanOrEqual(tolerance);
}

/** The fits of the project with one cell replaced by its own text, and of the table that is then saved for the command. */
async function getEditedFits(project) {
  const unedited = await createFitRequest(project);
  const { sheet } = await tableServices.openTable(unedited);
  const [{ line, cells }] = await tableServices.getRows({ ...unedited, start: 1, end: 2 });
  const request = await createFitRequest(
    addEdits(
      project,
      sheet,
      cells.map((text, column) => ({ line, column, text })),
    ),
  );
  const source = createTestSource(await tableServices.writeEditedTable(request));
  const { readOptions, job } = await tableServices.getCommandInput(request);
  return [await getFits(request), await getFits({ ...request, source, readOptions, job, edits: [] })];
}

test.each(CASES)("$file", async (entry) => {
  let project, fits;
  try {
    project = await createCaseProject(entry);
    fits = await getFits(await createFitRequest(project));
  } catch (error) {
    if (!entry.refusal) throw error;
    const flags = error.setting?.split(" ").map(getFlag) ?? [];
    expect(`${error.message} ${flags}`).toMatch(new RegExp(entry.refusal));
    return;
  }
  expect(entry.expected, "a refusal was expected").toBeDefined();
  for (const actual of [fits, ...(await getEditedFits(project))]) expectFits(actual, entry);
});
