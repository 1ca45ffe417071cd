import { expect, test } from "vitest";
import { analyze, findLines, fitTotal, fitVertical, sampleLine, yAt } from "../../src/index.ts";
import { generateNoisyLine } from "../support/points.ts";
import { expectClose, expectFailure } from "../support/reference.ts";
import { generateAssay, METHOD_OPTIONS } from "./support.ts";

const points = generateAssay(40);

test.each(METHOD_OPTIONS)(
  "$method: the rows span the data and match `at`, also after JSON or a clone",
  (options) => {
    const report = analyze(points, options);
    const rows = sampleLine(report);
    expect([rows.length, rows[0].x, rows[49].x]).toEqual([50, Math.min(...points.x), Math.max(...points.x)]);
    const { predictions } = analyze(points, { ...options, at: rows.map(({ x }) => x) });
    expect(rows).toEqual(predictions.map(({ x, y, yCI: [low, high] }) => ({ x, y, low, high })));
    expect(sampleLine(JSON.parse(JSON.stringify(report)))).toEqual(rows);
    expect(sampleLine(structuredClone(report))).toEqual(rows);
  },
);

test("the prediction band is yPI, and is absent where the weight rule or the method gives none", () => {
  const report = analyze(points, { method: "vertical", weights: "1/x^2", at: 50 });
  const [atZero, atFifty] = sampleLine(report, { domain: [0, 50], count: 2, band: "prediction" });
  expect([Object.keys(atZero), atFifty.low, atFifty.high]).toEqual([
    ["x", "y"],
    ...report.predictions[0].yPI,
  ]);
  expect(sampleLine(analyze(points), { band: "prediction" })[0]).not.toHaveProperty("low");
});

test("dates come out where dates went in", () => {
  const rows = [0, 1, 2, 3].map((day) => ({
    day: new Date(Date.UTC(2026, 0, 1 + day)),
    level: [1, 3, 4, 7][day],
  }));
  const options = { method: "vertical", x: "day", y: "level" };
  const report = analyze(rows, { ...options, at: rows[1].day });
  const samples = sampleLine(JSON.parse(JSON.stringify(report)), { count: 4 });
  expect(samples.map(({ x }) => x)).toEqual(rows.map(({ day }) => day));
  expect(samples[1].y).toBe(report.predictions[0].y);
  const fit = fitVertical(rows, { x: "day", y: "level" });
  for (const { x, y } of sampleLine(fit, { domain: [rows[0].day, rows[3].day], count: 8 })) {
    expect([x instanceof Date, y]).toEqual([true, yAt(fit, x)]);
  }
  expect(sampleLine(analyze(rows, { ...options, x: "level", y: "day" }))[0].low).toBeInstanceOf(Date);
});

test("a vertical line is sampled along y", () => {
  const vertical = { x: [2, 2, 2], y: [1, 3, 5] };
  const expected = [
    { x: 2, y: 1 },
    { x: 2, y: 5 },
  ];
  expect(sampleLine(JSON.parse(JSON.stringify(analyze(vertical))), { count: 2 })).toEqual(expected);
  expect(sampleLine(fitTotal(vertical), { count: 2, range: [1, 5] })).toEqual(expected);
  expectClose(
    sampleLine(fitTotal(vertical), { count: 3 }).map(({ y }) => y),
    [3 - Math.sqrt(8), 3, 3 + Math.sqrt(8)],
    1e-14,
  );
});

test("a found line is sampled between its ends", () => {
  const [line] = findLines(generateNoisyLine({ n: 100, sx: 0.05, sy: 0.05 })).lines;
  expectClose(
    sampleLine(line, { count: 2 }).map(({ x, y }) => [x, y]),
    line.ends,
    1e-12,
  );
});

test.each([
  [{}, /domain is required/],
  [{ domain: [0] }, /domain/],
  [{ domain: [0, 1], count: 1 }, /count/],
  [{ domain: [0, 1], points: 5 }, /no option "points"/],
])("a plain fit refuses %j", (options, message) =>
  expectFailure(() => sampleLine(fitTotal(points), options), "invalid-input", message),
);
