type Cell = string | number | undefined;

function formatCell(cell: Cell): string {
  if (typeof cell !== "number") return cell ?? "–";
  return cell.toLocaleString("en-US", Number.isInteger(cell) ? {} : { maximumSignificantDigits: 3 });
}

/** Prints a Markdown table, with a dash for a missing figure. */
export function printTable(title: string, rows: Record<string, Cell>[]): void {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const lines = [names, ...rows.map((row) => names.map((name) => formatCell(row[name])))];
  const widths = names.map((_, i) => Math.max(3, ...lines.map((line) => line[i].length)));
  const rule = widths.map((width, i) => "-".repeat(width - 1) + (i === 0 ? "-" : ":"));
  console.log(`\n${title}\n`);
  for (const line of lines.toSpliced(1, 0, rule)) {
    const cells = line.map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i])));
    console.log(`| ${cells.join(" | ")} |`);
  }
}
