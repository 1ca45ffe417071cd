import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { formatEquation } from "../../src/format/index.ts";
import { analyze, fitTotal, fitVertical, yAt } from "../../src/index.ts";

const NUMBER = String.raw`-?[\d.]+(?:e-?\d+)?`;
const COEFFICIENT = String.raw`\(?(${NUMBER})(?: ± (${NUMBER})\))?`;
const EQUATION = new RegExp(
  String.raw`^([xy]) = ${COEFFICIENT} ?\(?[xy](?: ([-+]) (${NUMBER})\))?(?: ([-+]) ${COEFFICIENT})?$`,
);

/** Reads an equation as a person would type it into a calculator. */
function parseEquation(text) {
  const match = EQUATION.exec(text.replaceAll("−", "-").replace(/ ± ([\d.]+)\)(e-?\d+)/g, "$2 ± $1$2)"));
  expect(match, text).not.toBeNull();
  const [, output, slope, slopeError, originSign = "+", origin = 0, sign = "+", constant = 0, constantError] =
    match;
  return {
    output,
    slope: Number(slope),
    slopeError: Number(slopeError),
    constantError: Number(constantError),
    evaluate: (input) => slope * (input + Number(originSign + origin)) + Number(sign + constant),
  };
}

function createPoints(count, getX, getY) {
  const random = createRandom(3);
  const indices = Array.from({ length: count }, (_, i) => i);
  return { x: indices.map((i) => getX(i, random.normal())), y: indices.map((i) => getY(i, random.normal())) };
}

const getSpan = (values) => Math.max(...values) - Math.min(...values);

test.each([
  [{ x: [0, 1], y: [1, 3] }, "y = 2x + 1"],
  [{ x: [0, 3], y: [-1, -2] }, "y = −0.3333x − 1"],
  [{ x: [0, 1], y: [-1, 1] }, "y = 2x − 1"],
  [{ x: [0.1, 0.2, 0.3], y: [0.3, 0.6, 0.9] }, "y = 3x"],
  [{ x: [0, 1, 2], y: [5, 2053, 4101] }, "y = 2048x + 5"],
  [{ x: [1, 2], y: [4, 4] }, "y = 4"],
  [{ x: [1, 2], y: [0, 0] }, "y = 0"],
  [{ x: [1.5, 1.5], y: [0, 1] }, "x = 1.5"],
  [{ x: [1.7e15 + 8, 1.7e15 + 8], y: [0, 1] }, "x = 1700000000000008"],
  [{ x: [1e9, 2e9], y: [3, 5] }, "y = 2e−9 x + 1"],
])("the exact line through %j is %s, as a fit and as a report", (points, expected) => {
  expect(formatEquation(fitTotal(points))).toBe(expected);
  expect(formatEquation(analyze(points), { uncertainty: true })).toBe(expected);
});

test("the printed text reproduces the line over the data, at any scale and offset", async () => {
  const axis = fc.record({
    scale: fc.integer({ min: -30, max: 30 }).map((exponent) => 1.37 * 10 ** exponent),
    offset: fc.constantFrom(0, -7, 95, 1990, -4.4e6, 1.7e12),
  });
  const outputCounts = { x: 0, y: 0 };
  const property = fc.property(
    axis,
    axis,
    fc.constantFrom(1e-7, 0.01, 1, 10, 100),
    fc.constantFrom("vertical", "total", "reduced-major-axis", "theil-sen"),
    fc.boolean(),
    (xAxis, yAxis, noise, method, uncertainty) => {
      const points = createPoints(
        25,
        (i) => xAxis.scale * (xAxis.offset + i),
        (i, error) => yAxis.scale * (yAxis.offset - i + noise * error),
      );
      const report = analyze(points, { method });
      const { output, evaluate } = parseEquation(formatEquation(report, { uncertainty }));
      const [inputs, outputs] = output === "y" ? [points.x, points.y] : [points.y, points.x];
      const { anchor, slope } = report;
      for (const input of inputs) {
        const expected = output === "y" ? yAt(report, input) : anchor.x + (input - anchor.y) / slope;
        expect(Math.abs(evaluate(input) - expected)).toBeLessThan(0.003 * getSpan(outputs));
      }
      outputCounts[output]++;
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 600 });
  expect(outputCounts.y).toBeGreaterThan(400);
  expect(outputCounts.x).toBeGreaterThan(5);
});

test.each([0, 1990, 1.7e9, 1.7e12, 1.7e15])("a plain fit with x from %d reproduces its line", (offset) => {
  for (const level of [-12, 350, 1e9]) {
    const points = createPoints(
      25,
      (i) => offset + 8 * i,
      (i, error) => level + i + error,
    );
    const fit = fitVertical(points);
    const { evaluate } = parseEquation(formatEquation(fit));
    for (const x of points.x) expect(Math.abs(evaluate(x) - yAt(fit, x))).toBeLessThan(0.15);
  }
});

test("years count from a round year, with the standard error of the line there", () => {
  const points = createPoints(
    40,
    (i) => 1980 + i,
    (i, error) => 340 + 1.8 * i + error,
  );
  const text = formatEquation(analyze(points, { method: "vertical" }), { uncertainty: true });
  expect(text).toMatch(/^y = \(1\.\d{3} ± 0\.0\d\d\) \(x − 2000\) \+ \(37\d\.\d\d ± 0\.\d\d\)$/);
  const shifted = analyze({ x: points.x.map((x) => x - 2000), y: points.y }, { method: "vertical" });
  expect(parseEquation(text).slopeError).toBeCloseTo(shifted.slopeSE, 3);
  expect(parseEquation(text).constantError).toBeCloseTo(shifted.interceptSE, 2);
});

test("a nearly vertical line is written as x in terms of y, with the error of that slope", () => {
  const points = createPoints(
    200,
    (i, error) => 5 + i / 20_480 + 0.01 * error,
    (i) => i / 10,
  );
  const swapped = analyze({ x: points.y, y: points.x });
  const equation = parseEquation(formatEquation(analyze(points), { uncertainty: true }));
  expect(equation.output).toBe("x");
  expect(equation.slope).toBeCloseTo(swapped.slope, 5);
  expect(equation.slopeError).toBeCloseTo(swapped.slopeSE, 5);
  expect(formatEquation(fitTotal(points))).toMatch(/^x = /);
  expect(formatEquation(fitTotal(points), { solveFor: "y" })).toMatch(/^y = /);
});

test("a coefficient and its error share one exponent", () => {
  const report = analyze(
    { x: [1e9, 2e9, 3e9], y: [1, 2.1, 3] },
    { method: "vertical", intervals: "classical" },
  );
  expect(formatEquation(report, { uncertainty: true })).toMatch(/^y = \(1\.000 ± 0\.058\)e−9 x \+ \(0\.03/);
});

test("options set the names, the digits and the domain", () => {
  const fit = fitVertical({ x: [0, 3], y: [1, 2] });
  expect(formatEquation(fit, { xName: "dose", yName: "response", digits: 2 })).toBe(
    "response = 0.33 dose + 1",
  );
  expect(formatEquation(fit, { solveFor: "x" })).toBe("x = 3y − 3");
  expect(formatEquation(fit, { domain: [new Date(3010), new Date(2990)] })).toBe(
    "y = 0.3333 (x − 3000) + 1001",
  );
});

test("a fit that was stored as JSON has the same equation", () => {
  for (const x of [
    [1.5, 1.5, 1.5],
    [1, 2, 4],
  ]) {
    const report = analyze({ x, y: [0, 1, 2] });
    expect(formatEquation(JSON.parse(JSON.stringify(report)))).toBe(formatEquation(report));
  }
});

test.each([
  [{ digits: 0 }, "digits"],
  [{ xName: 3 }, "xName"],
  [{ uncertainty: "yes" }, "uncertainty"],
  [{ domain: [1] }, "domain"],
  [{ precision: 3 }, "precision"],
])("the invalid option %j is refused by name", (options, name) => {
  expect(() => formatEquation(fitVertical({ x: [0, 3], y: [1, 2] }), options)).toThrow(name);
});
