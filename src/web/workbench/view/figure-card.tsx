import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatCountOf } from "../../../format/text.ts";
import { VIEW_LABELS, type View } from "../../../plot/options.ts";
import { clamp } from "../../../plot/range.ts";
import { formatExclusions } from "../model/exclusions.ts";
import { listKeys } from "../model/fields.ts";
import { figure, figureOptions, figureSize, getLatest, isBlocked, results } from "../state/analysis.ts";
import { exportResult } from "../state/exports.ts";
import { selectedPoint, statusGetter } from "../state/rows.ts";
import {
  changeField,
  excludedRanges,
  isExcluded,
  project,
  selectedLine,
  toggleExclusion,
} from "../state/store.ts";
import { PointPicker } from "./point-picker.tsx";

const EXPORTS = {
  html: { label: "Report", description: "The settings, tables and figures, as one HTML file that prints" },
  svg: { label: "SVG", description: "The figure, as a drawing that scales" },
  png: { label: "PNG", description: "The figure, as an image for print" },
  csv: { label: "CSV", description: "Each row with its fitted value and residual" },
  json: { label: "JSON", description: "The fits, with every digit" },
};
/** While the window is being resized the old figure is scaled. */
const RESIZE_DEBOUNCE_MS = 80;
/** Leaves room in the window for some rows of the grid. */
const PANEL_HEIGHT_FRACTION = 0.43;
const PANEL_HEIGHT_RANGE = [280, 460] as const;
const MAX_LISTED_RANGES = 12;

interface FigureCardProps {
  readonly views: readonly View[];
  /** Absent while the grid is shown. */
  readonly onShowRow?: () => void;
}

export function FigureCard({ views, onShowRow }: FigureCardProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    // On a phone the figure is below the settings, which a sample has already filled in.
    if (project.value?.source.origin === "sample" && scrollY === 0 && element.offsetTop > innerHeight)
      element.parentElement?.scrollIntoView();
    return observeSize(element);
  }, []);
  const drawn = getLatest(figure)?.value;
  const { view: currentView = "fit" } = figureOptions.value;
  return (
    <section class="card figure" aria-label="Figure">
      <div class="toolbar">
        <fieldset class="segments" aria-label="View">
          {views.map((view) => (
            <button
              type="button"
              key={view}
              aria-pressed={view === currentView}
              onClick={() => changeField("view", view === "fit" ? "" : view)}
            >
              {VIEW_LABELS[view]}
            </button>
          ))}
        </fieldset>
        <fieldset class="exports" aria-label="Export">
          <span class="hint" aria-hidden="true">
            Export
          </span>
          {listKeys(EXPORTS).map((format) => (
            <button
              type="button"
              key={format}
              title={EXPORTS[format].description}
              aria-disabled={isBlocked.value}
              onClick={() => exportResult(format)}
            >
              {EXPORTS[format].label}
            </button>
          ))}
        </fieldset>
      </div>
      <div
        class="frame"
        ref={frame}
        aria-busy={!figure.current.value && !isBlocked.value}
        data-current={!!(results.current.value && figure.current.value)}
      >
        {drawn && <PointPicker figure={drawn} />}
      </div>
      <div class="selection">
        {selectedLine.value === undefined ? (
          <Exclusions />
        ) : (
          <SelectedRow line={selectedLine.value} onShowRow={onShowRow} />
        )}
      </div>
    </section>
  );
}

/** Returns a function that stops observing. */
function observeSize(element: HTMLElement): () => void {
  const measure = (): void => {
    const maxPanelHeight = Math.round(clamp(innerHeight * PANEL_HEIGHT_FRACTION, PANEL_HEIGHT_RANGE));
    figureSize.value = { width: element.clientWidth, maxPanelHeight };
  };
  let timer: number | undefined;
  const observer = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = window.setTimeout(measure, RESIZE_DEBOUNCE_MS);
  });
  measure();
  observer.observe(element);
  return () => {
    clearTimeout(timer);
    observer.disconnect();
  };
}

function SelectedRow({
  line,
  onShowRow,
}: { line: number } & Pick<FigureCardProps, "onShowRow">): JSX.Element {
  const facts = [
    selectedPoint.value && `(${selectedPoint.value.text})`,
    statusGetter.value(line)?.text,
  ].filter(Boolean);
  return (
    <>
      <p aria-live="polite">
        <strong>Row {line}</strong>
        {facts.map((fact) => ` · ${fact}`)}
      </p>
      <button type="button" onClick={() => toggleExclusion(line)}>
        {isExcluded(line) ? "Include" : "Exclude"}
        <span class="visually-hidden"> row {line}</span>
      </button>
      {onShowRow && (
        <button type="button" class="quiet" onClick={onShowRow}>
          Show in table
        </button>
      )}
    </>
  );
}

function Exclusions(): JSX.Element {
  const ranges = excludedRanges.value ?? [];
  if (ranges.length === 0) return <p class="hint">Select a point to find its row or to exclude it.</p>;
  const list =
    ranges.length > MAX_LISTED_RANGES ? formatCountOf(ranges.length, "range") : formatExclusions(ranges);
  return (
    <>
      <p class="hint">Excluded rows: {list}.</p>
      <button type="button" class="quiet" onClick={() => changeField("exclude", "")}>
        Include all
      </button>
    </>
  );
}
