// The choice among several tables in one sheet or text file. It sets the option `rows`.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { formatLineRange } from "../../../table/line-range.ts";
import { blocks, fields, getLatest, schema } from "../state/analysis.ts";
import { changeField } from "../state/store.ts";
import { Select } from "./controls.tsx";

const MAX_LISTED_NAMES = 4;

export function hasSeveralBlocks(): boolean {
  return (getLatest(blocks)?.value.length ?? 0) > 1;
}

export function BlockSelector(): JSX.Element {
  const id = useId();
  const text = fields.value.rows ?? "";
  const choices = (getLatest(blocks)?.value ?? []).map(({ lines, columnNames }) => ({
    value: formatLineRange(lines),
    label: `Lines ${formatLineRange(lines)}: ${columnNames.slice(0, MAX_LISTED_NAMES).join(", ")}`,
  }));
  const isListed = choices.some(({ value }) => value === text);
  const automaticLabel = `Automatic, from line ${schema.value?.firstLine}`;
  const other = { value: text, label: text === "" ? automaticLabel : `Lines ${text}` };
  return (
    <div class="field">
      <label class="field-label" for={id}>
        Block
      </label>
      <Select
        id={id}
        text={text}
        choices={isListed ? choices : [other, ...choices]}
        onCommit={(next) => changeField("rows", next)}
      />
    </div>
  );
}
