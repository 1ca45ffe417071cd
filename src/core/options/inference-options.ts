// Options of `analyze` that select intervals, tests and predictions.
import { METHOD_NAMES, type OptionTable } from "./descriptor.ts";

export const INFERENCE_OPTIONS = {
  method: { type: "choice", choices: METHOD_NAMES, default: "total", methods: METHOD_NAMES },
  level: {
    type: "probability",
    range: { above: 0, below: 1 },
    default: 0.95,
    methods: METHOD_NAMES,
    label: "Confidence level",
    help: "confidence level",
  },
  intervals: {
    type: "choice",
    choices: ["auto", "classical", "sandwich"],
    default: "auto",
    methods: ["vertical", "total", "reduced-major-axis", "robust"],
    label: "Intervals",
    help: "classical assumes one variance, sandwich allows unequal scatter, auto tests for it",
  },
  nullSlope: {
    type: "number",
    default: 0,
    methods: METHOD_NAMES,
    label: "Test the slope against",
    help: "show the p-value of this slope; 0 tests for a trend",
  },
  at: {
    type: "x-values",
    methods: METHOD_NAMES,
    label: "Predict y at x",
    help: "predict y at these values of x",
  },
  atY: {
    type: "y-readings",
    methods: METHOD_NAMES,
    label: "Estimate x from y",
    help: "estimate x from these readings of y",
  },
} as const satisfies OptionTable;
