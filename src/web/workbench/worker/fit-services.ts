// The services that hold the points. The page gets only text and laid-out figures.
import type { Outcome } from "../../../job/outcome.ts";
import { isMethodComparison } from "../../../job/questions.ts";
import { readJobPoints } from "../../../job/read.ts";
import { runJob } from "../../../job/run.ts";
import { formatOutcomeJson } from "../../../output/json.ts";
import { collectFitNotes, describeCriteria } from "../../../output/notes.ts";
import { generateResidualCsv } from "../../../output/residual-csv.ts";
import { createResultTables } from "../../../output/tables/index.ts";
import type { Chart } from "../../../plot/chart.ts";
import { computeLayout } from "../../../plot/layout.ts";
import { findNearestRow, locateRow } from "../../../plot/picking.ts";
import { renderSvg } from "../../../plot/svg.tsx";
import { createChart, getAvailableViews } from "../../../plot/views.ts";
import { applyEdits } from "../../../table/grid.ts";
import type { Table } from "../../../table/table.ts";
import { replaceFlags } from "../model/fields.ts";
import { createProgram } from "./program.ts";
import { formatPointsJson } from "./program-data.ts";
import type { ChartRequest, FigureRequest, FitRequest, FitServices } from "./protocol.ts";
import { computeRowStatuses } from "./row-statuses.ts";
import { getTable, getTableKey, memoizeLast } from "./table-cache.ts";

function getFitKey(request: FitRequest): unknown {
  return [getTableKey(request), request.edits, request.job];
}

async function getEditedTable(request: FitRequest): Promise<Table> {
  const table = await getTable(request);
  return request.edits.length === 0 ? table : applyEdits(table, request.edits);
}

const getOutcome = memoizeLast(getFitKey, async (request) =>
  runJob(await getEditedTable(request), request.job),
);

const getChart = memoizeLast(
  (request: ChartRequest) => [getFitKey(request), request.figureOptions],
  async (request) => createChart(await getOutcome(request), request.figureOptions),
);

async function getSizedChart(request: FigureRequest): Promise<Chart> {
  return { ...(await getChart(request)), maxPanelHeight: request.maxPanelHeight };
}

/** Reads the table again, because only two exports need every row's cells. */
async function getOutcomeWithRows(request: FitRequest): Promise<Outcome> {
  const { description } = await readJobPoints(await getEditedTable(request), request.job, { keepRows: true });
  return { ...(await getOutcome(request)), rows: description.rows };
}

export const fitServices: FitServices = {
  async fit(request) {
    const outcome = await getOutcome(request);
    return {
      tables: createResultTables(outcome),
      notes: [...collectFitNotes(outcome), ...outcome.notes].map(replaceFlags),
      criteria: describeCriteria(outcome.job),
      views: getAvailableViews(outcome).filter(
        (view) => isMethodComparison(outcome.job) || !view.endsWith("difference"),
      ),
    };
  },
  getRowStatuses: async (request) => computeRowStatuses(await getOutcome(request)),
  createProgram: async (request) => createProgram(await getOutcome(request)),
  drawFigure: async (request) => computeLayout(await getSizedChart(request), request.width),
  locateRow: async (request) => locateRow(await getSizedChart(request), request.width, request.line),
  findNearestRow: async ({ left, top, maxDistance, ...request }) =>
    findNearestRow(await getSizedChart(request), request.width, left, top, maxDistance),
  async exportFile({ format, command, ...request }) {
    const { source, readOptions, figureOptions, edits } = request;
    const provenance = { source: edits.length > 0 ? `${source.name} (edited)` : source.name, readOptions };
    switch (format) {
      case "svg":
        return new Blob([renderSvg(await getOutcome(request), figureOptions, provenance)], {
          type: "image/svg+xml",
        });
      case "csv":
        return new Blob([...generateResidualCsv(await getOutcomeWithRows(request))], { type: "text/csv" });
      case "json":
        return new Blob([formatOutcomeJson(await getOutcome(request), readOptions)], {
          type: "application/json",
        });
      case "points":
        return new Blob([formatPointsJson(await getOutcome(request))], { type: "application/json" });
      case "html": {
        const { renderReport } = await import("../../../output/html/report.tsx");
        const html = renderReport(await getOutcomeWithRows(request), {
          ...provenance,
          ...figureOptions,
          command,
        });
        return new Blob([html], { type: "text/html" });
      }
    }
  },
};
