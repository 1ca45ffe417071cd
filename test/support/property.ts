import * as fc from "fast-check";
import { expect } from "vitest";
import { FitError } from "../../src/core/error.ts";
import { RUNS } from "./points.ts";

/**
 * Asserts `predicate` on generated cases. It returns `false` for a case that ends before its assertions, and at
 * least `minCheckedFraction` of the cases must reach them, so that the property fails if every call throws.
 */
export async function assertProperty(arbitraries, predicate, { minCheckedFraction = 1, ...parameters } = {}) {
  let checkedCount = 0;
  const settings = { ...RUNS, ...parameters };
  const property = fc.property(...arbitraries, (...values) => {
    if (predicate(...values.slice(0, arbitraries.length)) !== false) checkedCount++;
  });
  await fc.assert(property, settings);
  expect(checkedCount, "cases that reached the assertions").toBeGreaterThanOrEqual(
    minCheckedFraction * settings.numRuns,
  );
}

/** The result of `run`, or `{ errorCode }` if it throws a FitError. */
export function tryFit(run) {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof FitError)) throw error;
    return { errorCode: error.code };
  }
}
