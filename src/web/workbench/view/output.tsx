// The figure, and beneath it the results, the data and the means to reproduce them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { listKeys } from "../model/fields.ts";
import { getLatest, isBlocked, results } from "../state/analysis.ts";
import { DataPanel } from "./data-panel.tsx";
import { FigureCard } from "./figure-card.tsx";
import { ReproducePanel } from "./reproduce-panel.tsx";
import { ResultsPanel } from "./results-panel.tsx";
import { Status } from "./status.tsx";

const TAB_LABELS = { results: "Results", data: "Data", reproduce: "Reproduce" };
const ARROW_STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

type Tab = keyof typeof TAB_LABELS;

export function Output(): JSX.Element {
  const [chosenTab, setChosenTab] = useState<Tab>("results");
  const latest = getLatest(results)?.value;
  const tabs: Tab[] = latest ? listKeys(TAB_LABELS) : ["data"];
  const tab = latest ? chosenTab : "data";
  const showData = (): void => {
    setChosenTab("data");
    requestAnimationFrame(() => document.getElementById("panel")?.scrollIntoView({ block: "nearest" }));
  };
  const moveFocus = ({ key }: KeyboardEvent): void => {
    const next = tabs[(tabs.indexOf(tab) + (ARROW_STEPS[key] ?? 0) + tabs.length) % tabs.length];
    setChosenTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div class={isBlocked.value ? "output is-stale" : "output"}>
      <Status />
      {latest && <FigureCard views={latest.views} onShowRow={tab === "data" ? undefined : showData} />}
      {(latest || isBlocked.value) && (
        <section key="panels" class="card panels" aria-label="Results and data">
          <div role="tablist" aria-label="Results and data">
            {tabs.map((name) => (
              <button
                type="button"
                role="tab"
                key={name}
                id={`tab-${name}`}
                aria-selected={name === tab}
                aria-controls="panel"
                tabIndex={name === tab ? 0 : -1}
                onClick={() => setChosenTab(name)}
                onKeyDown={(event) => event.key in ARROW_STEPS && moveFocus(event)}
              >
                {TAB_LABELS[name]}
              </button>
            ))}
          </div>
          <div role="tabpanel" id="panel" aria-labelledby={`tab-${tab}`} onFocusIn={() => setChosenTab(tab)}>
            {tab === "results" && latest && <ResultsPanel {...latest} />}
            {tab === "data" && <DataPanel />}
            {tab === "reproduce" && <ReproducePanel />}
          </div>
        </section>
      )}
    </div>
  );
}
