// An outcome as one HTML file, with no script and no external resource.
import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Outcome } from "../../job/outcome.ts";
import { getColumnTitle } from "../../plot/job-axes.ts";
import type { FigureOptions } from "../../plot/options.ts";
import { GENERATOR, listProvenance, type Provenance } from "../../plot/provenance.ts";
import { collectFitNotes, describeCriteria } from "../notes.ts";
import { createResultTables } from "../tables/index.ts";
import { renderFigures } from "./figures.tsx";
import { describeOmittedRows } from "./omitted-rows.ts";
import { STYLE } from "./style.ts";
import { Table } from "./table.tsx";

export interface ReportOptions extends Provenance, FigureOptions {
  /** The command line that reproduces the results. */
  readonly command?: string;
}

export function renderReport(outcome: Outcome, options: ReportOptions = {}): string {
  const title =
    options.title?.trim() || `${getColumnTitle(outcome, "y")} against ${getColumnTitle(outcome, "x")}`;
  const notes = [...outcome.notes, ...collectFitNotes(outcome), ...describeCriteria(outcome.job)];
  const omitted = describeOmittedRows(outcome);
  const html = renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="generator" content={GENERATOR} />
        <title>{title}</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <header>
          <h1>{title}</h1>
          <p class="remark">{[options.source, omitted.summary, GENERATOR].filter(Boolean).join(" · ")}</p>
        </header>
        <main>
          {renderFigures(outcome, options)}
          {renderSection(
            "Results",
            createResultTables(outcome).map((table) => <Table {...table} />),
          )}
          {renderSection(
            "Notes",
            notes.map((note) => <p>{note}</p>),
          )}
          {renderSection("Source and settings", [renderSettings(outcome, options)])}
          {renderSection(
            "Rows not fitted",
            omitted.tables.map((table) => <Table {...table} />),
          )}
        </main>
      </body>
    </html>,
  );
  return `<!doctype html>\n${html}\n`;
}

function renderSection(heading: string, children: readonly ComponentChildren[]): JSX.Element | undefined {
  if (children.length === 0) return undefined;
  return (
    <section>
      <h2>{heading}</h2>
      {children}
    </section>
  );
}

function renderSettings(outcome: Outcome, options: ReportOptions): JSX.Element {
  return (
    <>
      <dl>
        {listProvenance(outcome, options).map(([label, text]) => (
          <>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </>
        ))}
      </dl>
      {options.command && <pre>{options.command}</pre>}
    </>
  );
}
