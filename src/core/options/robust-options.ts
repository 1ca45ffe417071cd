// Options of the randomized searches.
import { FitError } from "../error.ts";
import { METHOD_NAMES, type OptionTable, type OptionTarget } from "./descriptor.ts";

const INLIER_TARGETS = [...METHOD_NAMES, "space"] as const;

export const ROBUST_OPTIONS = {
  outliers: {
    type: "choice",
    choices: ["keep", "exclude"],
    default: "keep",
    methods: INLIER_TARGETS,
    label: "Outliers",
    help: "whether to detect outliers and fit only the inliers",
  },
  count: {
    type: "integer",
    range: { min: 1 },
    methods: ["lines"],
    label: "Number of lines",
    help: "number of lines; estimated by default",
  },
  maxGap: {
    type: "number",
    range: { above: 0 },
    methods: ["lines"],
    label: "Maximum gap",
    help: "split a line at any longer gap between its points",
  },
  threshold: {
    type: "number",
    range: { above: 0 },
    methods: [...INLIER_TARGETS, "lines"],
    label: "Inlier threshold",
    help: "maximum distance of an inlier from the fit; estimated by default",
  },
  seed: {
    type: "integer",
    // The generator reads 32 bits, signed or unsigned.
    range: { min: -(2 ** 31), max: 2 ** 32 - 1 },
    default: 1,
    methods: [...INLIER_TARGETS, "lines"],
    label: "Random seed",
    help: "seed of the random number generator",
  },
} as const satisfies OptionTable;

export interface OutlierOptions {
  /** `"exclude"` detects outliers, fits only the inliers and adds `inliers` to the result. Default `"keep"`. */
  readonly outliers?: "keep" | "exclude";
  /** The maximum distance of an inlier from the fit. Without it, the noise is estimated. */
  readonly threshold?: number;
  /** Selects the random sample. An integer of at most 32 bits; default 1. */
  readonly seed?: number;
}

/** Whether `target` separates inliers from outliers under these options. */
export function excludesOutliers({ outliers }: OutlierOptions, target: OptionTarget): boolean {
  return outliers === "exclude" || target === "robust" || target === "lines";
}

/** Refuses a `threshold` that nothing would read, and `outliers: "keep"` for the method that cannot keep them. */
export function validateOutlierOptions(options: OutlierOptions, target: OptionTarget): void {
  if (options.threshold !== undefined && !excludesOutliers(options, target)) {
    throw new FitError("invalid-input", 'has no effect unless outliers is "exclude".', {
      option: "threshold",
      subject: "threshold",
    });
  }
  if (options.outliers === "keep" && target === "robust") {
    throw new FitError("invalid-input", 'cannot be "keep" for the robust method. Use the total method.', {
      option: "outliers",
      subject: "outliers",
    });
  }
}
