// The state of the page as a URL fragment. docs/lesson.md describes the format and its versions.
import { addScaled } from "./geometry.ts";
import {
  computeChecksum,
  createFieldError,
  LinkError,
  parseBoolean,
  parseChoice,
  parseItems,
  parseNumber,
  parseNumbers,
  parsePoint,
} from "./link-values.ts";
import {
  DEFAULT_MATCH_SCENE,
  MAX_MATCHES,
  type Match,
  type MatchScene,
  PIXEL_NOISE,
  TILT,
} from "./matches.ts";
import { ERRORS, MAX_POINTS, PRESETS } from "./presets.ts";
import { createScene, DEFAULT_SCENE, getPresetPositions, type Scene, type ScenePoint } from "./scene.ts";
import {
  CHAPTERS,
  DEFAULT_SETTINGS,
  FIGURE_CHAPTERS,
  type FigureName,
  NOISE,
  RANGES,
  type RangeName,
  ROTATION,
  type Settings,
} from "./settings.ts";
import type { View } from "./view.ts";

export interface LessonState {
  readonly scene: Scene;
  readonly matchScene: MatchScene;
  readonly settings: Settings;
  /** Absent while the view follows the points. */
  readonly view?: View;
}

type Fields = Record<string, string>;

export const DEFAULT_STATE: LessonState = {
  scene: DEFAULT_SCENE,
  matchScene: DEFAULT_MATCH_SCENE,
  settings: DEFAULT_SETTINGS,
};

export const MAX_LABEL_LENGTH = 60;

const VERSION = "2";
const DATASETS = [...Object.keys(PRESETS), "custom"] as Scene["dataset"][];
/** A point takes at most 62 characters. */
const MAX_LENGTH = 80 * MAX_POINTS;
/** Wider than `MAX_COORDINATE`, since edits and transformations may leave that range. */
const COORDINATE = { min: -1e70, max: 1e70 };
const POSITIVE = { min: 1e-70, max: 1e70 };
const MATCH_COORDINATE = { min: -2000, max: 2000 };

export function encodeLink(state: LessonState, embed?: FigureName): string {
  const { dataset } = state.scene;
  const defaults = getDefaultFields(dataset);
  const fields = formatFields(state);
  const changed = Object.entries(fields).filter(([name, text]) => text !== defaults[name]);
  const header: Fields = { v: VERSION, data: dataset };
  // The checksum precedes the lists, so that it survives a truncation of them.
  if (changed.some(([name]) => name === "points" || name === "matches"))
    header.check = getListChecksum(fields);
  if (embed) header.embed = embed;
  return new URLSearchParams([...Object.entries(header), ...changed]).toString();
}

/** Throws a `LinkError` if any field is invalid, so that a part of a scene is never opened. */
export function decodeLink(link: string): LessonState {
  if (link.length > MAX_LENGTH) {
    throw new LinkError(`expected at most ${MAX_LENGTH} characters, got ${link.length}`);
  }
  const { v, data, check, embed, ...changed }: Partial<Fields> = Object.fromEntries(
    new URLSearchParams(link),
  );
  const version = parseChoice("v", v, ["1", VERSION]);
  const dataset = parseChoice("data", data, DATASETS);
  if (embed !== undefined) parseChoice("embed", embed, Object.keys(FIGURE_CHAPTERS));
  const fields: Fields = Object.assign(getDefaultFields(dataset), changed);
  if (check !== undefined && check !== getListChecksum(fields)) {
    throw new LinkError("its points do not match their checksum, so it was probably truncated");
  }
  // Version 1 has no points of the form X_Y, so such a point was truncated.
  const truncatedPoint = fields.points.split("*").find((text) => text.split("_").length === 2);
  if (version === "1" && truncatedPoint) throw createFieldError("points", "ID_X_Y_NOISE", truncatedPoint);
  const scene = parseScene(dataset, fields);
  return {
    scene: version === "1" ? migrateVersion1(scene) : scene,
    matchScene: parseMatchScene(fields),
    settings: parseSettings(fields),
    view: fields.view === "" ? undefined : parseView(fields.view),
  };
}

/** The figure that `link` asks to show alone, even if its other fields are invalid. */
export function getEmbeddedFigure(link: string): FigureName | undefined {
  const name = new URLSearchParams(link).get("embed") ?? "";
  return Object.hasOwn(FIGURE_CHAPTERS, name) ? (name as FigureName) : undefined;
}

/** In version 1, noise below a placement's noise also displaced the point. */
function migrateVersion1(scene: Scene): Scene {
  const { noise } = scene;
  const points = scene.points.map((point) => {
    const { id, placement } = point;
    if (!placement || placement.noise <= noise) return point;
    return {
      id,
      placement: { position: addScaled(placement.position, ERRORS[id], noise - placement.noise), noise },
    };
  });
  return { ...scene, points };
}

function getListChecksum({ points, matches }: Fields): string {
  return computeChecksum(`${points}&${matches}`);
}

function getDefaultFields(dataset: Scene["dataset"]): Fields {
  if (dataset !== "custom") return formatFields({ ...DEFAULT_STATE, scene: createScene(dataset) });
  // Custom data has no default points, so a link without that field is invalid.
  return { ...formatFields(DEFAULT_STATE), noise: "0", points: "missing" };
}

function formatFields({ scene, matchScene, settings, view }: LessonState): Fields {
  const { noise, rotation, yScale, basis, shift, origin, units, labels } = scene;
  const { tilt, pixelNoise, normalize, matches } = matchScene;
  const values = {
    ...settings,
    ...{ noise, rotation, yScale, basis, shift, origin, units, xLabel: labels[0], yLabel: labels[1] },
    view: view ? [...view.center, ...view.halfSize] : [],
    ...{ tilt, pixelNoise, normalize },
    matches: matches.map(({ id, source, offset }) => formatValue([id, ...source, ...offset])).join("*"),
    points: scene.points.map(formatScenePoint).join("*"),
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, formatValue(value)]));
}

function formatValue(value: string | number | boolean | readonly number[]): string {
  // "+" would be percent-encoded.
  return typeof value === "string" ? value : [value].flat().join("_").replaceAll("e+", "e");
}

function formatScenePoint({ id, placement }: ScenePoint, index: number): string {
  if (!placement) return String(id);
  const { position, noise } = placement;
  return formatValue(id === index && noise === 0 ? position : [id, ...position, noise]);
}

function parseScene(dataset: Scene["dataset"], fields: Fields): Scene {
  const [a, b, c, d] = parseNumbers("basis", fields.basis, 4, COORDINATE);
  if (!(a * d - b * c > 0)) throw createFieldError("basis", "a positive determinant", fields.basis);
  return {
    dataset,
    points: parseItems("points", fields.points, MAX_POINTS, (text, index) =>
      parseScenePoint(dataset, text, index),
    ),
    noise: parseNumber("noise", fields.noise, NOISE),
    rotation: parseNumber("rotation", fields.rotation, ROTATION),
    yScale: parseNumber("yScale", fields.yScale, POSITIVE),
    basis: [a, b, c, d],
    shift: parsePoint("shift", fields.shift, COORDINATE),
    origin: parsePoint("origin", fields.origin, COORDINATE),
    units: parsePoint("units", fields.units, POSITIVE),
    labels: [fields.xLabel.slice(0, MAX_LABEL_LENGTH), fields.yLabel.slice(0, MAX_LABEL_LENGTH)],
  };
}

function parseScenePoint(dataset: Scene["dataset"], text: string, index: number): ScenePoint {
  const parts = text.split("_");
  if (parts.length === 2)
    return { id: index, placement: { position: parsePoint("points", text, COORDINATE), noise: 0 } };
  if (parts.length === 4) {
    const [id, x, y] = parseNumbers("points", text, 4, COORDINATE);
    return { id, placement: { position: [x, y], noise: parseNumber("points", parts[3], NOISE) } };
  }
  if (text.trim() !== "" && Number(text) in getPresetPositions(dataset)) return { id: Number(text) + 0 };
  throw createFieldError("points", "X_Y, ID_X_Y_NOISE or an id of the dataset", text);
}

function parseMatchScene(fields: Fields): MatchScene {
  const parseMatch = (text: string): Match => {
    const [id, x, y, offsetX, offsetY] = parseNumbers("matches", text, 5, MATCH_COORDINATE);
    return { id, source: [x, y], offset: [offsetX, offsetY] };
  };
  return {
    matches: parseItems("matches", fields.matches, MAX_MATCHES, parseMatch),
    tilt: parseNumber("tilt", fields.tilt, TILT),
    pixelNoise: parseNumber("pixelNoise", fields.pixelNoise, PIXEL_NOISE),
    normalize: parseBoolean("normalize", fields.normalize),
  };
}

function parseSettings(fields: Fields): Settings {
  const parseSetting = (name: string): unknown => {
    if (name === "chapter") return parseChoice(name, fields[name], CHAPTERS);
    if (name in RANGES) return parseNumber(name, fields[name], RANGES[name as RangeName]);
    return parseBoolean(name, fields[name]);
  };
  return Object.fromEntries(
    Object.keys(DEFAULT_SETTINGS).map((name) => [name, parseSetting(name)]),
  ) as Settings;
}

function parseView(text: string): View {
  const [x, y, halfWidth, halfHeight] = parseNumbers("view", text, 4, COORDINATE);
  if (Math.min(halfWidth, halfHeight) < 0 || halfWidth + halfHeight < POSITIVE.min) {
    throw createFieldError("view", "a positive size", text);
  }
  return { center: [x, y], halfSize: [halfWidth, halfHeight] };
}
