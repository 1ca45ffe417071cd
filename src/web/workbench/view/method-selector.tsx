// From what people know of their errors to a method.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Method } from "../../../core/options/descriptor.ts";
import { METHODS } from "../../../inference/methods.ts";
import { getMethods } from "../../../job/job.ts";
import { listKeys } from "../model/fields.ts";
import type { Preset } from "../model/presets.ts";
import { fields, parsedJob } from "../state/analysis.ts";
import { changeField } from "../state/store.ts";

/** When each method applies. A method that is absent here is described by its criterion. */
const CONDITIONS: Partial<Record<Method, string>> = {
  vertical: "Only y has errors",
  total: "x and y have equal errors, in one unit",
  deming: "I know the ratio of the two errors",
  "reduced-major-axis": "Both have errors, of unknown size",
  york: "Each point has its own error bars",
  "theil-sen": "Errors are in y, and a few are wild",
  "passing-bablok": "Two instruments measure one thing",
  robust: "Many points do not belong to the line",
};

const ALL_METHODS = listKeys(METHODS);

export function MethodSelector({ preset }: { preset: Preset }): JSX.Element {
  const [isExpanded, setIsExpanded] = useState(false);
  const text = fields.value.method ?? "";
  const chosen = getMethods(parsedJob.value.job);
  const offered = preset.methods ?? ALL_METHODS;
  const isMultiple = isExpanded || (text !== "" && !offered.some((method) => method === text));
  const setMultiple = (isOn: boolean): void => {
    setIsExpanded(isOn);
    if (!isOn && text !== "")
      changeField("method", chosen.find((method) => offered.includes(method)) ?? offered[0]);
  };
  const getToggledText = (method: Method): string =>
    ALL_METHODS.filter((other) => chosen.includes(other) !== (other === method)).join(",");
  return (
    <fieldset class="methods">
      <legend>What do you know about the errors?</legend>
      {!isMultiple && !preset.defaults.method && (
        <MethodOption
          type="radio"
          condition="Nothing yet"
          title={
            text === "" && chosen.length === 1 ? METHODS[chosen[0]].title : "Vertical and total, side by side"
          }
          isChecked={text === ""}
          nextText=""
        />
      )}
      {(isMultiple ? ALL_METHODS : offered).map((method) => (
        <MethodOption
          key={method}
          type={isMultiple ? "checkbox" : "radio"}
          condition={CONDITIONS[method] ?? `It ${METHODS[method].criterion}`}
          title={METHODS[method].title}
          isChecked={isMultiple ? chosen.includes(method) : text === method}
          nextText={isMultiple ? getToggledText(method) : method}
        />
      ))}
      <label class="switch">
        <input
          type="checkbox"
          role="switch"
          aria-checked={isMultiple}
          checked={isMultiple}
          onChange={() => setMultiple(!isMultiple)}
        />
        {preset.methods ? "Choose among all methods" : "Compare several methods"}
      </label>
    </fieldset>
  );
}

interface MethodOptionProps {
  readonly type: "radio" | "checkbox";
  readonly condition: string;
  readonly title: string;
  readonly isChecked: boolean;
  /** The field's text once this control is changed. */
  readonly nextText: string;
}

function MethodOption({ type, condition, title, isChecked, nextText }: MethodOptionProps): JSX.Element {
  const isLastChecked = type === "checkbox" && nextText === "";
  return (
    <label class="method">
      <input
        type={type}
        name="method"
        checked={isChecked}
        disabled={isLastChecked}
        onChange={() => changeField("method", nextText)}
      />
      <span>
        {condition} <small>{title}</small>
      </span>
    </label>
  );
}
