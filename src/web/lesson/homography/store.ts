// The live analysis of the matches, and their editors for the two views.
import { computed } from "@preact/signals";
import type { Point } from "../../../index.ts";
import type { PointEditor } from "../state/editor.ts";
import { addScaled, clampValue, roundPoint } from "../state/geometry.ts";
import { GRID_X, GRID_Y, MAX_MATCHES, type Match, type MatchScene } from "../state/matches.ts";
import { findFreeId } from "../state/scene.ts";
import { editMatchScene, matchScene, selectItem } from "../state/store.ts";
import { createHomography, invertHomography, mapPoint } from "./camera.ts";
import { analyzeMatches } from "./estimates.ts";

/** Enough for the finest step of an arrow key. */
const DECIMALS = 2;
const MAX_OFFSET = 1000;

export const matchAnalysis = computed(() => analyzeMatches(matchScene.value));

export function updateMatchScene(changes: Partial<MatchScene>): void {
  editMatchScene({ ...matchScene.value, ...changes });
}

function clampToGrid([x, y]: Point): Point {
  const clamped: Point = [
    clampValue(x, GRID_X[0], Math.max(...GRID_X)),
    clampValue(y, GRID_Y[0], Math.max(...GRID_Y)),
  ];
  return roundPoint(clamped, DECIMALS);
}

function beginMatchMove(
  id: number,
  moveMatch: (match: Match, offset: Point) => Match,
): (offset: Point) => void {
  const { matches } = matchScene.value;
  return (offset) =>
    updateMatchScene({
      matches: matches.map((match) => (match.id === id ? moveMatch(match, offset) : match)),
    });
}

/** Moves a mark on the floor. The camera measures its pixel again. */
export const FLOOR_EDITOR: PointEditor = {
  noun: "match",
  maxCount: MAX_MATCHES,
  getPositions: () => matchAnalysis.value.sources,
  getDefaultPosition: () => [GRID_X[1], GRID_Y[1]],
  beginMove: (id) =>
    beginMatchMove(id, (match, offset) => ({
      ...match,
      source: clampToGrid(addScaled(match.source, offset)),
    })),
  addItem(position) {
    const { matches } = matchScene.value;
    const id = findFreeId(matches, MAX_MATCHES);
    if (id === undefined) return;
    updateMatchScene({ matches: [...matches, { id, source: clampToGrid(position), offset: [0, 0] }] });
    selectItem(id);
  },
  removeItem: (id) =>
    updateMatchScene({ matches: matchScene.value.matches.filter((match) => match.id !== id) }),
};

/** Moves a measured pixel, and leaves its mark where it is. */
export const PHOTO_EDITOR: PointEditor = {
  ...FLOOR_EDITOR,
  getPositions: () => matchAnalysis.value.targets,
  beginMove: (id) =>
    beginMatchMove(id, (match, offset) => {
      const [u, v] = addScaled(match.offset, offset).map((value) =>
        clampValue(value, -MAX_OFFSET, MAX_OFFSET),
      );
      return { ...match, offset: roundPoint([u, v], DECIMALS) };
    }),
  addItem: (pixel) =>
    FLOOR_EDITOR.addItem(mapPoint(invertHomography(createHomography(matchScene.value.tilt)), pixel)),
};
