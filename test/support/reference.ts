// Reads reference files (test/fixtures/README.md gives their format) and checks results against them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { appliesTo } from "../../src/core/options/descriptor.ts";
import { INFERENCE_OPTIONS } from "../../src/core/options/inference-options.ts";
import { analyze, compareGroups, FitError } from "../../src/index.ts";

export const FIXTURES = join(import.meta.dirname, "../fixtures");

export function readReferences(directory) {
  return readdirSync(directory).map((name) => {
    const file = JSON.parse(readFileSync(join(directory, name), "utf8"));
    const isComplete = file.x.map((x, i) => x !== null && file.y[i] !== null);
    for (const key of ["x", "y", "weights", "sx", "sy", "rho", "group"]) {
      file[key] &&= file[key].filter((_, i) => isComplete[i]);
    }
    return { ...file, name };
  });
}

/** Relative, or absolute where 0 is expected. Arrays are compared entry by entry. */
export function expectClose(actual, expected, tolerance, label = "value") {
  if (Array.isArray(expected)) {
    expect(actual, label).toHaveLength(expected.length);
    for (const [i, value] of expected.entries()) expectClose(actual[i], value, tolerance, `${label}[${i}]`);
  } else {
    const limit = expected === 0 ? tolerance : tolerance * Math.abs(expected);
    expect(Math.abs(actual - expected), `${label}: got ${actual}, expected ${expected}`).toBeLessThanOrEqual(
      limit,
    );
  }
}

export function expectFailure(run, code, message = /./) {
  expect(run).toThrow(FitError);
  expect(run).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}

export function expectReference(run, { values, fails, tolerance }) {
  if (fails) return expectFailure(run, fails);
  const result = run();
  for (const [path, expected] of Object.entries(values)) {
    const actual = path.split(".").reduce((value, key) => value?.[key], result);
    expectClose(actual, expected, tolerance, path);
  }
}

/** One test for each entry of each file in `directory`. An entry that names no rule gets `intervals`, if it takes one. */
export function testAnalyzeAgainst(directory, intervals) {
  describe.each(readReferences(directory))(
    "$name",
    ({ x, y, weights, sx, sy, rho, group, expect: entries }) => {
      test.each(entries)("$method $options", (entry) => {
        const { method, call } = entry;
        const { weighted, ...entryOptions } = entry.options;
        const options = {
          method,
          ...(method === "york" ? { sx, sy, rho } : { weights: weighted ? weights : undefined }),
          intervals: appliesTo(INFERENCE_OPTIONS.intervals, method) ? intervals : undefined,
          ...entryOptions,
        };
        const run = () =>
          call === "compareGroups"
            ? compareGroups({ x, y }, { ...options, by: group })
            : analyze({ x, y }, options);
        expectReference(run, entry);
      });
    },
  );
}
