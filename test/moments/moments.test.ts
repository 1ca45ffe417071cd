import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitTotal, fitVertical, Moments } from "../../src/index.ts";
import { generateNoisyLine, noisyLineArbitrary, toPairs } from "../support/points.ts";
import { assertProperty } from "../support/property.ts";
import {
  expectClose,
  expectFailure,
  expectReference,
  FIXTURES,
  readReferences,
} from "../support/reference.ts";

test("split and merged moments equal the whole", async () => {
  await assertProperty(
    [noisyLineArbitrary, fc.nat(), fc.constantFrom(0, 1.7e12)],
    (points, splitIndex, offset) => {
      const pairs = toPairs(points).map(([x, y]) => [x + offset, y]);
      const [head, tail] = [
        pairs.slice(0, splitIndex % pairs.length),
        pairs.slice(splitIndex % pairs.length),
      ];
      const merged = new Moments().addAll(tail).merge(Moments.from(new Moments().addAll(head).toJSON()));
      const whole = new Moments().addAll(pairs);
      expect(merged.n).toBe(pairs.length);
      expectClose(merged.centroid, whole.centroid, 1e-10);
      expectClose(Object.values(merged.scatter), Object.values(whole.scatter), 1e-10);
      expectClose(fitTotal(merged).error, fitTotal(whole).error, 1e-8);
    },
  );
});

test.each(readReferences(`${FIXTURES}/numeric`))("$name is right when merged at any index", (file) => {
  for (const entry of file.expect) {
    const sumRange = (from, to) =>
      new Moments().addAll(toPairs(file).slice(from, to), {
        weights: entry.options.weighted && file.weights.slice(from, to),
      });
    const fit = entry.method === "total" ? fitTotal : fitVertical;
    for (let splitIndex = 0; splitIndex <= file.x.length; splitIndex++)
      expectReference(() => fit(sumRange(0, splitIndex).merge(sumRange(splitIndex))), entry);
  }
});

test("merging leaves the other as it is, and merging with itself counts each point twice", () => {
  const other = new Moments().addAll(generateNoisyLine());
  const before = other.toJSON();
  new Moments().add(1e200, 1e-200, 1e50).merge(other);
  expect(other.toJSON()).toEqual(before);
  expectClose(other.merge(other).toJSON().residual, 2 * before.residual, 1e-15);
});

test("an invalid point adds nothing", () => {
  const moments = new Moments().add(1, 2);
  const { x, y } = generateNoisyLine({ n: 20_000 });
  expectFailure(() => moments.addAll({ x, y: y.with(-1, NaN) }), "invalid-input");
  expectFailure(() => moments.add(1, 2, -1), "invalid-input", /weight/);
  expect(moments.add(5, 5, 0).toJSON()).toEqual(new Moments().add(1, 2).toJSON());
});

test("stored JSON of version 1 opens", () => {
  const stored = `{"version":1,"n":3,"weight":3,"sxx":2,"syy":8.666666666666666,"residual":0.6666666666666666,
    "x":1,"xLow":0,"y":2.6666666666666665,"yLow":1.5e-16,"sxy":4,"unitX":1,"unitY":1,"unitWeight":1}`;
  const fit = fitVertical(Moments.from(stored));
  expectClose([fit.slope, fit.intercept, fit.error, fit.n], [2, 2 / 3, 2 / 3, 3], 1e-15);
});

test("corrupt JSON is rejected", () => {
  const valid = new Moments().addAll(generateNoisyLine()).toJSON();
  const corruptions = [
    { version: 2 },
    { sxx: -1 },
    { sxy: null },
    { n: 1.5 },
    { weight: 0 },
    { unitX: 0 },
    { sxy: 1e9 },
  ];
  for (const corrupt of [null, "{", ...corruptions.map((change) => ({ ...valid, ...change }))]) {
    expectFailure(() => Moments.from(corrupt), "invalid-input");
  }
});

test("weights belong to the moments, not to their fit", () => {
  expectFailure(
    () => fitTotal(new Moments().addAll(generateNoisyLine()), { weights: [1] }),
    "invalid-input",
    /weights/,
  );
});
