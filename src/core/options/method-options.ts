// Options that select a method's error model or variant.
import type { OptionTable } from "./descriptor.ts";
import { POINT_OPTIONS } from "./point-options.ts";

export const METHOD_OPTIONS = {
  z: { type: "column", methods: ["space"] },
  varianceRatio: {
    type: "number",
    range: { above: 0 },
    default: 1,
    methods: ["deming"],
    label: "Error variance, y ÷ x",
    help: "variance of the errors in y over that in x",
  },
  errors: {
    type: "choice",
    choices: ["constant", "proportional"],
    default: "constant",
    methods: ["deming"],
    label: "Errors are",
    help: "whether errors grow with the value",
  },
  xReplicate: {
    type: "column",
    methods: ["deming"],
    label: "Duplicate readings of x",
    help: "second reading of each x",
  },
  yReplicate: {
    type: "column",
    methods: ["deming"],
    label: "Duplicate readings of y",
    help: "second reading of each y",
  },
  sx: {
    type: "column-or-number",
    range: { min: 0 },
    default: 0,
    methods: ["york"],
    label: "Errors of x",
    help: "standard errors of x",
  },
  sy: {
    type: "column-or-number",
    range: { min: 0 },
    methods: ["york"],
    label: "Errors of y",
    help: "standard errors of y",
  },
  rho: {
    type: "column-or-number",
    range: { min: -1, max: 1 },
    default: 0,
    methods: ["york"],
    label: "Error correlation",
    help: "correlation of the two errors",
  },
  variant: {
    type: "choice",
    choices: ["classic", "equivariant"],
    default: "classic",
    methods: ["passing-bablok"],
    label: "Variant",
    help: "which form of the method",
  },
} as const satisfies OptionTable;

/** The options of every fit that is not randomized. */
export const FIT_OPTIONS = /* @__PURE__ */ Object.assign({}, POINT_OPTIONS, METHOD_OPTIONS);
