// The points as plain data, and every edit of them.
import { Moments, type Point } from "../../../index.ts";
import {
  addScaled,
  applyMap,
  composeMaps,
  computeBounds,
  computeDistance,
  createRotation,
  getNearestExponent,
  IDENTITY,
  invertMap,
  type LinearMap,
  roundPoint,
  roundToDecimals,
  roundToDigits,
  subtractPoints,
} from "./geometry.ts";
import { ERRORS, MAX_POINTS, PRESETS, type PresetName } from "./presets.ts";

export interface ScenePoint {
  /** Its index in `ERRORS`, and in the preset if it has no `placement`. */
  readonly id: number;
  /** A position set by the user, in local coordinates. Only noise above `noise` displaces it. */
  readonly placement?: { readonly position: Point; readonly noise: number };
}

/** A point is drawn at rotation · yScale · basis · (its local position) + shift. */
export interface Scene {
  readonly dataset: PresetName | "custom";
  readonly points: readonly ScenePoint[];
  readonly noise: number;
  readonly rotation: number;
  readonly yScale: number;
  /** Holds a rotation that preceded a change of `yScale`. */
  readonly basis: LinearMap;
  readonly shift: Point;
  /** The center of the dataset, in local coordinates. */
  readonly origin: Point;
  /** For each local axis, the length that corresponds to 1 in a preset. It scales the noise. */
  readonly units: Point;
  /** The column names of custom data; empty otherwise. */
  readonly labels: readonly [x: string, y: string];
}

/** The position and size of a scene, which make controls and number formats independent of its units. */
export interface Frame {
  readonly center: Point;
  /** The length that corresponds to 1 in a preset, in any direction. */
  readonly unit: number;
  readonly axisUnits: Point;
}

/** Fourth powers of coordinates must neither overflow nor underflow. */
export const MAX_COORDINATE = 1e30;
/** The length of a preset's row of points. */
export const PRESET_SIZE = 8;
/** Removes the rounding error of sines and cosines, so that a vertical row has exactly one x. */
const POSITION_DECIMALS = 9;
/** Far below `POSITION_DECIMALS`, so that storing a position does not move the point. */
const PLACEMENT_DECIMALS = 13;

const UNTRANSFORMED = { rotation: 0, yScale: 1, basis: IDENTITY, shift: [0, 0] } as const;

export function createScene(dataset: PresetName): Scene {
  const { positions, noise } = PRESETS[dataset];
  const points = positions.map((_, id) => ({ id }));
  return { dataset, points, noise, ...UNTRANSFORMED, origin: [0, 0], units: [1, 1], labels: ["", ""] };
}

export const DEFAULT_SCENE = createScene("noisy");

export function createCustomScene(positions: readonly Point[], labels: Scene["labels"]): Scene {
  const { center, halfSize } = computeBounds(positions);
  const fallback = Math.max(...halfSize) || Math.max(...center.map(Math.abs)) || 1;
  const [unitX, unitY] = halfSize.map((half) => roundToDigits((2 * (half || fallback)) / PRESET_SIZE, 3));
  return {
    dataset: "custom",
    points: positions.map((position, id) => ({ id, placement: { position, noise: 0 } })),
    noise: 0,
    ...UNTRANSFORMED,
    origin: [roundToDigits(center[0], 15), roundToDigits(center[1], 15)],
    units: [unitX, unitY],
    labels,
  };
}

export function getPositions(scene: Scene): Point[] {
  const map = getLinearMap(scene);
  const positions = scene.points.map((point) =>
    addScaled(applyMap(map, getLocalPosition(scene, point)), scene.shift),
  );
  // Custom data keeps every digit unless it has been rotated.
  if (scene.dataset === "custom" && map[1] === 0 && map[2] === 0) return positions;
  const smallerUnit = Math.min(scene.units[0], scene.units[1] * scene.yScale);
  const decimals = POSITION_DECIMALS - getNearestExponent(smallerUnit);
  return positions.map((position) => roundPoint(position, decimals));
}

export function getFrame(scene: Scene): Frame {
  const map = getLinearMap(scene);
  const [a, b, c, d] = composeMaps(map, [scene.units[0], 0, 0, scene.units[1]]);
  const getLength = (x: number, y: number): number => roundToDigits(Math.hypot(x, y), 6);
  return {
    center: scene.dataset === "custom" ? addScaled(applyMap(map, scene.origin), scene.shift) : [0, 0],
    unit: Math.max(getLength(a, c), getLength(b, d)),
    axisUnits: [getLength(a, b), getLength(c, d)],
  };
}

function getLinearMap({ rotation, yScale, basis }: Scene): LinearMap {
  return composeMaps(createRotation(rotation), [1, 0, 0, yScale], basis);
}

function getLocalPosition({ dataset, noise, units }: Scene, { id, placement }: ScenePoint): Point {
  const error: Point = [ERRORS[id][0] * units[0], ERRORS[id][1] * units[1]];
  if (placement) return addScaled(placement.position, error, Math.max(0, noise - placement.noise));
  return addScaled(getPresetPositions(dataset)[id], error, noise);
}

export function getPresetPositions(dataset: Scene["dataset"]): readonly Point[] {
  return dataset === "custom" ? [] : PRESETS[dataset].positions;
}

/** Sets the rotation and keeps the centroid fixed. */
export function rotateScene(scene: Scene, rotation: number): Scene {
  const localPositions = scene.points.map((point) => getLocalPosition(scene, point));
  const centroid = new Moments().addAll(localPositions).centroid ?? scene.origin;
  const pivot = addScaled(applyMap(getLinearMap(scene), centroid), scene.shift);
  const shift = subtractPoints(pivot, applyMap(getLinearMap({ ...scene, rotation }), centroid));
  // Rotating back must restore the exact coordinates.
  const isRoundingError = Math.hypot(...shift) < 1e-12 * Math.hypot(...pivot);
  return { ...scene, rotation, shift: isRoundingError ? [0, 0] : shift };
}

/** Multiplies every drawn y by `yScale` / `scene.yScale`. The current orientation becomes rotation 0. */
export function rescaleScene(scene: Scene, yScale: number): Scene {
  const basis =
    scene.rotation === 0 ? scene.basis : composeMaps([1, 0, 0, 1 / scene.yScale], getLinearMap(scene));
  const shift: Point = [scene.shift[0], (scene.shift[1] * yScale) / scene.yScale];
  return { ...scene, yScale, rotation: 0, basis, shift };
}

/** The power of ten that gives y about the same range as x. */
export function getBalancingExponent(scene: Scene): number {
  const [unitX, unitY] = getFrame({ ...scene, rotation: 0, yScale: 1 }).axisUnits;
  return getNearestExponent(unitX / unitY);
}

/** Moves the point `id` by `offset`. A coordinate whose offset is 0 does not change. */
export function movePoint(scene: Scene, id: number, offset: Point): Scene {
  const localOffset = applyMap(invertMap(getLinearMap(scene)), offset);
  const points = scene.points.map((point) => {
    if (point.id !== id) return point;
    const start = getLocalPosition(scene, point);
    const [x, y] = start.map((value, axis) =>
      localOffset[axis] === 0 ? value : roundPlacement(value + localOffset[axis], scene.units[axis]),
    );
    const isAtPresetPosition =
      id in getPresetPositions(scene.dataset) &&
      computeDistance(getLocalPosition(scene, { id }), [x, y]) < 10 ** (2 - PLACEMENT_DECIMALS);
    return isAtPresetPosition ? { id } : { id, placement: { position: [x, y] as const, noise: scene.noise } };
  });
  return { ...scene, points };
}

/** Adds a point with an unused `id` at the drawn position `position`. */
export function addPoint(scene: Scene, id: number, position: Point): Scene {
  const [x, y] = applyMap(invertMap(getLinearMap(scene)), subtractPoints(position, scene.shift));
  const local: Point = [roundPlacement(x, scene.units[0]), roundPlacement(y, scene.units[1])];
  return { ...scene, points: [...scene.points, { id, placement: { position: local, noise: scene.noise } }] };
}

/** Removes the binary rounding error of sums such as 0.1 + 0.2, which would lengthen a link. */
function roundPlacement(value: number, unit: number): number {
  return roundToDigits(roundToDecimals(value, PLACEMENT_DECIMALS - getNearestExponent(unit)), 15);
}

export function removePoint(scene: Scene, id: number): Scene {
  return { ...scene, points: scene.points.filter((point) => point.id !== id) };
}

/** The smallest id below `limit` that no item has. */
export function findFreeId(items: readonly { id: number }[], limit = MAX_POINTS): number | undefined {
  const usedIds = new Set(items.map(({ id }) => id));
  for (let id = 0; id < limit; id++) if (!usedIds.has(id)) return id;
  return undefined;
}
