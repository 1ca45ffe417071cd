import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyzeScene } from "../../../src/web/lesson/state/analysis.ts";
import {
  DEFAULT_STATE,
  decodeLink,
  encodeLink,
  getEmbeddedFigure,
} from "../../../src/web/lesson/state/link.ts";
import { LinkError } from "../../../src/web/lesson/state/link-values.ts";
import { DEFAULT_MATCH_SCENE, TILT } from "../../../src/web/lesson/state/matches.ts";
import { MAX_POINTS, PRESETS } from "../../../src/web/lesson/state/presets.ts";
import {
  addPoint,
  createCustomScene,
  createScene,
  findFreeId,
  getPositions,
  movePoint,
  removePoint,
  rescaleScene,
  rotateScene,
} from "../../../src/web/lesson/state/scene.ts";
import { CHAPTERS, DEFAULT_SETTINGS, RANGES } from "../../../src/web/lesson/state/settings.ts";

const RUNS = { seed: 1, numRuns: 300 };

const numberIn = ({ min, max }) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const coordinate = fc.integer({ min: -9e6, max: 9e6 }).map((value) => value / 7e5);
const point = fc.tuple(coordinate, coordinate);
const id = fc.nat(25);
const edit = fc.oneof(
  fc.tuple(id, point).map(
    ([i, offset]) =>
      (scene) =>
        movePoint(scene, i, offset),
  ),
  point.map((position) => (scene) => addPoint(scene, findFreeId(scene.points), position)),
  id.map((i) => (scene) => removePoint(scene, i)),
  fc.integer({ min: -180, max: 180 }).map((degrees) => (scene) => rotateScene(scene, degrees)),
  fc.constantFrom(0.01, 0.32, 1, 25).map((yScale) => (scene) => rescaleScene(scene, yScale)),
  fc.nat(150).map((hundredths) => (scene) => ({ ...scene, noise: hundredths / 100 })),
);
const customScene = fc
  .tuple(
    fc.array(point, { minLength: 2 }),
    fc.constantFrom(1e-20, 1, 1e25),
    fc.string({ unit: "grapheme", maxLength: 5 }),
  )
  .map(([points, unit, label]) =>
    createCustomScene(
      points.map(([x, y]) => [x * unit, y * unit]),
      [label, "a&b=c"],
    ),
  );
const lessonState = fc.record({
  scene: fc
    .tuple(fc.oneof(fc.constantFrom(...Object.keys(PRESETS)).map(createScene), customScene), fc.array(edit))
    .map(([scene, edits]) => edits.reduce((edited, applyEdit) => applyEdit(edited), scene)),
  matchScene: fc
    .record({
      matches: fc.subarray([...DEFAULT_MATCH_SCENE.matches]),
      tilt: numberIn(TILT),
      normalize: fc.boolean(),
    })
    .map((changes) => ({ ...DEFAULT_MATCH_SCENE, ...changes })),
  settings: fc.record({
    ...Object.fromEntries(
      Object.keys(DEFAULT_SETTINGS).map((name) => [
        name,
        name in RANGES ? numberIn(RANGES[name]) : fc.boolean(),
      ]),
    ),
    chapter: fc.constantFrom(...CHAPTERS),
  }),
  view: fc.option(
    point.map((center) => ({ center, halfSize: [2.5, 1 / 3] })),
    { nil: undefined },
  ),
});

/** −0 and 0 are the same coordinate. */
const normalizeState = (state) => JSON.parse(JSON.stringify(state));

describe("a link", () => {
  test("restores any state exactly", async () => {
    const expectRoundTrip = (state) => {
      expect(normalizeState(decodeLink(encodeLink(state)))).toEqual(normalizeState(state));
    };
    await fc.assert(fc.property(lessonState, expectRoundTrip), RUNS);
  });

  test("holds the largest scene", () => {
    const positions = Array.from({ length: MAX_POINTS }, (_, i) => [
      -Math.sqrt(i + 2) * 1e-20,
      -Math.log(i + 2) * 1e-20,
    ]);
    const scene = removePoint(createCustomScene(positions, ["", ""]), 0);
    expect(decodeLink(encodeLink({ ...DEFAULT_STATE, scene })).scene).toEqual(scene);
  });

  test("of version 2 keeps its meaning", () => {
    const link =
      "v=2&data=custom&embed=units&yScale=0.5&rotation=90&shift=1_2&units=2_4&xLabel=year&tilt=0&points=10_20*7_30_40_0.5";
    const { scene, matchScene } = decodeLink(link);
    expect(getPositions(scene)).toEqual([
      [-9, 12],
      [-19, 32],
    ]);
    expect([scene.labels, matchScene.tilt, getEmbeddedFigure(link)]).toEqual([["year", ""], 0, "units"]);
  });

  test("with custom data is rejected wherever it is truncated", () => {
    const scene = createCustomScene(
      [
        [1995, 12.5],
        [1996, 130.25],
        [1997, 14],
      ],
      ["year", "count"],
    );
    const link = encodeLink({ ...DEFAULT_STATE, scene });
    for (let length = 0; length < link.length; length++)
      expect(() => decodeLink(link.slice(0, length))).toThrow(LinkError);
  });

  test.each([
    ["no version", "data=steep", "v:"],
    ["a later version", "v=3&data=steep", "v:"],
    ["an unknown dataset", "v=1&data=constructor", "data:"],
    ["an unknown figure", "v=2&data=steep&embed=constructor", "embed:"],
    ["an empty number", "v=1&data=steep&noise=", "noise:"],
    ["a number out of range", "v=1&data=steep&rotation=181", "rotation:"],
    ["an infinite coordinate", "v=1&data=steep&points=0_Infinity_0_0", "points:"],
    ["a truncated point", "v=1&data=steep&points=0*1_2_3", "points:"],
    ["a point truncated to two numbers in version 1", "v=1&data=steep&points=0*1_2", "points:"],
    ["a duplicate id", "v=1&data=steep&points=1*1", "points:"],
    ["an id that the dataset lacks", "v=1&data=steep&points=20", "points:"],
    ["a fractional id", "v=1&data=steep&points=1.5", "points:"],
    ["an invalid boolean", "v=1&data=steep&worst=maybe", "worst:"],
    ["a singular basis", "v=2&data=steep&basis=1_1_1_1", "basis:"],
    ["an empty view", "v=2&data=steep&view=0_0_0_0", "view:"],
    ["an invalid escape", "v=1&data=%E0%A4%A", "data:"],
    ["too much text", `v=1&data=steep&padding=${"x".repeat(1e6)}`, "at most"],
  ])("with %s is rejected", (_, link, message) => {
    expect(() => decodeLink(link)).toThrow(message);
  });

  test("that is damaged anywhere is rejected, or gives a scene that can be fitted and shared", async () => {
    const insertion = fc.oneof(
      fc.string(),
      fc.constantFrom("_", "*", "&", "=", "-", "e9", "e999", "NaN", "%"),
    );
    const damagedLink = fc
      .tuple(lessonState, fc.nat(), fc.nat(5), insertion)
      .map(([state, position, deleteCount, text]) => {
        const link = encodeLink(state);
        return (
          link.slice(0, position % link.length) + text + link.slice((position % link.length) + deleteCount)
        );
      });
    let acceptedCount = 0;
    const checkLink = (link) => {
      let state;
      try {
        state = decodeLink(link);
      } catch (error) {
        expect(error).toBeInstanceOf(LinkError);
        return;
      }
      acceptedCount++;
      expect(analyzeScene(state.scene).moments.n).toBe(state.scene.points.length);
      expect(normalizeState(decodeLink(encodeLink(state)))).toEqual(normalizeState(state));
    };
    await fc.assert(fc.property(damagedLink, checkLink), { ...RUNS, numRuns: 1000 });
    expect(acceptedCount).toBeGreaterThan(100);
  });
});
