// Reads pasted text or a file into a scene, with the table reader of the command and the workbench.

import type { TextOptionTable } from "../../../core/options/text-option.ts";
import { formatCount } from "../../../format/text.ts";
import type { Point } from "../../../index.ts";
import { chooseColumns } from "../../../job/columns.ts";
import { parseFieldText } from "../../../job/field-text.ts";
import { readJobPoints } from "../../../job/read.ts";
import { InputError } from "../../../table/error.ts";
import { READ_OPTIONS } from "../../../table/options.ts";
import type { Schema } from "../../../table/schema/schema.ts";
import { openTable } from "../../../table/table.ts";
import { computeBounds } from "../state/geometry.ts";
import { MAX_LABEL_LENGTH } from "../state/link.ts";
import { MAX_POINTS } from "../state/presets.ts";
import { createCustomScene, MAX_COORDINATE, type Scene } from "../state/scene.ts";

export interface ColumnIndices {
  readonly x: number;
  readonly y: number;
}

/** What the user has chosen for one source. */
export interface ReadChoices {
  /** Values of `READ_OPTIONS`, as typed. An empty text selects the default. */
  readonly optionTexts?: Readonly<Record<string, string>>;
  readonly skipInvalid?: boolean;
  readonly columnIndices?: ColumnIndices;
}

/** Whatever was determined before an `error` is present too, so that the form can offer a correction. */
export interface ReadResult {
  sheets?: readonly string[];
  sheet?: string;
  columnNames?: string[];
  columnIndices?: ColumnIndices;
  scene?: Scene;
  notes?: readonly string[];
  error?: InputError;
}

export const READ_DESCRIPTORS: TextOptionTable = READ_OPTIONS;

/** In bytes or characters. The reader runs on the main thread. */
const MAX_SIZE = 2e6;
const WORKBENCH_ADVICE = "Use a part of the data here, or all of it in the workbench.";

export async function readData(
  source: string | Blob,
  { optionTexts = {}, skipInvalid, columnIndices }: ReadChoices = {},
): Promise<ReadResult> {
  const result: ReadResult = {};
  try {
    if ((typeof source === "string" ? source.length : source.size) > MAX_SIZE) {
      throw new InputError(`The lesson reads at most ${MAX_SIZE / 1e6} MB. ${WORKBENCH_ADVICE}`);
    }
    const input = typeof source === "string" ? source : new Uint8Array(await source.arrayBuffer());
    const table = await openTable(input, parseReadOptions(optionTexts));
    result.sheets = table.sheets;
    result.sheet = table.sheet;
    result.columnNames = table.schema.columns.map(({ name }) => name);
    result.columnIndices = columnIndices ?? chooseDefaultColumns(table.schema);
    const { x, y } = result.columnIndices;
    const { description, groups } = await readJobPoints(table, {
      kind: "fit",
      skipInvalid,
      x: `#${x + 1}`,
      y: `#${y + 1}`,
    });
    const positions = groups.flatMap(({ points }) =>
      Array.from(points.x, (value, i): Point => [value, points.y[i]]),
    );
    validatePositions(positions);
    const [xLabel, yLabel] = (["x", "y"] as const).map((axis) => {
      const { label } = description[axis];
      const { isNamed } = description.schema.columns[description.columnIndices[axis]];
      return isNamed && label.toLowerCase() !== axis ? label.slice(0, MAX_LABEL_LENGTH).toWellFormed() : "";
    });
    result.scene = createCustomScene(positions, [xLabel, yLabel]);
    result.notes = description.notes;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    result.error = error;
    result.sheets ??= error.sheets;
  }
  return result;
}

function parseReadOptions(optionTexts: Readonly<Record<string, string>>): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  for (const [name, text] of Object.entries(optionTexts)) {
    try {
      if (text !== "") options[name] = parseFieldText(READ_DESCRIPTORS[name], text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${READ_DESCRIPTORS[name].label}: ${error.message}`, name);
    }
  }
  return options;
}

/** If the choice is ambiguous, the first two numeric columns. The form shows which were chosen. */
function chooseDefaultColumns(schema: Schema): ColumnIndices {
  try {
    const { x, y } = chooseColumns(schema, { kind: "fit" });
    return { x, y };
  } catch (error) {
    const [x, y] = schema.columns.flatMap(({ kind }, index) => (kind === "number" ? [index] : []));
    if (y === undefined) throw error;
    return { x, y };
  }
}

function validatePositions(positions: readonly Point[]): void {
  const count = positions.length;
  if (count < 2) throw new InputError(`A line needs at least 2 points, got ${count}.`);
  if (count > MAX_POINTS) {
    throw new InputError(
      `The lesson plots at most ${MAX_POINTS} points, got ${formatCount(count)}. ${WORKBENCH_ADVICE}`,
    );
  }
  const { center, halfSize } = computeBounds(positions);
  const isOutOfRange = (axis: number): boolean => {
    const size = halfSize[axis] || Math.abs(center[axis]) || 1;
    return size < 1 / MAX_COORDINATE || Math.abs(center[axis]) + size > MAX_COORDINATE;
  };
  if (isOutOfRange(0) || isOutOfRange(1)) {
    throw new InputError(
      "The lesson plots ranges from 1e-30 to 1e30. Change the units, or use the workbench.",
    );
  }
}
