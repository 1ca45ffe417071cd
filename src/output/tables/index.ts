// An outcome as tables of text, with the digits that each uncertainty supports.
import type { OutcomeStream } from "../../job/outcome.ts";
import { defineAgreementTable, defineDifferencesTable } from "./agreement.ts";
import { createComparisonTable } from "./comparison.ts";
import { defineEquationsTable, defineFitsTable, defineSlopeTestTable } from "./fits.ts";
import { defineCalibrationTable, definePredictionsTable, defineUnknownsTable } from "./predictions.ts";
import { TableBuilder, type TableFactory, type TextTable } from "./table.ts";

export type { TextTable };

const TABLE_FACTORIES: readonly TableFactory[] = [
  defineFitsTable,
  defineEquationsTable,
  defineSlopeTestTable,
  defineCalibrationTable,
  defineUnknownsTable,
  definePredictionsTable,
  defineAgreementTable,
  defineDifferencesTable,
];

/** The tables whose question the job asked. Iterates over the groups once. */
export function createResultTables(outcome: OutcomeStream): TextTable[] {
  const definitions = TABLE_FACTORIES.flatMap((defineTable) => defineTable(outcome) ?? []);
  const builders = definitions.map((definition) => new TableBuilder(definition, outcome.byColumns));
  for (const group of outcome.groups) {
    for (const [i, definition] of definitions.entries())
      builders[i].addRows(definition.createRows(group), group.keys);
  }
  const tables = [
    ...builders.map((builder) => builder.build()),
    createComparisonTable(outcome.comparisons ?? []),
  ];
  return tables.filter(({ head, labels }) => head.length > labels);
}
