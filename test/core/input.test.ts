import { runInNewContext } from "node:vm";
import * as arrow from "apache-arrow";
import { describe, expect, test } from "vitest";
import { resolvePoints } from "../../src/core/input/resolve.ts";
import * as orthofit from "../../src/index.ts";
import { generateNoisyLine, toPairs } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";

const { fitTotal, fitVertical, Moments, residuals, yAt } = orthofit;
const DAY = 86_400_000;

describe.each([5, 20_000])("%i points", (n) => {
  const { x, y } = generateNoisyLine({ n });
  const pairs = toPairs({ x, y });
  const objects = pairs.map(([x, y]) => ({ x, y }));

  test("every shape gives the same fit", () => {
    const expected = fitTotal({ x, y });
    expect(fitTotal({ x: Float64Array.from(x), y: Float64Array.from(y) })).toEqual(expected);
    expect(fitTotal(pairs)).toEqual(expected);
    expect(fitTotal(pairs.map((pair) => Float64Array.from(pair)))).toEqual(expected);
    expect(fitTotal(objects)).toEqual(expected);
    expect(fitTotal(pairs.map((pair, i) => (i % 2 ? pair : objects[i])))).toEqual(expected);
    expect(fitTotal(y, { x: (_, i) => x[i], y: (value) => value })).toEqual(expected);
    expect(fitTotal(objects, { y: (row) => row.y })).toEqual(expected);
    expect(fitTotal(objects, { x })).toEqual(expected);
    expect(fitTotal(new Map(pairs))).toEqual(expected);
  });

  test("narrow typed arrays are read as the numbers that they hold", () => {
    const narrow = { x: Int16Array.from(x, (value) => 100 * value), y: Float32Array.from(y) };
    expect(fitTotal(narrow)).toEqual(fitTotal({ x: [...narrow.x], y: [...narrow.y] }));
  });

  test.each([NaN, Infinity, null, undefined, "2", true, {}, new Date(NaN), 2n ** 53n + 1n])(
    "%o is rejected with its index",
    (invalid) => {
      const index = n - 2;
      const message = new RegExp(`^y\\[${index}\\] is `);
      const weights = x.map(() => 1).with(index, invalid);
      for (const fit of [fitTotal, orthofit.fitTheilSen]) {
        expectFailure(() => fit({ x, y: y.with(index, invalid) }), "invalid-input", message);
        expectFailure(() => fit(pairs.with(index, [1, invalid])), "invalid-input", message);
        expectFailure(() => fit(objects.with(index, { x: 1, y: invalid })), "invalid-input", message);
      }
      expect(() => fitTotal({ x, y }, { weights })).toThrow(
        expect.objectContaining({ option: "weights", index }),
      );
    },
  );

  test("a null row and a negative weight are rejected with their index", () => {
    expectFailure(() => fitTotal(pairs.with(3, null)), "invalid-input", /x\[3\] is null.*missing: "skip"/);
    const weights = x.map(() => 0).with(4, -1);
    expectFailure(() => fitTotal(pairs, { weights }), "invalid-input", /weights\[4\] is -1/);
  });

  test("an accessor may itself fit a line", () => {
    const getY = (row, i) => (i % 1000 === 1 ? fitVertical(pairs.slice(0, 20)).n * 0 : 0) + row[1];
    expect(fitTotal(pairs, { y: getY })).toEqual(fitTotal(pairs));
  });
});

const READERS = {
  fitVertical,
  fitTotal,
  fitDeming: orthofit.fitDeming,
  "fitDeming, proportional": (points, options) =>
    orthofit.fitDeming(points, { ...options, errors: "proportional" }),
  fitReducedMajorAxis: orthofit.fitReducedMajorAxis,
  fitYork: (points, options) => orthofit.fitYork(points, { ...options, sx: DAY, sy: 1 }),
  fitTheilSen: orthofit.fitTheilSen,
  fitPassingBablok: orthofit.fitPassingBablok,
  fitRobust: orthofit.fitRobust,
  analyze: orthofit.analyze,
  findLines: (points, options) => {
    const { lines, skippedCount } = orthofit.findLines(points, { ...options, count: 1 });
    return { ...lines[0], skippedCount };
  },
  "Moments.addAll": (points, options) => fitTotal(new Moments().addAll(points, options)),
};

describe.each(Object.entries(READERS))("%s", (_, fit) => {
  const value = generateNoisyLine({ n: 40 }).y.map((noise, i) => 20 + 3 * i + noise);
  const time = value.map((_, i) => Date.UTC(2024, 0, 1) + i * DAY);
  const rows = time.map((milliseconds, i) => ({ date: new Date(milliseconds), value: value[i] }));
  const fields = { x: "date", y: "value" };
  const getLine = ({ slope, anchor, n, skippedCount }) => ({ slope, anchor, n, skippedCount });
  const expectSameLine = (points, options) =>
    expect(getLine(fit(points, options))).toEqual(getLine(fit({ x: time, y: value }, {})));

  test("reads field names of rows and of columns", () => {
    expectSameLine(rows, fields);
    expectSameLine({ date: time, value }, fields);
  });

  test("reads dates, instants and BigInts", () => {
    const instants = time.map((milliseconds) => Temporal.Instant.fromEpochMilliseconds(milliseconds));
    expectSameLine(toPairs({ x: rows.map(({ date }) => date), y: value }), {});
    expectSameLine({ x: instants, y: value }, {});
    expectSameLine({ x: BigInt64Array.from(time, BigInt), y: value }, {});
  });

  test("reads a generator once", () => expectSameLine(rows.values(), fields));

  test("reads Arrow tables and vectors", () => {
    const table = arrow.tableFromJSON(rows);
    expectSameLine(table, fields);
    expectSameLine(table, { x: "date", y: (row) => row.value });
    expectSameLine(table.slice(0, 7).concat(table.slice(7)), fields);
    expectSameLine({ x: table.getChild("date"), y: table.getChild("value") }, {});
  });

  test("skips missing values only on request, and counts them", () => {
    const gaps = [
      { date: rows[0].date, value: null },
      { date: new Date(NaN), value: 1 },
      { value: NaN },
      null,
    ];
    const withGaps = rows.toSpliced(5, 0, ...gaps);
    const expected = getLine(fit(rows, fields));
    expect(getLine(fit(withGaps, { ...fields, missing: "skip" }))).toEqual({ ...expected, skippedCount: 4 });
    expect(fit(rows, { ...fields, missing: "skip" }).skippedCount).toBe(0);
    expectFailure(() => fit(withGaps, fields), "invalid-input", /missing: "skip"/);
  });

  test("rejects rows of three coordinates", () => {
    const triples = time.map((x, i) => [x, value[i], 7]);
    expectFailure(() => fit(triples, {}), "invalid-input", /fitPlane or fitLineND/);
    expectSameLine(triples, { x: (row) => row[0], y: (row) => row[1] });
  });
});

describe("missing values", () => {
  const { x, y } = generateNoisyLine({ n: 20_000 });

  test("are skipped across blocks, also where a whole block is missing", () => {
    const isMissing = (i) => i % 97 === 0 || (i > 8000 && i < 17_000);
    const dropMissing = (values) => values.filter((_, i) => !isMissing(i));
    const weights = x.map((_, i) => i % 3);
    const expected = fitTotal({ x: dropMissing(x), y: dropMissing(y) }, { weights: dropMissing(weights) });
    const fit = fitTotal(
      { x, y: y.map((value, i) => (isMissing(i) ? null : value)) },
      { weights, missing: "skip" },
    );
    expectClose(
      [fit.slope, fit.intercept, fit.error],
      [expected.slope, expected.intercept, expected.error],
      1e-12,
    );
    expect([fit.n, fit.skippedCount]).toEqual([expected.n, x.length - dropMissing(x).length]);
  });

  test.each([fitTotal, orthofit.fitTheilSen])("%o reports an invalid value at its input index", (fit) => {
    const points = { x: [null, 1, 2, 3], y: [0, 1, Infinity, 3] };
    expectFailure(() => fit(points, { missing: "skip" }), "invalid-input", /^y\[2\] is Infinity/);
  });

  test("have the residual NaN at their input index", () => {
    const points = { x: [0, 1, 2, 3], y: [1, null, 6, 7] };
    const fit = fitVertical({ x: [0, 1], y: [1, 3] });
    expect([...residuals(fit, points, { missing: "skip" })]).toEqual([0, NaN, 1, 0]);
  });

  test("are counted through merges and JSON", () => {
    const moments = new Moments().addAll({ x: [0, 1, null], y: [1, 3, 5] }, { missing: "skip" });
    const restored = Moments.from(JSON.stringify(moments)).merge(moments).add(1e200, 1);
    expect([restored.n, restored.skippedCount, fitTotal(restored).skippedCount]).toEqual([5, 2, 2]);
  });
});

describe("Arrow", () => {
  const y = [1, 3, 5, 7];

  test.each([
    ["Int8", new arrow.Int8(), Number],
    ["Uint16", new arrow.Uint16(), Number],
    ["Int64", new arrow.Int64(), BigInt],
    ["Float16", new arrow.Float16(), Number],
    ["Float32", new arrow.Float32(), Number],
    ["a dictionary", new arrow.Dictionary(new arrow.Float64(), new arrow.Int32()), Number],
  ])("reads %s, with and without nulls", (_, type, convert) => {
    const values = [0, 1, 2, 3].map(convert);
    expect(fitVertical({ x: arrow.vectorFromArray(values, type), y })).toMatchObject({
      slope: 2,
      intercept: 1,
    });
    const points = { x: arrow.vectorFromArray(values.with(2, null), type), y };
    expect(fitVertical(points, { missing: "skip" })).toMatchObject({
      slope: 2,
      intercept: 1,
      skippedCount: 1,
    });
    expectFailure(() => fitVertical(points), "invalid-input", /x\[2\] is null/);
  });

  test.each([
    arrow.DateDay,
    arrow.DateMillisecond,
    arrow.TimestampSecond,
    arrow.TimestampMicrosecond,
    arrow.TimestampNanosecond,
  ])("reads %o as epoch milliseconds", (Type) => {
    const time = y.map((day) => Date.UTC(2024, 0, day));
    const x = arrow.vectorFromArray(
      time.map((milliseconds) => new Date(milliseconds)),
      new Type(),
    );
    expect(resolvePoints({ x, y }, {})).toMatchObject({
      x: Float64Array.from(time),
      isXDate: true,
      isYDate: false,
    });
  });

  test("rejects text and unknown columns", () => {
    const table = arrow.tableFromArrays({ name: ["a", "b", "c", "d"], y });
    expectFailure(() => fitTotal(table, { x: "name" }), "invalid-input", /x\[0\] is the string "a"/);
    expectFailure(() => fitTotal(table, { x: "time" }), "invalid-input", /x is the string "time"/);
  });
});

describe("dates", () => {
  const start = new Date("2024-01-01");
  const dates = [1, 2].map((days) => new Date(start.getTime() + days * DAY));

  test("are accepted in through and yAt", () => {
    const fit = fitVertical({ x: dates, y: [12, 14] }, { through: [start, 10] });
    expectClose([fit.slope * DAY, yAt(fit, Temporal.Instant.from("2024-01-11T00:00Z"))], [2, 30], 1e-15);
  });

  test("may come from another realm", () => {
    expect(fitVertical({ x: runInNewContext("[new Date(0), new Date(4)]"), y: [1, 9] }).slope).toBe(2);
  });

  test("keep the fraction of a millisecond", () => {
    const x = [-250_000n, 1_500_000n].map((nanoseconds) => new Temporal.Instant(nanoseconds));
    expect([...resolvePoints({ x, y: [1, 2] }, {}).x]).toEqual([-0.25, 1.5]);
  });

  test("are detected after a leading gap, in every shape", () => {
    const x = [null, ...dates];
    const pairs = toPairs({ x, y: [1, 2, 3] });
    for (const [points, options] of [[{ x, y: [1, 2, 3] }], [pairs], [pairs, { x: (row) => row[0] }]]) {
      expect(resolvePoints(points, { ...options, missing: "skip" })).toMatchObject({
        isXDate: true,
        isYDate: false,
      });
    }
  });
});

test.each([
  ["undefined points", () => fitTotal(undefined), /points is undefined/],
  ["unequal columns", () => fitTotal({ x: [1, 2, 3], y: [1, 2] }), /y has 2 values for 3 points/],
  ["a string for a column", () => fitTotal({ x: "123", y: [1, 2, 3] }), /x is the string/],
  ["too few weights", () => fitTotal({ x: [1, 2], y: [1, 2] }, { weights: [1] }), /weights has 1/],
  ["an unknown field", () => fitTotal([{ t: 1 }], { x: "time", missing: "skip" }), /x is the string "time"/],
  ["rows with no x", () => fitTotal([{ t: 1, y: 2 }], { missing: "skip" }), /x is undefined; .* a field/],
  [
    "an accessor over columns",
    () => fitTotal({ x: [1, 2], y: [1, 2] }, { x: () => 1 }),
    /accessor over rows/,
  ],
  ["Moments for a median fit", () => orthofit.fitTheilSen(new Moments()), /requires points/],
  ["a seed that would wrap", () => orthofit.fitRobust([], { seed: 2 ** 32 }), /seed is 4294967296/],
  ["a misspelt option", () => fitTotal([], { weight: [] }), /no option "weight"/],
  ["an unknown value of missing", () => fitTotal([], { missing: "drop" }), /error, skip/],
  ["a point of one coordinate", () => fitTotal({ x: [1, 2], y: [1, 2] }, { through: [0] }), /through/],
  ["two columns given as rows", () => fitTotal(Array(2).fill([1, 2, 3])), /points\[0\] is an array of 3/],
])("%s: invalid-input", (_, run, message) => expectFailure(run, "invalid-input", message));

test("compareGroups reads its labels from rows, an iterator or an Arrow table, and skips missing ones", () => {
  const rows = toPairs(generateNoisyLine()).map(([time, value], i) => ({
    time,
    value,
    site: i === 7 ? null : "ab"[i % 2],
  }));
  const options = { x: "time", y: "value", by: "site", method: "vertical" };
  const expected = orthofit.compareGroups(rows.toSpliced(7, 1), options);
  for (const points of [rows, rows.values(), arrow.tableFromJSON(rows)]) {
    const { slopeTest, skippedCount } = orthofit.compareGroups(points, { ...options, missing: "skip" });
    expect([slopeTest, skippedCount]).toEqual([expected.slopeTest, 1]);
  }
  expectFailure(() => orthofit.compareGroups(rows, options), "invalid-input", /^by\[7\] is null/);
});

test("no rows are too few points, whichever accessors are given", () => {
  expect(() => orthofit.fitTheilSen([], { x: (row) => row[0] })).toThrow(
    expect.objectContaining({ code: "too-few-points" }),
  );
});
