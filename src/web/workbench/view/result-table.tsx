// A table of results. One that is wider than its container becomes a list, so that no number is clipped.
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { typesetMinus } from "../../../format/numbers.ts";
import { formatCount } from "../../../format/text.ts";
import { METHODS } from "../../../inference/methods.ts";
import type { TextTable } from "../../../output/tables/index.ts";

/** More rows than anyone reads on a page, and few enough to render at once. */
const MAX_ROW_COUNT = 200;

const METHOD_TITLES = new Map(Object.entries(METHODS).map(([name, { title }]) => [name, title]));

export function ResultTable({ table }: { table: TextTable }): JSX.Element {
  const { title, head, rows, labels } = table;
  const id = useId();
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (container.current ? stackOnOverflow(container.current) : undefined), [table]);
  const getClass = (column: number): string => (column < labels ? "label" : "number");
  const methodColumn = head.lastIndexOf("method");
  const formatCell = (cell: string, column: number): string => {
    if (column >= labels) return cell.replace(/(?<!\d)-/g, typesetMinus);
    return (column === methodColumn && METHOD_TITLES.get(cell)) || cell;
  };
  return (
    <div class="result-table" ref={container} data-table={table.id}>
      <h2 id={id}>{title}</h2>
      <table aria-labelledby={id}>
        <thead>
          <tr>
            {head.map((name, column) => (
              <th scope="col" class={getClass(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MAX_ROW_COUNT).map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={getClass(column)} data-name={head[column]}>
                  {formatCell(cell, column)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MAX_ROW_COUNT && (
        <p class="hint">
          The first {MAX_ROW_COUNT} of {formatCount(rows.length)} rows. The JSON export has them all.
        </p>
      )}
    </div>
  );
}

/** Returns a function that stops watching `container`. */
function stackOnOverflow(container: HTMLElement): () => void {
  const update = (): void => {
    container.classList.remove("is-stacked");
    container.classList.toggle("is-stacked", container.scrollWidth > container.clientWidth);
  };
  update();
  // The fonts may arrive later, and the container's width follows only the window's.
  document.fonts.ready.then(update);
  addEventListener("resize", update);
  return () => removeEventListener("resize", update);
}
