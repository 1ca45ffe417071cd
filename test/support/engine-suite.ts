// What every database engine must do, run against a real one.
import { beforeAll, expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { fitQuery } from "../../src/sql/index.ts";
import { generateNoisyLine, toPairs } from "./points.ts";
import { expectClose } from "./reference.ts";

const GROUPS = {
  close: toPairs(generateNoisyLine({ n: 200, sx: 0, sy: 1e-5 })),
  gaps: [...toPairs(generateNoisyLine({ n: 50, slope: -3 })), [null, 1], [2, null], [null, null]],
  horizontal: [
    [1, 0.1],
    [2, 0.1],
    [7, 0.1],
  ],
  nulls: [[null, 1]],
  "one row": [[1, 2]],
  timestamps: toPairs(generateNoisyLine({ n: 1000, slope: 2e-4, to: 1e4 })).map(([x, y]) => [1.7e12 + x, y]),
  "tiny among large": [
    [-1, 1],
    [1e-200, 1e-310],
    [1, -2],
    [0, 1],
    [-1e-200, 0],
    [1e-300, 1e-170],
  ],
  "tiny values": toPairs(generateNoisyLine({ n: 20 })).map(([x, y]) => [x * 1e-200, y * 1e-170]),
  vertical: [1, 2, 3, 4, 5, 6, 7].map((y) => [0.1, y]),
  "~no name": toPairs(generateNoisyLine({ seed: 2 })),
};
const getWeight = (_, i) => i % 4;
const getGroupName = (group) => (group.startsWith("~") ? null : group);

// biome-ignore lint/suspicious/noTemplateCurlyInString: Spark would substitute this.
const ODD_NAMES = ['x" FROM t; --', "y`.'é' ? $1 \\", "g ${env:HOME}"];

function expectSame(actual, pairs, options) {
  const complete = pairs.map((pair, i) => [...pair, getWeight(pair, i)]).filter((row) => !row.includes(null));
  expect(actual.skipped).toBe(pairs.length - complete.length);
  let expected;
  try {
    expected = analyze(complete, {
      ...options,
      x: (row) => row[0],
      weights: options.weights && ((row) => row[2]),
    });
  } catch (error) {
    return expect(actual).toMatchObject({ fails: error.code, message: error.message });
  }
  expect([actual.n, actual.slope === Infinity]).toEqual([expected.n, expected.slope === Infinity]);
  for (const field of ["slope", "intercept", "xIntercept", "error", "r"]) {
    if (Number.isFinite(expected[field]))
      expectClose(actual[field], expected[field], 1e-9, `${actual.group}: ${field}`);
  }
}

/** `define` runs a statement that creates a view; it differs from `run` only where names need protecting. */
export function testEngine(dialect, run, define = run) {
  const [quoteCharacter, double] = {
    spark: ["`", "DOUBLE"],
    duckdb: ['"', "DOUBLE"],
    postgresql: ['"', "FLOAT8"],
  }[dialect];
  const quote = (name) =>
    quoteCharacter + name.replaceAll(quoteCharacter, quoteCharacter + quoteCharacter) + quoteCharacter;
  const formatLiteral = (value) => (value === null ? "NULL" : `'${value}'`);
  const createView = (name, select) => define(`CREATE VIEW ${quote(name)} AS ${select}`);
  const columns = { dialect, table: "samples", x: "x", y: "y" };

  beforeAll(async () => {
    const rows = Object.entries(GROUPS).flatMap(([group, pairs]) =>
      pairs.map((pair, i) => `(${[getGroupName(group), ...pair].map(formatLiteral)}, ${getWeight(pair, i)})`),
    );
    const hint = dialect === "spark" ? "/*+ REPARTITION(4) */" : "";
    await createView(
      "samples",
      `SELECT ${hint} g, CAST(x AS ${double}) AS x, CAST(y AS ${double}) AS y, w FROM (VALUES ${rows}) AS v(g, x, y, w)`,
    );
  });

  test.each([
    { method: "total" },
    { method: "vertical" },
    { method: "reduced-major-axis" },
    { method: "deming", varianceRatio: 4, weights: "w" },
  ])("each group matches the fit in memory: %o", async (options) => {
    const fits = await fitQuery(run, { ...columns, by: "g", ...options });
    expect(fits.map((fit) => fit.group)).toEqual(Object.keys(GROUPS).map(getGroupName));
    for (const [i, pairs] of Object.values(GROUPS).entries()) expectSame(fits[i], pairs, options);
  });

  test("without groups there is one fit", async () => {
    const fits = await fitQuery(run, columns);
    expect(fits).toHaveLength(1);
    expectSame(fits[0], Object.values(GROUPS).flat(), {});
  });

  test("any name is only a name, and whole numbers and decimals are read", async () => {
    const [x, y, by] = ODD_NAMES;
    const table = `a.b ${ODD_NAMES[0]}`.replace(dialect === "spark" ? /\W/g : /^$/, "_");
    const values = `(VALUES (9000000000, 1.5, 7), (9000000002, 2.5, 7)) AS v(${ODD_NAMES.map(quote)})`;
    await createView(table, `SELECT * FROM ${values}`);
    const fits = await fitQuery(run, { dialect, table: [table], x, y, by: [by, by] });
    expect(fits).toMatchObject([{ group: [7, 7], slope: 0.5, n: 2 }]);
  });

  test.each([
    ["TIMESTAMP", ["2024-03-10 02:30:00.000001", "2024-03-10 02:30:00.000002"]],
    ["DATE", ["2024-01-01", "2024-01-02"]],
    ["DECIMAL(30, 2)", ["1.50", "12345678901234567890123.01", "12345678901234567890123.02"]],
    ["BIGINT", [-7, "9007199254740992", "9007199254740993"]],
    // Spark has no UUID type.
    [
      dialect === "spark" ? "STRING" : "UUID",
      ["00000000-0000-4000-8000-000000000001", "f0000000-0000-4000-8000-000000000002"],
    ],
  ])("groups of type %s keep their values, also in JSON", async (type, keys) => {
    const table = `keys_${type.replace(/\W/g, "").toLowerCase()}`;
    const rows = [...keys, null].flatMap((key, i) => [
      `(${formatLiteral(key)}, 0, 0)`,
      `(${formatLiteral(key)}, 1, ${i})`,
    ]);
    await createView(table, `SELECT CAST(g AS ${type}) AS g, x, y FROM (VALUES ${rows}) AS v(g, x, y)`);
    const fits = JSON.parse(JSON.stringify(await fitQuery(run, { ...columns, table, by: "g" })));
    expect(fits.map(({ group, slope }) => [group, slope])).toEqual(
      [...keys, null].map((key, i) => [key, expect.closeTo(i)]),
    );
  });

  test("tiny weights give the same line as their ratios", async () => {
    await createView("tiny_weights", `SELECT g, x, y, w * CAST('1e-250' AS ${double}) AS w FROM samples`);
    const options = { ...columns, by: "g", weights: "w" };
    const getSlopes = (fits) => fits.map(({ slope }) => slope?.toPrecision(9));
    expect(getSlopes(await fitQuery(run, { ...options, table: "tiny_weights" }))).toEqual(
      getSlopes(await fitQuery(run, options)),
    );
  });

  test.each(["NaN", "Infinity", "-Infinity"])("%s is an error", async (value) => {
    const table = `with_${value.replace("-", "minus")}`.toLowerCase();
    await createView(
      table,
      `SELECT x, CAST(y AS ${double}) AS y FROM (VALUES (1, '1'), (2, '${value}'), (3, '2')) AS v(x, y)`,
    );
    await expect(fitQuery(run, { ...columns, table })).rejects.toMatchObject({ code: "invalid-input" });
  });

  test("an empty table has no groups and no line", async () => {
    await createView("no_rows", "SELECT * FROM samples WHERE 1 = 0");
    expect(await fitQuery(run, { ...columns, table: "no_rows", by: "g" })).toEqual([]);
    await expect(fitQuery(run, { ...columns, table: "no_rows" })).rejects.toMatchObject({
      code: "too-few-points",
    });
  });
}
