// The form in which the reader pastes data or opens a file.
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Switch } from "../controls.tsx";
import { formatTick } from "../format.ts";
import { LoadFailure } from "../lazy.tsx";
import { getBalancingExponent, rescaleScene, type Scene } from "../state/scene.ts";
import { loadScene, scene, undoStack } from "../state/store.ts";
import { ChoiceFields } from "./choice-fields.tsx";
import { type ReadChoices, type ReadResult, readData } from "./read-data.ts";

interface DataFormProps {
  readonly source: Signal<string | File>;
  readonly onClose: () => void;
}

const PLACEHOLDER = "length, width\n4.7, 1.4\n5.1, 1.9\n6.0, 2.5";
/** From this many powers of ten between the ranges of x and y, the points look like a line along an axis. */
const MIN_IMBALANCE = 2;

export function DataForm({ source: sourceSignal, onClose }: DataFormProps): JSX.Element {
  const source = sourceSignal.value;
  const [stored, setStored] = useState<{ source: string | File; choices: ReadChoices }>();
  const choices = stored?.source === source ? stored.choices : undefined;
  const [result, setResult] = useState<ReadResult & { hasLoadFailed?: boolean }>({});
  const [shouldRescale, setShouldRescale] = useState(false);

  useEffect(() => {
    let isCurrent = true;
    const request = source === "" ? Promise.resolve({}) : readData(source, choices);
    // The workbook reader is a further chunk, which may fail to load.
    request.catch(() => ({ hasLoadFailed: true })).then((next) => isCurrent && setResult(next));
    return () => {
      isCurrent = false;
    };
  }, [source, choices]);

  const exponent = result.scene ? getBalancingExponent(result.scene) : 0;
  const isImbalanced = Math.abs(exponent) >= MIN_IMBALANCE;
  const previousScene = [scene.value, ...undoStack.value.map(({ state }) => state.scene).reverse()].find(
    ({ dataset }) => dataset === "custom",
  );
  const plotScene = (next: Scene): void => {
    loadScene(next);
    onClose();
  };
  const plotResult = (): void => {
    if (!result.scene) return;
    plotScene(
      isImbalanced && shouldRescale ? rescaleScene(result.scene, Number(`1e${exponent}`)) : result.scene,
    );
  };

  return (
    <div class="data-form">
      <label>
        Paste two columns, x and y
        <textarea
          rows={6}
          ref={focusElement}
          spellcheck={false}
          placeholder={typeof source === "string" ? PLACEHOLDER : source.name}
          value={typeof source === "string" ? source : ""}
          onInput={({ currentTarget }) => {
            sourceSignal.value = currentTarget.value;
          }}
        />
      </label>
      <label>
        Or open a file (CSV, text or .xlsx)
        <input
          type="file"
          onChange={({ currentTarget }) => {
            sourceSignal.value = currentTarget.files?.[0] ?? source;
          }}
        />
      </label>
      <ChoiceFields
        result={result}
        choices={choices ?? {}}
        onChange={(next) => setStored({ source, choices: next })}
      />
      <div role="status">
        {result.hasLoadFailed && <LoadFailure />}
        {result.error && <p class="error">{result.error.message}</p>}
        {result.scene && (
          <p>{[`Read ${result.scene.points.length} points.`, ...(result.notes ?? [])].join(" ")}</p>
        )}
        {isImbalanced && (
          <p>
            Both axes have one scale, so in these units the points look like{" "}
            {exponent < 0 ? "an upright" : "a level"} row.
          </p>
        )}
      </div>
      {isImbalanced && (
        <Switch isOn={shouldRescale} onChange={setShouldRescale}>
          Rescale y by {formatTick(10 ** exponent)} to spread them out
        </Switch>
      )}
      <p class="note">
        Nothing is uploaded. The page’s address and any link you copy will contain the points.
      </p>
      <div class="row">
        <Button class="primary" isDisabled={!result.scene} onClick={plotResult}>
          Plot these points
        </Button>
        {previousScene && previousScene !== scene.value && (
          <Button onClick={() => plotScene(previousScene)}>Back to my last data</Button>
        )}
      </div>
    </div>
  );
}

function focusElement(element: HTMLElement | null): void {
  element?.focus();
}
