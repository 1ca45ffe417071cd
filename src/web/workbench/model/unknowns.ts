// Unknowns that are typed or pasted with their names, one on each line.
import { isNumberLike } from "./columns.ts";

/** "Sample A: 0.41 / 0.43", or the same as cells separated by tabs. */
const NAMED_LINE = /^([^\t:]+)[\t:]\s*(.+)$/;

/** The text of the field `atY` without its names, and the names if it has any. */
export function splitUnknownNames(text: string): { readings: string; names?: string[] } {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const unknowns = lines.map((line) => {
    const [, name, cells] = NAMED_LINE.exec(line) ?? [];
    const isNamed = name !== undefined && /\p{L}/u.test(name) && !isNumberLike(name);
    return isNamed ? { name: name.trim(), readings: cells } : { name: "", readings: line };
  });
  if (unknowns.every(({ name }) => name === "")) return { readings: text };
  return {
    // Each line is then one unknown, so its values are replicates.
    readings: unknowns.map(({ readings }) => readings.replace(/\s*[;/]\s*|,?\s+/g, "/")).join("\n"),
    names: unknowns.map(({ name }) => name),
  };
}
