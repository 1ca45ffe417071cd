// The jobs that a user can start from. A preset selects defaults and which fields come first; it hides no option.
import type { Method } from "../../../core/options/descriptor.ts";
import { type FieldName, type Fields, FLAG_TEXT, listKeys } from "./fields.ts";

export interface Preset {
  readonly title: string;
  readonly kind: "fit" | "lines";
  /** Set when the preset is chosen, and cleared when another is. */
  readonly defaults: Fields;
  /** The methods that suit the job. Absent if all do. */
  readonly methods?: readonly Method[];
  /** The fields shown outside "More options", where the method accepts them. */
  readonly primaryFields: readonly FieldName[];
  /** Besides x and y. */
  readonly requiredFields?: readonly FieldName[];
  /** What x and y are in this job. */
  readonly roles?: { readonly x: string; readonly y: string };
}

export type PresetName = "line" | "trend" | "calibration" | "agreement" | "errors" | "groups" | "lines";

export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  line: { title: "Fit a line", kind: "fit", defaults: {}, primaryFields: ["log", "outliers", "at"] },
  trend: {
    title: "Test a trend",
    kind: "fit",
    defaults: { method: "vertical", nullSlope: "0" },
    methods: ["vertical", "theil-sen"],
    primaryFields: ["per", "nullSlope", "outliers", "at"],
    roles: { x: "time, dose or position", y: "measured value" },
  },
  calibration: {
    title: "Calibrate",
    kind: "fit",
    defaults: { method: "vertical", calibration: FLAG_TEXT },
    methods: ["vertical", "york"],
    primaryFields: ["atY", "weights", "through"],
    roles: { x: "known value of each standard", y: "reading" },
  },
  agreement: {
    title: "Compare two methods",
    kind: "fit",
    defaults: { method: "passing-bablok", agreement: FLAG_TEXT },
    methods: ["passing-bablok", "deming"],
    primaryFields: ["at"],
    roles: { x: "reference method", y: "new method" },
  },
  errors: {
    title: "Use stated errors",
    kind: "fit",
    defaults: { method: "york" },
    methods: ["york"],
    primaryFields: ["at", "through"],
  },
  groups: {
    title: "Compare groups",
    kind: "fit",
    defaults: { method: "vertical", compare: FLAG_TEXT },
    methods: ["vertical", "reduced-major-axis", "total"],
    primaryFields: ["log", "outliers"],
    requiredFields: ["by"],
  },
  lines: {
    title: "Find several lines",
    kind: "lines",
    defaults: {},
    primaryFields: ["count", "maxGap", "threshold"],
  },
};

/** These mean the same in every job. */
const SHARED_FIELDS: readonly FieldName[] = ["method", "log", "outliers", "at"];

/** The fields that ask the preset's own question, and would be unexpected in another job. */
export function listOwnFields(name: PresetName): FieldName[] {
  const { defaults, primaryFields, requiredFields = [] } = PRESETS[name];
  return [...listKeys(defaults), ...primaryFields, ...requiredFields].filter(
    (field) => !SHARED_FIELDS.includes(field),
  );
}
