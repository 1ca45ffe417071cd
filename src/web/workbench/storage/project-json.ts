// A project without the bytes of its source, as the project file and session storage hold it.
import { quoteText } from "../../../format/text.ts";
import { InputError } from "../../../table/error.ts";
import type { CellEdit } from "../../../table/grid.ts";
import { type Fields, isFieldName } from "../model/fields.ts";
import { PRESETS } from "../model/presets.ts";
import { type EditSet, ORIGINS, type Project, type Source } from "../model/project.ts";

const PROJECT_VERSION = 1;

export interface ProjectJson extends Omit<Project, "source"> {
  readonly version: number;
  readonly source: Pick<Source, "name" | "origin">;
}

export function toProjectJson({ source: { name, origin }, ...rest }: Project): ProjectJson {
  return { version: PROJECT_VERSION, source: { name, origin }, ...rest };
}

/** Throws an `InputError` unless `json`, which may be any parsed JSON, is a valid project. */
export function fromProjectJson(json: Partial<ProjectJson> | null, id: string, blob: Blob): Project {
  const { version, source, preset, fields, inactiveFields, edits } = json ?? {};
  if (typeof version === "number" && version > PROJECT_VERSION) {
    throw new InputError(
      `The project has format version ${version}, and this page reads up to ${PROJECT_VERSION}. Update orthofit.`,
    );
  }
  if (version !== PROJECT_VERSION) throw createDamageError("version");
  if (typeof source?.name !== "string" || !ORIGINS.includes(source.origin)) throw createDamageError("source");
  if (preset === undefined || !Object.hasOwn(PRESETS, preset)) throw createDamageError("preset");
  if (!Array.isArray(edits) || !edits.every(isValidEditSet)) throw createDamageError("edits");
  return {
    source: { id, name: source.name, origin: source.origin, blob },
    preset,
    fields: validateFields(fields, "fields"),
    inactiveFields: validateFields(inactiveFields, "inactiveFields"),
    edits,
  };
}

function validateFields(fields: Fields | undefined, part: string): Fields {
  if (!isRecord(fields)) throw createDamageError(part);
  for (const [name, text] of Object.entries(fields)) {
    // Ignoring an option could change the result silently.
    if (!isFieldName(name))
      throw new InputError(`The project has the unknown option ${quoteText(name)}. Update orthofit.`);
    if (typeof text !== "string") throw createDamageError(`${part}.${name}`);
  }
  return fields;
}

export function createDamageError(part: string): InputError {
  return new InputError(`The project is damaged: ${quoteText(part)} is missing or invalid.`);
}

function isValidEditSet(set: Partial<EditSet> | null): boolean {
  return isRecord(set?.layout) && Array.isArray(set.cells) && set.cells.every(isValidEdit);
}

function isValidEdit(edit: Partial<CellEdit> | null): boolean {
  const { line = 0, column = -1, text } = edit ?? {};
  const hasPosition = Number.isSafeInteger(line) && line >= 1 && Number.isSafeInteger(column) && column >= 0;
  return hasPosition && typeof text === "string";
}

function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
