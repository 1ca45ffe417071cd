// The data sets. Share links name them, so a change here needs a new link version.
import { createRandom } from "../../../core/random.ts";
import type { Point } from "../../../index.ts";
import { addScaled, movePolar } from "./geometry.ts";

interface Preset {
  /** Where the points lie at noise 0. */
  readonly positions: readonly Point[];
  readonly noise: number;
}

/** With more, single points cannot be selected and a link exceeds 30 kB. */
export const MAX_POINTS = 500;
const PRESET_POINT_COUNT = 20;
/** Chosen so that the fits give the angles that the experiments quote. */
const SEED = 38266;
const CENTER: Point = [0.3, 0.3];

/** Each point's own fixed error, which the noise scales. */
export const ERRORS = sampleErrors();

export const PRESETS = {
  noisy: { positions: createRow(CENTER, 27), noise: 0.25 },
  steep: { positions: createRow(CENTER, 78), noise: 0.25 },
  upright: { positions: createRow([1.5, 0], 90), noise: 0.25 },
  outlier: { positions: [...createRow(CENTER, 27), [3.2, -2.8]], noise: 0.25 },
  clusters: {
    positions: [...createRow([-2.6, -2], -25, 3.4, 10), ...createRow([2.8, 2.2], 105, 3.4, 10)],
    noise: 0.1,
  },
  wide: { positions: createCloud(4, 2), noise: 0 },
  tall: { positions: createCloud(2, 4), noise: 0 },
  round: { positions: createCloud(3.4, 3.4), noise: 0 },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

function createRow(center: Point, degrees: number, length = 8, count = PRESET_POINT_COUNT): Point[] {
  return Array.from({ length: count }, (_, i) =>
    movePolar(center, degrees, length * (i / (count - 1) - 0.5)),
  );
}

/** Two rings, mirrored in both axes, so that x and y are exactly uncorrelated. */
function createCloud(halfWidth: number, halfHeight: number): Point[] {
  const createRing = (count: number, radius: number): Point[] =>
    Array.from({ length: count }, (_, i) => movePolar([0, 0], (360 * (i + 0.5)) / count, radius));
  return [...createRing(12, 1), ...createRing(8, 0.5)].map(([x, y]) =>
    addScaled(CENTER, [halfWidth * x, halfHeight * y]),
  );
}

/** The errors of the first twenty points sum to 0, so the noise does not move a preset's centroid. */
function sampleErrors(): Point[] {
  const random = createRandom(SEED);
  const errors = Array.from({ length: MAX_POINTS }, (): Point => [random.normal(), random.normal()]);
  const sum = errors.slice(0, PRESET_POINT_COUNT).reduce((total, error) => addScaled(total, error));
  return errors.map((error) => addScaled(error, sum, -1 / PRESET_POINT_COUNT));
}
