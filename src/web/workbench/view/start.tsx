import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PRESETS } from "../model/presets.ts";
import { SAMPLES } from "../model/samples.ts";
import { openFile, openSample, openText } from "../state/opening.ts";
import { history, redo, undo } from "../state/store.ts";
import { FileButton } from "./controls.tsx";
import { Notices } from "./notices.tsx";

export function Start(): JSX.Element {
  const [typed, setTyped] = useState("");
  return (
    <main class="start">
      <h1>Fit a line to your own table</h1>
      <p class="lede">
        Get the right line, its uncertainty and a figure for your paper. Your data stays in this tab.
      </p>
      <HistoryNotice />
      <Notices />
      <div class="card intake">
        <div class="drop">
          <FileButton class="primary" onChoose={openFile}>
            Choose a file
          </FileButton>
          <p>or drop it anywhere on this page</p>
          <p class="hint">Excel (.xlsx), CSV, TSV, aligned text or a saved project</p>
        </div>
        <div class="paste">
          <label for="pasted">Or paste cells from a spreadsheet</label>
          <textarea
            id="pasted"
            rows={5}
            autocomplete="off"
            spellcheck={false}
            placeholder={"dose\tresponse\n1.0\t2.1\n2.0\t3.9\n3.0\t6.2"}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          {typed.trim() && (
            <button type="button" onClick={() => openText(typed)}>
              Read this table
            </button>
          )}
        </div>
      </div>
      <h2>
        Or try a job <span class="badge">Synthetic data</span>
      </h2>
      <ul class="samples">
        {SAMPLES.map((sample) => (
          <li key={sample.fileName}>
            <button type="button" class="card" onClick={() => openSample(sample)}>
              <strong>{PRESETS[sample.preset].title}</strong>
              <span>{sample.description}</span>
            </button>
          </li>
        ))}
      </ul>
    </main>
  );
}

/** The way back to the table that was open. */
function HistoryNotice(): JSX.Element | null {
  const { steps, index } = history.value;
  const next = steps[index + 1]?.project;
  const closed = next ?? steps[index - 1]?.project;
  if (!closed) return null;
  return (
    <div class="notice">
      <p>{closed.source.name} was closed.</p>
      <button type="button" onClick={next ? redo : undo}>
        {next ? "Redo" : "Undo"}
      </button>
    </div>
  );
}
