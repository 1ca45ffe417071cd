import type { JSX } from "preact";
import type { TextTable } from "../../../output/tables/index.ts";
import { results } from "../state/analysis.ts";
import type { Results } from "../worker/protocol.ts";
import { ResultTable } from "./result-table.tsx";

export function ResultsPanel({ tables, notes, criteria }: Results): JSX.Element {
  const hasErrors = tables.some(({ rows }) => rows.some((row) => row.some((cell) => cell.includes("±"))));
  const explanations = [...criteria, ...(hasErrors ? ["± is one standard error."] : [])];
  return (
    <div class="results" aria-busy={results.isPending.value}>
      {tables.map((table) => (
        <ResultTable
          key={table.id}
          table={criteria.length === 1 && table.id !== "fits" ? omitMethodColumn(table) : table}
        />
      ))}
      <ul class="notes">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
        {explanations.map((explanation) => (
          <li key={explanation} class="hint">
            {explanation}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** With one method, only the first table needs to name it. */
function omitMethodColumn(table: TextTable): TextTable {
  const { head, rows, labels } = table;
  const column = head.slice(0, labels).lastIndexOf("method");
  if (column < 0) return table;
  return {
    ...table,
    head: head.toSpliced(column, 1),
    rows: rows.map((row) => row.toSpliced(column, 1)),
    labels: labels - 1,
  };
}
