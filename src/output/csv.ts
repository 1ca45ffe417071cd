// Text as CSV that a spreadsheet shows as text.
import Papa from "papaparse";

/** A spreadsheet evaluates a cell that starts with one of these characters. Signed values and missing ones are kept. */
const FORMULA = /^(?![-+][.,]?\d[\d.,:'’\s]*(?:[ed][-+]?\d+)?%?$|-+$|-nan$)[=+\-@\t\r]/i;

/** Prefixes a formula with an apostrophe. Quotes a cell where CSV needs it, or where it matches `quoted`. */
export function formatCsv(rows: readonly (readonly string[])[], quoted: RegExp): string {
  return Papa.unparse(rows as string[][], {
    newline: "\n",
    escapeFormulae: FORMULA,
    quotes: (cell: string) => quoted.test(cell),
  });
}
