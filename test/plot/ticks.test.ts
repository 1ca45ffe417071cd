import * as fc from "fast-check";
import { expect, test } from "vitest";
import { padRange } from "../../src/plot/range.ts";
import { computeTicks } from "../../src/plot/ticks/index.ts";

const getLabels = (axis, range, count = 5) =>
  computeTicks({ title: "t", ...axis }, range, count).ticks.map(({ label }) => label);
const parseDays = (iso) => Date.parse(iso) / 86_400_000;

test("labels share their decimals and use a true minus", () => {
  expect(getLabels({}, [-1, 1])).toEqual(["−1.0", "−0.5", "0.0", "0.5", "1.0"]);
});

test("far from the origin, labels count from an offset that the title states", () => {
  const { ticks, suffix } = computeTicks({ title: "t" }, [1.7e12, 1.7e12 + 40], 4);
  expect(suffix).toBe("− 1.7e12");
  expect(ticks.slice(0, 2)).toEqual([
    { value: 1.7e12, label: "0" },
    { value: 1.7e12 + 10, label: "10" },
  ]);
});

test("a log axis is labelled with the numbers themselves", () => {
  expect(getLabels({ isLog: true }, [-2, 2])).toEqual(["0.01", "0.1", "1", "10", "100"]);
  expect(getLabels({ isLog: true }, [0, 1.5])).toEqual(["1", "2", "5", "10", "20"]);
});

test.each([
  ["2020-06-01", "2023-06-01", ["2021", "2022", "2023"]],
  ["2024-01-15", "2024-04-15", ["2024-02", "2024-03", "2024-04"]],
  ["2024-01-01T10:00Z", "2024-01-02T14:00Z", ["12:00", "2024-01-02", "12:00"]],
])("dates from %s to %s are labelled as finely as needed", (from, to, expected) => {
  expect(getLabels({ time: { kind: "date", unit: "day" } }, [parseDays(from), parseDays(to)], 3)).toEqual(
    expected,
  );
});

test("any range gets short, distinct labels", async () => {
  const ranges = fc.tuple(
    fc.integer({ min: -999, max: 999 }),
    fc.integer({ min: -200, max: 200 }),
    fc.integer({ min: -14, max: 3 }),
  );
  await fc.assert(
    fc.property(ranges, ([digits, power, narrowness]) => {
      const low = digits * 10 ** power;
      const labels = getLabels({}, padRange([low, low + 10 ** (power + narrowness + 2)]));
      expect(labels.length).toBeGreaterThan(1);
      expect(new Set(labels).size).toBe(labels.length);
      expect(Math.max(...labels.map(({ length }) => length))).toBeLessThan(13);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a log axis of any length has round, distinct labels at their logarithms", async () => {
  const start = fc.integer({ min: -800, max: 800 }).map((value) => value / 97);
  const decades = fc.constantFrom(0.002, 0.05, 0.2, 0.44, 0.46, 0.7, 0.95, 1.5, 3, 9, 40);
  const property = fc.property(start, decades, fc.integer({ min: 4, max: 9 }), (low, length, count) => {
    const { ticks } = computeTicks({ title: "t", isLog: true }, [low, low + length], count);
    const values = ticks.map(({ label }) => Number(label.replace("−", "-")));
    expect(new Set(values).size).toBe(ticks.length);
    expect(ticks.length).toBeGreaterThanOrEqual(2);
    expect(ticks.length).toBeLessThanOrEqual(2 * count);
    if (length < 0.01 && Math.abs(low) > 3) return;
    expect(ticks.map(({ value }) => value)).toEqual(
      values.map((value) => expect.closeTo(Math.log10(value), 9)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  [{ kind: "clock", unit: "second" }, [9 * 3600, 12 * 3600], ["09:00", "10:00", "11:00", "12:00"]],
  [{ kind: "duration", unit: "hour" }, [0, 36], ["0:00", "12:00", "24:00", "36:00"]],
  [{ kind: "date", unit: "year" }, [49.5, 52.5], ["2020", "2021", "2022"]],
])("an axis of %j is labelled as times", (time, range, expected) => {
  expect(getLabels({ time }, range, 3)).toEqual(expected);
});
