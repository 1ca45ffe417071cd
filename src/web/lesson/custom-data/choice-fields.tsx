// The fields that say how the reader's data is read.
import type { JSX } from "preact";
import { ROW_OPTIONS } from "../../../job/row-options.ts";
import { Switch } from "../controls.tsx";
import { READ_DESCRIPTORS, type ReadChoices, type ReadResult } from "./read-data.ts";

interface ChoiceFieldsProps {
  readonly result: ReadResult;
  readonly choices: ReadChoices;
  readonly onChange: (choices: ReadChoices) => void;
}

/** The sheet, the columns, and each option that an error has named. */
export function ChoiceFields({ result, choices, onChange }: ChoiceFieldsProps): JSX.Element {
  const { sheets = [], sheet = "", columnNames = [], columnIndices, error } = result;
  const { optionTexts = {}, skipInvalid } = choices;
  const namedOptions = [...Object.keys(optionTexts), ...(error?.setting?.split(" ") ?? [])];
  // An option may change which columns there are.
  const setOption = (name: string, text: string): void =>
    onChange({ skipInvalid, optionTexts: { ...optionTexts, [name]: text } });
  return (
    <div class="choices">
      {sheets.length > 1 && (
        <Select
          label="Sheet"
          items={sheets}
          index={sheets.indexOf(sheet)}
          onChange={(i) => setOption("sheet", sheets[i])}
        />
      )}
      {columnIndices &&
        (["x", "y"] as const).map((axis) => (
          <Select
            label={`Column for ${axis}`}
            items={columnNames}
            index={columnIndices[axis]}
            onChange={(index) => onChange({ ...choices, columnIndices: { ...columnIndices, [axis]: index } })}
          />
        ))}
      {Object.keys(READ_DESCRIPTORS)
        .filter((name) => name !== "sheet" && namedOptions.includes(name))
        .map((name) => (
          <OptionField
            key={name}
            name={name}
            text={optionTexts[name] ?? ""}
            onChange={(text) => setOption(name, text)}
          />
        ))}
      {(skipInvalid !== undefined || namedOptions.includes("skipInvalid")) && (
        <Switch isOn={skipInvalid ?? false} onChange={(isOn) => onChange({ ...choices, skipInvalid: isOn })}>
          {ROW_OPTIONS.skipInvalid.label}
        </Switch>
      )}
    </div>
  );
}

function OptionField(props: { name: string; text: string; onChange: (text: string) => void }): JSX.Element {
  const { name, text, onChange } = props;
  const { label = name, choices, help } = READ_DESCRIPTORS[name];
  if (choices)
    return (
      <Select
        label={label}
        items={choices}
        index={choices.indexOf(text)}
        onChange={(i) => onChange(choices[i])}
      />
    );
  return (
    <label>
      {label}
      <input
        type="text"
        title={help}
        value={text}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}

interface SelectProps {
  readonly label: string;
  readonly items: readonly string[];
  /** −1 if nothing is chosen. */
  readonly index: number;
  readonly onChange: (index: number) => void;
}

function Select({ label, items, index, onChange }: SelectProps): JSX.Element {
  return (
    <label>
      {label}
      <select value={index} onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}>
        {index < 0 && <option value={-1}>Choose…</option>}
        {items.map((item, i) => (
          <option value={i}>{item}</option>
        ))}
      </select>
    </label>
  );
}
