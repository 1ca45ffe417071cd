// A table of the report.

import type { JSX } from "preact";
import { typesetMinus } from "../../format/numbers.ts";
import { formatCount } from "../../format/text.ts";
import { measureText, SMALL_TEXT } from "../../plot/text.ts";
import { fitTable, type Grid, MAX_LABEL_WIDTH } from "./table-layout.ts";

export interface ReportTable extends Grid {
  readonly title: string;
  /** The number of rows that exist, if `rows` holds only the first of them. */
  readonly rowCount?: number;
}

/** About 40 printed pages. A browser takes seconds to lay out a much longer table. */
export const MAX_ROW_COUNT = 2000;
/** A table with no more rows than this is kept on one page. */
const MAX_UNBROKEN_ROW_COUNT = 20;

export function Table({ title, head, rows, labels, rowCount = rows.length }: ReportTable): JSX.Element {
  const shown = rows.slice(0, MAX_ROW_COUNT);
  return (
    <>
      <h3>{title}</h3>
      {rowCount > shown.length && (
        <p class="remark">
          The first {formatCount(shown.length)} of {formatCount(rowCount)} rows. The JSON output and the
          residual file have no limit.
        </p>
      )}
      {fitTable({ head: head.map((text) => text.replace("% CI", "%\u00a0CI")), rows: shown, labels }).map(
        (part) => renderGrid(part, title),
      )}
    </>
  );
}

function renderGrid({ head, rows, labels }: Grid, title: string): JSX.Element {
  const getClass = (text: string, column: number): string | undefined => {
    if (column >= labels) return undefined;
    return measureText(text, SMALL_TEXT) > MAX_LABEL_WIDTH ? "text long" : "text";
  };
  const renderCell = (text: string, column: number): JSX.Element =>
    column < labels ? (
      <th scope="row" class={getClass(text, column)}>
        {text}
      </th>
    ) : (
      <td>{typesetMinus(text)}</td>
    );
  return (
    <div class={rows.length > MAX_UNBROKEN_ROW_COUNT ? "scroll" : "scroll short"} tabindex={0}>
      <table aria-label={title}>
        <thead>
          <tr>
            {head.map((text, column) => (
              <th scope="col" class={getClass(text, column)}>
                {text}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>{row.map(renderCell)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
