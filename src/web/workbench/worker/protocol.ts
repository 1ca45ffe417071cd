// The messages between the page and its workers. Every request carries all that it depends on,
// so a worker can be terminated at any moment and a new one can continue.
import type { Job } from "../../../job/job.ts";
import type { TextTable } from "../../../output/tables/index.ts";
import type { Figure, PointPosition } from "../../../plot/figure.ts";
import type { FigureOptions, View } from "../../../plot/options.ts";
import type { CellEdit, GridRow } from "../../../table/grid.ts";
import type { LineRange } from "../../../table/line-range.ts";
import type { ReadOptions } from "../../../table/options.ts";
import type { Column, Schema } from "../../../table/schema/schema.ts";
import type { Problem } from "../model/problem.ts";
import type { Project, Source } from "../model/project.ts";

export interface TableRequest {
  readonly source: Source;
  readonly readOptions: ReadOptions;
}

export interface FitRequest extends TableRequest {
  readonly edits: readonly CellEdit[];
  readonly job: Job;
}

export interface ChartRequest extends FitRequest {
  readonly figureOptions: FigureOptions;
}

/** In CSS pixels. */
export interface FigureSize {
  readonly width: number;
  readonly maxPanelHeight: number;
}

export interface FigureRequest extends ChartRequest, FigureSize {}

export interface TableInfo {
  readonly schema: Schema;
  /** For a workbook: all its sheets, and the one that was read. */
  readonly sheets?: readonly string[];
  readonly sheet?: string;
}

/** One of the tables in a sheet or a text file. */
export interface BlockInfo {
  readonly lines: LineRange;
  readonly columnNames: readonly string[];
}

export interface GridInfo {
  readonly rowCount: number;
  /** Appended rows are numbered from the next line. */
  readonly lastLine: number;
  readonly columns: readonly (Column & { readonly maxLength: number })[];
}

export interface Results {
  readonly tables: readonly TextTable[];
  readonly notes: readonly string[];
  readonly criteria: readonly string[];
  readonly views: readonly View[];
}

export interface RowStatus {
  readonly kind: "fitted" | "outlier" | "skipped" | "excluded" | "invalid";
  readonly text: string;
}

/** The status of a line is `statuses[indexByLine[line]]`. */
export interface RowStatuses {
  readonly indexByLine: Uint32Array;
  readonly statuses: readonly (RowStatus | undefined)[];
}

/** What the command must read to get the page's result. */
export interface CommandInput extends Pick<FitRequest, "readOptions" | "job"> {
  readonly fileName: string;
}

export const POINTS_FILE = "points.json";

export type ExportFormat = "svg" | "csv" | "json" | "html" | "points";

export interface TableServices {
  listBlocks(request: TableRequest): Promise<BlockInfo[]>;
  openTable(request: TableRequest): Promise<TableInfo>;
  readGrid(request: TableRequest): Promise<GridInfo>;
  getRows(request: TableRequest & { start: number; end: number }): Promise<GridRow[]>;
  findRowIndex(request: TableRequest & { line: number }): Promise<number>;
  /** The lines of `to` whose cells equal those of the rows of `from` in `ranges`. */
  matchRows(request: { from: TableRequest; to: TableRequest; ranges: LineRange[] }): Promise<number[]>;
  getCommandInput(request: FitRequest): Promise<CommandInput>;
  writeEditedTable(request: TableRequest & Pick<FitRequest, "edits">): Promise<Blob>;
  readProject(file: Source): Promise<Project | undefined>;
  writeProject(project: Project): Promise<Blob>;
}

export interface FitServices {
  fit(request: FitRequest): Promise<Results>;
  getRowStatuses(request: FitRequest): Promise<RowStatuses>;
  createProgram(request: FitRequest): Promise<string>;
  drawFigure(request: FigureRequest): Promise<Figure>;
  locateRow(request: FigureRequest & { line: number }): Promise<PointPosition | undefined>;
  findNearestRow(
    request: FigureRequest & { left: number; top: number; maxDistance: number },
  ): Promise<PointPosition | undefined>;
  exportFile(request: ChartRequest & { format: ExportFormat; command?: string }): Promise<Blob>;
}

export type Services = TableServices & FitServices;
export type ServiceName = keyof Services;

export interface Call {
  readonly id: number;
  readonly name: ServiceName;
  readonly request: unknown;
}

export type Reply =
  { id: number; value: unknown } | { id: number; problem: Problem } | { fractionRead: number };
