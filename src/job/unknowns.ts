// The readings of a calibration's unknowns, from a table of their own.
import { formatList, quoteText } from "../format/text.ts";
import { InputError } from "../table/error.ts";
import type { Column } from "../table/schema/schema.ts";
import type { Table } from "../table/table.ts";
import { readJobPoints } from "./read.ts";

export interface Unknown {
  readonly name: string;
  readonly readings: readonly number[];
}

/** A column that numbers the replicates of a sample does not identify the sample. */
const REPLICATE_COLUMN = /^rep(?:licate|eat)?s?\.?(?: ?(?:no\.?|number|#))?$/i;

/** Rows whose other cells are all equal are replicates of one unknown. `yName` is the standards' column of y. */
export async function readUnknowns(
  table: Table,
  yName = "y",
): Promise<{ unknowns: Unknown[]; notes: string[] }> {
  const { columns } = table.schema;
  const readingColumns = findReadingColumns(columns, yName);
  const nameColumns = [...columns.keys()].filter(
    (i) => !readingColumns.includes(i) && !REPLICATE_COLUMN.test(columns[i].name),
  );
  const readingsByName = new Map<string, number[]>();
  for (const column of readingColumns) {
    const position = `#${column + 1}`;
    const { description, groups } = await readJobPoints(
      table,
      { kind: "fit", x: position, y: position },
      { keepRows: true },
    );
    const values = groups[0].points.y.values();
    for (const { line, cells, status } of description.rows ?? []) {
      const name = nameColumns.flatMap((i) => cells[i] || []).join(", ") || `line ${line}`;
      const readings = readingsByName.get(name) ?? [];
      if (status === "fitted") readings.push(values.next().value as number);
      readingsByName.set(name, readings);
    }
  }
  const all = [...readingsByName].map(([name, readings]) => ({ name, readings }));
  const unknowns = all.filter(({ readings }) => readings.length > 0);
  if (unknowns.length === 0) throw new InputError("No row has a reading.");
  const emptyNames = all.flatMap(({ name, readings }) => (readings.length === 0 ? quoteText(name) : []));
  return {
    unknowns,
    notes: emptyNames.length > 0 ? [`Skipped unknowns with no reading: ${formatList(emptyNames)}.`] : [],
  };
}

/** The columns named like y, or else the numeric columns if they are one series, such as rep1 and rep2. */
function findReadingColumns(columns: readonly Column[], yName: string): number[] {
  const getStem = (name: string): string => name.toLowerCase().replace(/[\s_.#-]*\d{1,2}$/, "");
  const indices = [...columns.keys()];
  const named = indices.filter((i) =>
    [columns[i].name.toLowerCase(), getStem(columns[i].name)].includes(yName.toLowerCase()),
  );
  if (named.length > 0) return named;
  const numeric = indices.filter(
    (i) => columns[i].kind === "number" && !REPLICATE_COLUMN.test(columns[i].name),
  );
  const isSeries = numeric.every(
    (i) => columns[i].isNamed && getStem(columns[i].name) === getStem(columns[numeric[0]].name),
  );
  if (numeric.length === 1 || (numeric.length > 1 && isSeries)) return numeric;
  const names = formatList(columns.map(({ name }) => quoteText(name)));
  throw new InputError(
    `Expected the readings in a column named ${quoteText(yName)}, or in the only numeric column. The columns are ${names}.`,
  );
}
