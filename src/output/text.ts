// An outcome as aligned tables for a terminal.
import { escapeControlCharacters } from "../format/text.ts";
import type { OutcomeStream } from "../job/outcome.ts";
import { describeCriteria } from "./notes.ts";
import { describeUnits } from "./tables/fits.ts";
import { createResultTables, type TextTable } from "./tables/index.ts";

/** Yields nothing if no line was fitted. */
export function* generateOutcomeText(outcome: OutcomeStream): Generator<string> {
  const tables = createResultTables(outcome);
  if (tables.length === 0) return;
  const units = describeUnits(outcome);
  yield* generateText(
    `x: ${outcome.x.label}, y: ${outcome.y.label}${units ? `; ${units}` : ""}`,
    tables,
    describeCriteria(outcome.job),
  );
}

export function* generateText(
  heading: string,
  tables: readonly TextTable[],
  footer: readonly string[],
): Generator<string> {
  yield `${escapeControlCharacters(heading)}\n`;
  for (const table of tables) {
    yield "\n";
    yield* generateAlignedRows(table);
  }
  if (footer.length > 0) yield `\n${footer.join("\n")}\n`;
}

function* generateAlignedRows({ head, rows, labels }: TextTable): Generator<string> {
  const escapeLabel = (cell: string, column: number): string =>
    column < labels ? escapeControlCharacters(cell) : cell;
  const lines = [head, ...rows];
  const widths = head.map((_, column) =>
    lines.reduce((width, line) => Math.max(width, escapeLabel(line[column], column).length), 0),
  );
  for (const line of lines) {
    const cells = line.map((cell, column) =>
      column < labels ? escapeLabel(cell, column).padEnd(widths[column]) : cell.padStart(widths[column]),
    );
    yield `${cells.join("  ").trimEnd()}\n`;
  }
}
