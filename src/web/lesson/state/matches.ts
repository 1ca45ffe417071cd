// The scene of the chapter on homographies: marks on a floor, matched to their pixels in a photograph.
import type { Point } from "../../../index.ts";
import type { Range } from "./settings.ts";

export interface Match {
  /** Selects its fixed error. */
  readonly id: number;
  /** On the floor, in centimeters. */
  readonly source: Point;
  /** How far the user has dragged its pixel from the measured position. */
  readonly offset: Point;
}

export interface MatchScene {
  readonly matches: readonly Match[];
  /** Degrees by which the camera looks down. At 0, h₃₃ is 0. */
  readonly tilt: number;
  /** The standard deviation of the errors, in pixels. */
  readonly pixelNoise: number;
  readonly normalize: boolean;
}

export const MAX_MATCHES = 30;
export const TILT: Range = { min: 0, max: 60, step: 1 };
export const PIXEL_NOISE: Range = { min: 0, max: 15, step: 0.1 };

/** The lines of the floor's grid. Marks stay within it. */
export const GRID_X = [-200, -100, 0, 100, 200];
export const GRID_Y = [300, 400, 500, 600, 700];

const DEFAULT_SOURCES = [300, 500, 700].flatMap((y) => [-200, 0, 200].map((x): Point => [x, y]));

export const DEFAULT_MATCH_SCENE: MatchScene = {
  matches: DEFAULT_SOURCES.map((source, id) => ({ id, source, offset: [0, 0] })),
  tilt: 40,
  pixelNoise: 5,
  normalize: false,
};
