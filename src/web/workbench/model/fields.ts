// The form's fields, one for each option descriptor. A field holds text as it was typed.
import type { TextOptionDescriptor } from "../../../core/options/text-option.ts";
import { parseFieldText } from "../../../job/field-text.ts";
import { getFlag, JOB_OPTIONS } from "../../../job/options.ts";
import { FIGURE_OPTIONS } from "../../../plot/options.ts";
import { InputError } from "../../../table/error.ts";
import { READ_OPTIONS } from "../../../table/options.ts";
import type { Problem } from "./problem.ts";

const DESCRIPTORS = { ...JOB_OPTIONS, ...READ_OPTIONS, ...FIGURE_OPTIONS };

export type FieldName = keyof typeof DESCRIPTORS;

/** An absent or empty field takes the option's default. */
export type Fields = Readonly<Partial<Record<FieldName, string>>>;

export const JOB_FIELDS = listKeys(JOB_OPTIONS);
export const READ_FIELDS = listKeys(READ_OPTIONS);
export const FIGURE_FIELDS = listKeys(FIGURE_OPTIONS);

/** The text of a flag that is set. */
export const FLAG_TEXT = "yes";
/** Separates the columns of a field that takes several. No column key contains it. */
export const COLUMN_SEPARATOR = "\n";

export function listKeys<Table extends object>(table: Table): (keyof Table)[] {
  return Object.keys(table) as (keyof Table)[];
}

export function isFieldName(name: string | undefined): name is FieldName {
  return name !== undefined && Object.hasOwn(DESCRIPTORS, name);
}

export function getDescriptor(name: FieldName): TextOptionDescriptor {
  return DESCRIPTORS[name];
}

export function getLabel(name: FieldName): string {
  return getDescriptor(name).label ?? name;
}

/** Names the control wherever a note names its flag. */
export function replaceFlags(text: string): string {
  return text.replace(/--[a-z][a-z-]*/g, (flag) => {
    const name = listKeys(DESCRIPTORS).find((candidate) => getFlag(candidate) === flag);
    return name ? `“${getLabel(name)}”` : flag;
  });
}

export function selectFields(fields: Fields, names: readonly FieldName[]): Fields {
  return Object.fromEntries(names.filter((name) => fields[name]).map((name) => [name, fields[name]]));
}

export function omitFields(fields: Fields, names: readonly FieldName[]): Fields {
  const remaining = listKeys(fields).filter((name) => !names.includes(name));
  return selectFields(fields, remaining);
}

/** The values of the fields among `names` that parse, and a problem for each one that does not. */
export function parseFields(
  fields: Fields,
  names: readonly FieldName[],
): { values: object; problems: Problem[] } {
  const values: Partial<Record<FieldName, unknown>> = {};
  const problems: Problem[] = [];
  for (const name of names) {
    const text = fields[name];
    if (!text) continue;
    try {
      values[name] = parseField(getDescriptor(name), text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push({ kind: "field", settings: [name], message: `${getLabel(name)}: ${error.message}` });
    }
  }
  return { values, problems };
}

function parseField(descriptor: TextOptionDescriptor, text: string): unknown {
  return descriptor.type === "column" && descriptor.isRepeatable
    ? text.split(COLUMN_SEPARATOR).flatMap((key) => parseFieldText(descriptor, key))
    : parseFieldText(descriptor, text);
}
