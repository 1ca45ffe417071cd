// Form controls that know nothing of the project.
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choice } from "./choices.ts";

export interface ControlProps {
  readonly id?: string;
  readonly "aria-label"?: string;
  readonly "aria-invalid"?: boolean;
  readonly "aria-describedby"?: string;
  readonly text: string;
  onCommit(text: string): void;
}

export function Select({
  text,
  choices,
  onCommit,
  ...attributes
}: ControlProps & { choices: readonly Choice[] }): JSX.Element {
  const groups = Map.groupBy(choices, ({ group }) => group);
  const headings = [...groups.keys()].filter((group) => group !== undefined);
  return (
    <select value={text} onChange={({ currentTarget }) => onCommit(currentTarget.value)} {...attributes}>
      {renderOptions(groups.get(undefined) ?? [])}
      {headings.map((heading) => (
        <optgroup key={heading} label={heading}>
          {renderOptions(groups.get(heading) ?? [])}
        </optgroup>
      ))}
    </select>
  );
}

function renderOptions(choices: readonly Choice[]): JSX.Element[] {
  return choices.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** Commits on Enter and on leaving, so that half a number is never fitted. */
export function TextInput({
  text,
  isMultiline,
  suggestions = [],
  onCommit,
  ...attributes
}: ControlProps & {
  isMultiline?: boolean;
  placeholder?: string;
  suggestions?: readonly Choice[];
}): JSX.Element {
  const listId = useId();
  const [draft, setDraft] = useState(text);
  // A commit trims the text, which must not remove the line break that was just typed.
  useLayoutEffect(() => setDraft((typed) => (typed.trim() === text ? typed : text)), [text]);
  type ControlEvent = Event & { currentTarget: HTMLInputElement | HTMLTextAreaElement };
  const commit = ({ currentTarget }: ControlEvent): void => onCommit(currentTarget.value.trim());
  const handleInput = (event: ControlEvent): void => {
    setDraft(event.currentTarget.value);
    const completesLine =
      event instanceof InputEvent && /^insert(LineBreak|FromPaste)$/.test(event.inputType);
    if (isMultiline && completesLine) commit(event);
  };
  const shared = {
    ...attributes,
    autocomplete: "off",
    spellcheck: false,
    value: draft,
    onInput: handleInput,
    onChange: commit,
  };
  if (isMultiline) return <textarea rows={4} {...shared} />;
  if (suggestions.length === 0) return <input type="text" {...shared} />;
  return (
    <>
      <input type="text" list={listId} {...shared} />
      <datalist id={listId}>{renderOptions(suggestions)}</datalist>
    </>
  );
}

/** Opens when `shouldOpen` becomes true, and closes only when the user closes it. */
export function Disclosure({
  title,
  hint,
  shouldOpen,
  children,
}: {
  title: string;
  hint?: string;
  shouldOpen?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (shouldOpen && details.current) details.current.open = true;
  }, [shouldOpen]);
  return (
    <details class="disclosure" ref={details}>
      <summary>
        {title} {hint && <span class="hint">{hint}</span>}
      </summary>
      {children}
    </details>
  );
}

export function FileButton({
  onChoose,
  children,
  class: className,
}: {
  onChoose(file: File): void;
  children: ComponentChildren;
  class?: string;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={className} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        type="file"
        hidden
        ref={input}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) onChoose(currentTarget.files[0]);
          // Choosing the same file again, after correcting it, must be a change too.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
