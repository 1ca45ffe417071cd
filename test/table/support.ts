import { readJobPoints } from "../../src/job/read.ts";
import { openTable } from "../../src/table/table.ts";

/** The points of the first group, with the description of the table. */
export async function readInput(input, job = {}, options = {}) {
  const table = await openTable(input, options);
  const { description, groups } = await readJobPoints(table, { kind: "fit", ...job });
  const { x, y, lines } = groups[0].points;
  return { description, groups, points: Array.from(x, (value, i) => [value, y[i]]), lines: [...lines] };
}

/** Bytes that arrive `chunkSize` at a time. */
export function createChunkedSource(bytes, chunkSize, canRepeat = false) {
  return {
    canRepeat,
    *chunks() {
      for (let start = 0; start < bytes.length; start += chunkSize)
        yield bytes.subarray(start, start + chunkSize);
    },
  };
}

/** Invented measurements, as a file writes them. */
export const X = ["1.0", "2.5", "3.0", "4.5", "6.0", "7.5", "9.0", "10.0"];
export const Y = ["2.13", "5.21", "5.87", "9.34", "11.92", "15.26", "17.81", "20.45"];
export const POINTS = X.map((x, i) => [+x, +Y[i]]);

/** One line for each of `POINTS`. */
export function formatRows(formatRow) {
  return X.map((x, i) => `${formatRow(x, Y[i], i + 1)}\n`).join("");
}
