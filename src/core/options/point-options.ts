// The options of the fits that need only moments. A table of their own keeps those bundles small.
import type { OptionTable } from "./descriptor.ts";

export const POINT_OPTIONS = {
  x: { type: "column" },
  y: { type: "column" },
  missing: { type: "choice", choices: ["error", "skip"], default: "error" },
  weights: {
    type: "column",
    range: { min: 0 },
    choices: ["1/x", "1/x^2"],
    methods: ["vertical", "total", "deming", "reduced-major-axis", "space"],
    label: "Weights",
    help: "weights, as 1/σ²",
  },
  through: {
    type: "point",
    methods: ["vertical", "total", "york"],
    label: "Through the point",
    help: "a point that the line must contain",
  },
} as const satisfies OptionTable;
