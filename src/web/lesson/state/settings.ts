// The state of every control but the points. The sliders and the link parser share these ranges.

export interface Range {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

export const NOISE: Range = { min: 0, max: 1.5, step: 0.01 };
export const ROTATION: Range = { min: -180, max: 180, step: 1 };

export const CHAPTERS = [
  "start",
  "least-squares",
  "vertical",
  "total",
  "variances",
  "which",
  "deming",
  "units",
  "recap",
  "homography",
  "cures",
] as const;

export type Chapter = (typeof CHAPTERS)[number];

/** The figures that can be embedded. `plot` is the stage alone, in any chapter. */
export const FIGURE_CHAPTERS = {
  plot: undefined,
  experiments: "start",
  "own-line": "least-squares",
  "normal-equations": "vertical",
  eigenvectors: "total",
  "both-ways": "total",
  "error-curve": "variances",
  simulation: "which",
  deming: "deming",
  units: "units",
  homography: "homography",
  "linear-system": "homography",
  cures: "cures",
} as const satisfies Record<string, Chapter | undefined>;

export type FigureName = keyof typeof FIGURE_CHAPTERS;

export const RANGES = {
  ownAngle: { min: -90, max: 90, step: 0.5 },
  /** In frame units. The slider covers the part of this range that the points need. */
  ownOffset: { min: -1e7, max: 1e7, step: 0.02 },
  turn: { min: -90, max: 90, step: 0.1 },
  /** In frame units. */
  errorX: { min: 0, max: 2, step: 0.05 },
  errorY: { min: 0, max: 2, step: 0.05 },
  /** The common logarithm of Deming's δ. */
  logRatio: { min: -4, max: 4, step: 0.02 },
} satisfies Record<string, Range>;

const SWITCHES = { vertical: true, total: true, perpendicular: false, best: false, worst: false };

export type RangeName = keyof typeof RANGES;
export type SwitchName = keyof typeof SWITCHES;
export type Settings = Readonly<
  Record<RangeName, number> & Record<SwitchName, boolean> & { chapter: Chapter }
>;

export const DEFAULT_SETTINGS: Settings = {
  ...SWITCHES,
  ownAngle: 12,
  ownOffset: 0.8,
  turn: -10,
  errorX: 1,
  errorY: 1,
  logRatio: 0.6,
  chapter: "start",
};
