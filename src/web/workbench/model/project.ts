// All of the user's work, as an immutable value. Undo, session storage and the project file each hold such values.
import type { CellEdit } from "../../../table/grid.ts";
import { type FieldName, type Fields, omitFields, selectFields } from "./fields.ts";
import { listOwnFields, PRESETS, type PresetName } from "./presets.ts";

export const ORIGINS = ["file", "text", "sample"] as const;

export interface Source {
  /** Distinguishes two files of one name. */
  readonly id: string;
  readonly name: string;
  readonly blob: Blob;
  readonly origin: (typeof ORIGINS)[number];
}

/** Edits address cells by line and column, so they apply only under the options that locate those cells. */
export interface EditSet {
  readonly layout: Fields;
  /** At most one for each cell. */
  readonly cells: readonly CellEdit[];
}

export interface Project {
  readonly source: Source;
  readonly preset: PresetName;
  readonly fields: Fields;
  /** The fields of other presets, kept for when the user returns to them. */
  readonly inactiveFields: Fields;
  /** The source itself never changes. */
  readonly edits: readonly EditSet[];
}

/** The fields that refer to the lines of one sheet. */
const LINE_FIELDS: readonly FieldName[] = ["header", "rows", "exclude"];

/** The reading options that locate cells, as opposed to interpreting them. */
export const LAYOUT_FIELDS: readonly FieldName[] = ["sheet", "header", "rows", "delimiter"];

export function createSource(name: string, blob: Blob, origin: Source["origin"]): Source {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), name, blob, origin };
}

export function createProject(source: Source, preset: PresetName = "line", fields: Fields = {}): Project {
  return {
    source,
    preset,
    fields: { ...PRESETS[preset].defaults, ...fields },
    inactiveFields: {},
    edits: [],
  };
}

export function setFields(project: Project, changes: Fields): Project {
  const isSheetChanged = "sheet" in changes && changes.sheet !== project.fields.sheet;
  const kept = omitFields(project.fields, isSheetChanged ? LINE_FIELDS : []);
  return { ...project, fields: omitFields({ ...kept, ...changes }, []) };
}

/** The old preset's own fields become inactive, and those of the new one become active again. */
export function setPreset(project: Project, preset: PresetName): Project {
  const [oldNames, newNames] = [project.preset, preset].map(listOwnFields);
  const inactive = { ...project.inactiveFields, ...selectFields(project.fields, oldNames) };
  const shared = omitFields(project.fields, ["method", "view", ...oldNames]);
  return {
    ...project,
    preset,
    fields: { ...PRESETS[preset].defaults, ...selectFields(inactive, newNames), ...shared },
    inactiveFields: omitFields(inactive, newNames),
  };
}

/** `sheet` is the sheet that was read, which the fields need not name. */
export function getEdits(project: Project, sheet: string | undefined): readonly CellEdit[] {
  return findEditSet(project, getLayout(project, sheet))?.cells ?? [];
}

export function addEdits(project: Project, sheet: string | undefined, added: readonly CellEdit[]): Project {
  const layout = getLayout(project, sheet);
  const existing = findEditSet(project, layout);
  const byCell = new Map(
    [...(existing?.cells ?? []), ...added].map((edit) => [`${edit.line} ${edit.column}`, edit]),
  );
  const others = project.edits.filter((set) => set !== existing);
  return { ...project, edits: [...others, { layout, cells: [...byCell.values()] }] };
}

export function clearEdits(project: Project, sheet: string | undefined): Project {
  const existing = findEditSet(project, getLayout(project, sheet));
  return { ...project, edits: project.edits.filter((set) => set !== existing) };
}

function getLayout({ fields }: Project, sheet: string | undefined): Fields {
  return selectFields({ ...fields, sheet }, LAYOUT_FIELDS);
}

function findEditSet({ edits }: Project, layout: Fields): EditSet | undefined {
  return edits.find((set) => LAYOUT_FIELDS.every((name) => set.layout[name] === layout[name]));
}
