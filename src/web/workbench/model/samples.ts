import type { Fields } from "./fields.ts";
import type { PresetName } from "./presets.ts";
import {
  createAssayTable,
  createCalibrationTable,
  createGrowthTable,
  createIsochronTable,
  createRoomTable,
  createWellTable,
} from "./sample-tables.ts";

export interface Sample {
  readonly preset: PresetName;
  readonly description: string;
  readonly fileName: string;
  readonly createTable: () => string;
  readonly fields: Fields;
}

export const SAMPLES: readonly Sample[] = [
  {
    preset: "trend",
    description: "Eight years of water levels in a well. How fast do they fall?",
    fileName: "synthetic-well.csv",
    createTable: createWellTable,
    fields: { per: "year" },
  },
  {
    preset: "calibration",
    description: "Absorbance of six standards. What is in three unknowns?",
    fileName: "synthetic-standards.csv",
    createTable: createCalibrationTable,
    fields: { atY: "Tap: 0.215\nRiver: 0.468 / 0.474\nWell: 0.702" },
  },
  {
    preset: "agreement",
    description: "Sixty specimens measured twice. Does the new assay read high?",
    fileName: "synthetic-assays.csv",
    createTable: createAssayTable,
    fields: { at: "4; 7; 11" },
  },
  {
    preset: "errors",
    description: "An isochron of twelve isotope ratios, each with its own correlated errors.",
    fileName: "synthetic-isochron.csv",
    createTable: createIsochronTable,
    fields: { x: "187Re/188Os", y: "187Os/188Os", sx: "2s Re", sy: "2s Os", rho: "rho", errorsAs: "2sigma" },
  },
  {
    preset: "groups",
    description: "Seedlings under three kinds of light. Do they grow at one rate?",
    fileName: "synthetic-seedlings.csv",
    createTable: createGrowthTable,
    fields: { by: "Light" },
  },
  {
    preset: "lines",
    description: "One sweep of a laser around a cluttered room. Where are the walls?",
    fileName: "synthetic-room.csv",
    createTable: createRoomTable,
    fields: {},
  },
];
