// The services that read and write tables and projects.
import type { GridRow } from "../../../table/grid.ts";
import { containsLine } from "../model/exclusions.ts";
import { readProjectFile, writeProjectFile } from "../storage/project-file.ts";
import { describeEditedInput, formatEditedTable } from "./edited-table.ts";
import type { TableServices } from "./protocol.ts";
import { getGrid, getTable } from "./table-cache.ts";

export const tableServices: TableServices = {
  async listBlocks(request) {
    const { blocks } = await getTable(request);
    return blocks.map(({ firstLine, lastLine, columns }) => ({
      lines: [firstLine, lastLine],
      columnNames: columns.map(({ name }) => name),
    }));
  },
  async openTable(request) {
    const { schema, sheets, sheet } = await getTable(request);
    return { schema, sheets, sheet };
  },
  readGrid: async (request) => (await getGrid(request)).getInfo(),
  getRows: async (request) => [...(await getGrid(request)).listRows(request.start, request.end)],
  findRowIndex: async (request) => (await getGrid(request)).findRowIndex(request.line),
  async matchRows({ from, to, ranges }) {
    const selected = (await getGrid(from)).listRows().filter(({ line }) => containsLine(ranges, line));
    return matchRows([...selected], (await getGrid(to)).listRows());
  },
  async getCommandInput(request) {
    const { source, readOptions, job, edits } = request;
    if (edits.length === 0) return { fileName: source.name, readOptions, job };
    return describeEditedInput(await getGrid(request), request);
  },
  async writeEditedTable(request) {
    return new Blob([...formatEditedTable(await getGrid(request), request.edits)], { type: "text/csv" });
  },
  readProject: readProjectFile,
  writeProject: writeProjectFile,
};

/** For each of `selected`, the nearest line of `rows` that has the same cells and is not yet matched. */
function matchRows(selected: readonly GridRow[], rows: Iterable<GridRow>): number[] {
  const getKey = ({ cells }: GridRow): string => cells.join("\0");
  const candidates = new Map<string, Set<number>>(selected.map((row) => [getKey(row), new Set()]));
  for (const row of rows) candidates.get(getKey(row))?.add(row.line);
  return selected.flatMap((row) => {
    const lines = candidates.get(getKey(row));
    if (!lines?.size) return [];
    const getDistance = (line: number): number => Math.abs(line - row.line);
    const nearest = lines.has(row.line)
      ? row.line
      : lines.values().reduce((best, line) => (getDistance(line) < getDistance(best) ? line : best));
    lines.delete(nearest);
    return nearest;
  });
}
