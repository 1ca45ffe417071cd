// The control of an option, derived from its descriptor.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { isNumberLike } from "../model/columns.ts";
import { COLUMN_SEPARATOR, type FieldName, FLAG_TEXT, getDescriptor, getLabel } from "../model/fields.ts";
import type { Problem } from "../model/problem.ts";
import { fields, parsedJob, problems, schema, sheet, sheets } from "../state/analysis.ts";
import { changeField, project } from "../state/store.ts";
import {
  type Choice,
  getEmptyLabel,
  listColumnChoices,
  listSuggestions,
  listValueChoices,
} from "./choices.ts";
import { type ControlProps, Select, TextInput } from "./controls.tsx";

/** The choice of typing one value instead of naming a column. No column key contains a control character. */
const TYPED_VALUE = "\ttyped";

interface FieldProps extends Pick<ControlProps, "text" | "onCommit"> {
  readonly name: FieldName;
  readonly sheetNames?: readonly string[];
  readonly message?: string;
  readonly hint?: string;
  readonly isMissing?: boolean;
}

/** The problem that is shown beside the control of `name`. */
export function findFieldProblem(name: FieldName): Problem | undefined {
  return problems.value.find(({ kind, settings }) => kind === "field" && settings?.includes(name));
}

/** The library starts a message with the option's name, which the page does not show. */
export function formatFieldMessage(name: FieldName, message: string): string {
  const label = getLabel(name);
  if (message.startsWith(label)) return message;
  const subject = new RegExp(`^${name}(\\[\\d+\\])* `);
  return subject.test(message) ? message.replace(subject, `${label} `) : `${label}: ${message}`;
}

export function ProjectField({ name, hint }: Pick<FieldProps, "name" | "hint">): JSX.Element {
  const problem = findFieldProblem(name);
  const text = fields.value[name] ?? (name === "sheet" ? sheet.value : undefined) ?? "";
  return (
    <Field
      name={name}
      hint={hint}
      text={text}
      sheetNames={sheets.value}
      message={problem && formatFieldMessage(name, problem.message)}
      isMissing={parsedJob.value.missingFields.includes(name)}
      onCommit={(next) => changeField(name, next, getAxisChanges(name, next))}
    />
  );
}

/** Choosing one axis fixes the other, which may have been automatic. Choosing the other's column swaps them. */
function getAxisChanges(name: FieldName, text: string): { x?: string; y?: string } {
  if (name !== "x" && name !== "y") return {};
  const other = name === "x" ? "y" : "x";
  const otherText = fields.value[other] ?? project.value?.fields[other];
  return { [other]: otherText === text ? fields.value[name] : otherText };
}

export function Field({
  name,
  sheetNames,
  message,
  hint,
  isMissing,
  text,
  onCommit,
}: FieldProps): JSX.Element {
  const id = useId();
  const { type, help } = getDescriptor(name);
  const control = { id, text, onCommit, "aria-invalid": !!message, "aria-describedby": `${id}-message` };
  const isWide = type === "flag" || type === "y-readings" || name === "x" || name === "y" || name === "by";
  return (
    <div class={`field${isWide ? " is-wide" : ""}${isMissing ? " is-missing" : ""}`} data-field={name}>
      <div class="field-label">
        {type === "flag" && <Checkbox {...control} />}
        <label for={id} title={help}>
          {getLabel(name)}
        </label>
        {hint && <span class="hint">{hint}</span>}
      </div>
      {type !== "flag" && <Control name={name} sheetNames={sheetNames} {...control} />}
      <p id={`${id}-message`} class="field-message" aria-live="polite">
        {message}
      </p>
    </div>
  );
}

function Checkbox({ text, onCommit, ...attributes }: ControlProps): JSX.Element {
  return (
    <input
      type="checkbox"
      checked={text !== ""}
      onChange={({ currentTarget }) => onCommit(currentTarget.checked ? FLAG_TEXT : "")}
      {...attributes}
    />
  );
}

function Control({
  name,
  sheetNames = [],
  ...control
}: ControlProps & Pick<FieldProps, "name" | "sheetNames">): JSX.Element {
  const { type, isRepeatable } = getDescriptor(name);
  const empty = { value: "", label: getEmptyLabel(name) };
  if (name === "sheet") {
    const choices = sheetNames.map((value) => ({ value, label: value }));
    return <Select {...control} choices={control.text ? choices : [empty, ...choices]} />;
  }
  const columns = type.startsWith("column") && schema.value ? listColumnChoices(name, schema.value) : [];
  const keywords = listValueChoices(name).filter(
    ({ value }) => !columns.some((column) => column.value === value),
  );
  // An axis cannot be cleared once it has a column.
  const isRequired = (name === "x" || name === "y") && control.text !== "";
  const choices = [...(isRequired ? [] : [empty]), ...keywords, ...columns];
  if (type === "column-or-number")
    return <ColumnOrNumber {...control} label={getLabel(name)} choices={choices} />;
  if (type === "column" && isRepeatable)
    return <ColumnList {...control} label={getLabel(name)} choices={choices} />;
  if (type === "column" || keywords.length > 0) return <Select {...control} choices={choices} />;
  return (
    <TextInput
      {...control}
      placeholder={empty.label}
      suggestions={listSuggestions(name)}
      isMultiline={type === "y-readings"}
    />
  );
}

type ColumnControlProps = ControlProps & { label: string; choices: readonly Choice[] };

function ColumnOrNumber({ label, choices, id, ...control }: ColumnControlProps): JSX.Element {
  const [isTyping, setIsTyping] = useState(false);
  const isTyped = isNumberLike(control.text) || (isTyping && control.text === "");
  const choose = (value: string): void => {
    setIsTyping(value === TYPED_VALUE);
    control.onCommit(value === TYPED_VALUE ? "" : value);
  };
  return (
    <>
      <Select
        {...control}
        id={id}
        text={isTyped ? TYPED_VALUE : control.text}
        choices={[...choices, { value: TYPED_VALUE, label: "One value for all…" }]}
        onCommit={choose}
      />
      {isTyped && (
        <TextInput {...control} aria-label={`${label}, one value for all`} placeholder="Such as 0.2" />
      )}
    </>
  );
}

/** One control for each chosen column, and an empty one for the next. */
function ColumnList({ label, choices, id, text, onCommit, ...attributes }: ColumnControlProps): JSX.Element {
  const keys = [...text.split(COLUMN_SEPARATOR).filter(Boolean), ""];
  const [empty, ...columns] = choices;
  return (
    <>
      {keys.map((key, index) => (
        <Select
          key={index}
          {...attributes}
          {...(index === 0 ? { id } : { "aria-label": `${label}, column ${index + 1}` })}
          text={key}
          choices={[
            index > 0 && key === "" ? { value: "", label: "Add a column…" } : empty,
            ...columns.filter(({ value }) => value === key || !keys.includes(value)),
          ]}
          onCommit={(next) => onCommit(keys.with(index, next).filter(Boolean).join(COLUMN_SEPARATOR))}
        />
      ))}
    </>
  );
}
