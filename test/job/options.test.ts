import { describe, expect, test } from "vitest";
import { formatFieldText, parseFieldText } from "../../src/job/field-text.ts";
import { formatOption, JOB_OPTIONS, parseOption } from "../../src/job/options.ts";
import { listSettings } from "../../src/job/settings.ts";
import { READ_OPTIONS } from "../../src/table/options.ts";

const OPTIONS = { ...JOB_OPTIONS, ...READ_OPTIONS };

describe("a field", () => {
  test.each([
    ["level", "95", 0.95],
    ["level", "90 %", 0.9],
    ["level", "99.9", 0.999],
    ["level", "150", 150],
    ["level", "0,9", 0.9],
    ["at", "70; 126", [70, 126]],
    ["at", "70, 126", [70, 126]],
    ["at", " 70 126 ", [70, 126]],
    ["at", "2,5; 3,5;", [2.5, 3.5]],
    ["at", "0,125\n−4\n", [0.125, -4]],
    ["at", "1970-01-03; 1970-01-02 12:00", ["1970-01-03", "1970-01-02 12:00"]],
    ["atY", "0.41 / 0.43; 0.77", [[0.41, 0.43], [0.77]]],
    ["exclude", "3 - 5; 9", [[3, 5], 9]],
    ["na", "not detected, -999", ["not detected", "-999"]],
    ["na", "-99,99;", ["-99,99"]],
    ["through", "0,0", [0, 0]],
    ["through", "(2,5; 3)", [2.5, 3]],
    ["varianceRatio", "2,5", 2.5],
    ["sy", "1%", { percent: 1 }],
    ["sy", "0,5 %", { percent: 0.5 }],
    ["sy", "error, 1,5 mm", "error, 1,5 mm"],
  ])("%s reads %j, and reads back what it formats", (name, text, expected) => {
    const descriptor = OPTIONS[name];
    expect(parseFieldText(descriptor, text)).toEqual(expected);
    expect(parseFieldText(descriptor, formatFieldText(descriptor, expected))).toEqual(expected);
    expect(parseOption(descriptor, formatOption(descriptor, expected)[0])).toEqual(expected);
  });

  test.each([
    ["at", "2,5"],
    ["at", "1,000"],
    ["at", "1 000"],
    ["at", "1,500; 2,500"],
    ["at", "2,5 3,5"],
    ["varianceRatio", "1,000"],
    ["through", "1,000"],
    ["exclude", "1,200"],
    ["na", "-99,99"],
    ["level", "high"],
  ])("%s refuses %j", (name, text) => {
    expect(() => parseFieldText(OPTIONS[name], text)).toThrow(/^expected /);
  });
});

test("a flag takes commas between values, unless they are evidently part of a number", () => {
  expect(parseOption(OPTIONS.at, "2,8")).toEqual([2, 8]);
  expect(parseOption(OPTIONS.at, "70; 126")).toEqual([70, 126]);
  expect(() => parseOption(OPTIONS.at, "1,000")).toThrow(/thousands/);
  expect(() => parseOption(OPTIONS.at, "2,5;3,5")).toThrow(/not both/);
});

test("the settings name what was given and the defaults that applied, and nothing else", () => {
  const settings = listSettings({ kind: "fit", method: ["deming"], at: [2, 8] }, { header: 3 });
  const texts = Object.fromEntries(settings.map(({ name, text }) => [name, text]));
  expect(texts).toMatchObject({ method: "deming", at: "2; 8", varianceRatio: "1", header: "3" });
  expect(texts).not.toHaveProperty("variant");
});
