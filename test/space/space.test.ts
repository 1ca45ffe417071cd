import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { fitLineND, fitPlane } from "../../src/index.ts";
import { toPairs } from "../support/points.ts";
import { expectClose, expectFailure, FIXTURES, readReferences } from "../support/reference.ts";

const SURVEY = [612_345, 5_412_345, 310];
const AXES = [
  [2, 3, 6],
  [6, 2, -3],
  [-3, 6, -2],
];

/** All sign choices of random lengths along three axes of length 7: exact, so the answer is known exactly. */
function createBox(sizes, groups) {
  const random = createRandom(5);
  const squares = [0, 0, 0];
  const rows = Array.from({ length: groups }).flatMap(() => {
    const lengths = sizes.map((size) => Math.round(size * random.uniform() * 2 ** 24) / 2 ** 24);
    for (const k of [0, 1, 2]) squares[k] += 8 * 49 * lengths[k] ** 2;
    return Array.from({ length: 8 }, (_, signs) =>
      SURVEY.map((origin, j) =>
        lengths.reduce((sum, length, k) => sum + (signs & (1 << k) ? length : -length) * AXES[k][j], origin),
      ),
    );
  });
  return { rows, squares };
}

test.each([1, 5000])("a thin strip at survey offsets, %i × 8 points", (groups) => {
  const { rows, squares } = createBox([100, 0.01, 1e-5], groups);
  const [line, plane] = [fitLineND(rows), fitPlane(rows)];
  expectClose(
    line.direction,
    AXES[0].map((value) => value / 7),
    1e-12,
  );
  expectClose(
    plane.normal,
    AXES[2].map((value) => value / 7),
    1e-10,
  );
  expectClose(plane.centroid, SURVEY, 1e-14);
  expectClose([line.error, plane.error], [squares[1] + squares[2], squares[2]], 1e-8);
});

// A unit vector is right to about 1e-16 in each component, which cannot hold the slopes of these two.
const BEYOND_UNIT_VECTORS = ["huge-x-tiny-y.json", "tiny-x-huge-y.json"];
const references = readReferences(`${FIXTURES}/numeric`).filter(
  ({ name }) => !BEYOND_UNIT_VECTORS.includes(name),
);

test.each(references)("in the plane both are total least squares: $name", (file) => {
  for (const { values = {}, fails, tolerance } of file.expect.filter(
    (e) => e.method === "total" && !e.options.weighted,
  )) {
    for (const fit of [fitLineND, fitPlane]) {
      if (fails) {
        expectFailure(() => fit(toPairs(file)), fails);
        continue;
      }
      const { direction, normal, error } = fit(toPairs(file));
      const [dx, dy] = direction ?? [normal[1], -normal[0]];
      if ("slope" in values) expectClose(dy / dx, values.slope, tolerance, "slope");
      if ("xIntercept" in values) expectClose(dx, 0, tolerance, "vertical");
      if ("error" in values) expectClose(error, values.error, tolerance, "error");
    }
  }
});

test("a horizontal plane is exact", () => {
  expect(
    fitPlane([
      [0.1, 0.2, 0.3],
      [1.7, 0.4, 0.3],
      [0.5, 2.9, 0.3],
      [3, 3, 0.3],
    ]),
  ).toMatchObject({ normal: [0, 0, 1], error: 0 });
});

test("points in a line, to within their rounding, have no plane", () => {
  for (const origin of [[0, 0, 0], SURVEY]) {
    const rows = Array.from({ length: 50 }, (_, i) => origin.map((value, j) => value + 0.1 * i * AXES[0][j]));
    expectFailure(() => fitPlane(rows), "no-direction");
  }
});

test("invalid input is named", () => {
  expectFailure(
    () =>
      fitPlane([
        [0, 0, 0],
        [1, 2, 3],
      ]),
    "too-few-points",
  );
  expectFailure(
    () =>
      fitLineND([
        [0, 0, 0],
        [1, 2],
      ]),
    "invalid-input",
    /points\[1\]/,
  );
  expectFailure(
    () =>
      fitLineND([
        [0, 0, 0],
        [1, 2, null],
      ]),
    "invalid-input",
    /points\[1\]\[2\]/,
  );
  expectFailure(() => fitLineND([Array(1e4).fill(1), Array(1e4).fill(2)]), "invalid-input", /2 to 256/);
});
