// How fields refer to the columns of a table.
import { chooseColumns } from "../../../job/columns.ts";
import { UsageError } from "../../../job/usage-error.ts";
import { InputError } from "../../../table/error.ts";
import type { Schema } from "../../../table/schema/schema.ts";
import {
  COLUMN_SEPARATOR,
  type Fields,
  getDescriptor,
  listKeys,
  parseFields,
  selectFields,
} from "./fields.ts";

/** Text that was typed as a number or a percentage, valid or not. */
const NUMBER_LIKE = /^[-−+]?[\d.,][-+\d.,e\s]*%?$/i;

/** A column's name, or its position ("#2") if the name is shared, unprintable, or would parse as something else. */
export function getColumnKeys({ columns }: Schema): string[] {
  const columnsByName = Map.groupBy(columns, ({ name }) => name);
  return columns.map(({ name }, index) => {
    const isShared = columnsByName.get(name)?.length !== 1;
    return isShared || NUMBER_LIKE.test(name) || /^$|\p{C}|^#\d+$/u.test(name) ? `#${index + 1}` : name;
  });
}

export function isNumberLike(text: string): boolean {
  return NUMBER_LIKE.test(text);
}

/** `fields` without the columns that the table lacks, and with the x and y that the command would choose. */
export function resolveColumns(schema: Schema, fields: Fields): Fields {
  const keys = getColumnKeys(schema);
  const validNames = listKeys(fields).filter((name) => {
    const { type, choices = [] } = getDescriptor(name);
    const text = fields[name] ?? "";
    if (!type.startsWith("column") || (type === "column-or-number" && isNumberLike(text))) return true;
    return text.split(COLUMN_SEPARATOR).every((key) => keys.includes(key) || choices.includes(key));
  });
  const valid = selectFields(fields, validNames);
  // The columns that have another role are no candidates.
  const columnFields = validNames.filter((name) => getDescriptor(name).type.startsWith("column"));
  try {
    const { x, y } = chooseColumns(schema, { kind: "fit", ...parseFields(valid, columnFields).values });
    return { ...valid, x: keys[x], y: keys[y] };
  } catch (error) {
    if (error instanceof InputError) return valid;
    throw error;
  }
}

/** Why the table cannot have an x and a y, if it has too few numeric columns. */
export function explainMissingAxes(schema: Schema): string | undefined {
  try {
    chooseColumns(schema, { kind: "fit" });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A `UsageError` only asks for a choice.
    if (!(error instanceof UsageError)) return error.message;
  }
}

export function haveSameColumns(first: Schema, second: Schema): boolean {
  const [firstKeys, secondKeys] = [first, second].map((schema) =>
    JSON.stringify(schema.columns.map(({ name }) => name)),
  );
  return firstKeys === secondKeys;
}
