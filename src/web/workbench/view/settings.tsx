// The job, its columns, its method and its options.
import type { JSX } from "preact";
import { METHOD_OPTIONS } from "../../../core/options/method-options.ts";
import { FIGURE_FIELDS, type FieldName, getLabel, isFieldName, listKeys } from "../model/fields.ts";
import { PRESETS, type PresetName } from "../model/presets.ts";
import { setPreset } from "../model/project.ts";
import { fields, parsedJob } from "../state/analysis.ts";
import { updateProject } from "../state/store.ts";
import { Disclosure } from "./controls.tsx";
import { findFieldProblem, ProjectField } from "./field.tsx";
import { MethodSelector } from "./method-selector.tsx";

/** The fields that describe the errors, and so belong with the method. */
const ERROR_FIELDS: readonly string[] = [...listKeys(METHOD_OPTIONS), "errorsAs"];

export function PresetSelector({ current }: { current: PresetName }): JSX.Element {
  return (
    <fieldset class="presets" aria-label="What do you want to do?">
      {listKeys(PRESETS).map((name) => (
        <label key={name}>
          <input
            type="radio"
            name="preset"
            checked={name === current}
            onChange={() =>
              updateProject(`choose “${PRESETS[name].title}”`, (project) => setPreset(project, name))
            }
          />
          {PRESETS[name].title}
        </label>
      ))}
    </fieldset>
  );
}

export function Settings({ presetName }: { presetName: PresetName }): JSX.Element {
  const preset = PRESETS[presetName];
  const { usedFields } = parsedJob.value;
  const { requiredFields = [], roles } = preset;
  const primaryFields = preset.primaryFields.filter((name) => usedFields.includes(name));
  const errorFields = ERROR_FIELDS.filter(isFieldName).filter((name) => usedFields.includes(name));
  const shownFields = ["x", "y", "method", ...requiredFields, ...primaryFields, ...errorFields];
  const otherFields = usedFields.filter((name) => !shownFields.includes(name));
  const setFields = otherFields.filter(
    (name) => (fields.value[name] ?? "") !== (preset.defaults[name] ?? ""),
  );
  return (
    <section class="settings" aria-label="Settings">
      <fieldset>
        <legend>Columns</legend>
        <div class="fields">
          <ProjectField name="x" hint={roles?.x} />
          <ProjectField name="y" hint={roles?.y} />
          {renderFields(requiredFields)}
        </div>
      </fieldset>
      {preset.kind === "fit" && (
        <div>
          <MethodSelector key={presetName} preset={preset} />
          {errorFields.length > 0 && <div class="fields">{renderFields(errorFields)}</div>}
        </div>
      )}
      <fieldset>
        <legend>Options</legend>
        <div class="fields">{renderFields(primaryFields)}</div>
        <Disclosure
          title="More options"
          hint={setFields.map(getLabel).join(" · ")}
          shouldOpen={otherFields.some(findFieldProblem)}
        >
          <div class="fields">{renderFields(otherFields)}</div>
        </Disclosure>
        <Disclosure title="Figure titles">
          <div class="fields titles">{renderFields(FIGURE_FIELDS.filter((name) => name !== "view"))}</div>
        </Disclosure>
      </fieldset>
    </section>
  );
}

function renderFields(names: readonly FieldName[]): JSX.Element[] {
  return names.map((name) => <ProjectField key={name} name={name} />);
}
