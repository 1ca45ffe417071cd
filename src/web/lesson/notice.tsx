// A message at the bottom of the screen.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Button } from "./controls.tsx";

interface Message {
  readonly text: string;
  /** An error stays until it is dismissed. */
  readonly isError?: boolean;
  /** Shown in a field, for the user to copy. */
  readonly copyText?: string;
}

const TIMEOUT_MS = 2000;
const TIMEOUT_MS_PER_CHARACTER = 50;

const message = signal<Message>();
let timer: ReturnType<typeof setTimeout> | undefined;

export function showNotice(next: Message): void {
  clearTimeout(timer);
  message.value = next;
  if (!next.isError) timer = setTimeout(hideNotice, TIMEOUT_MS + TIMEOUT_MS_PER_CHARACTER * next.text.length);
}

export function hideNotice(): void {
  message.value = undefined;
}

function selectText(field: HTMLTextAreaElement | null): void {
  field?.focus();
  field?.select();
}

export function Notice(): JSX.Element {
  const { text, isError, copyText } = message.value ?? {};
  return (
    <div role="status">
      {text && (
        <div class={isError ? "notice error" : "notice"}>
          <p role={isError ? "alert" : undefined}>{text}</p>
          {isError && <Button onClick={hideNotice}>Dismiss</Button>}
          {copyText && (
            <textarea key={copyText} readOnly aria-label="Text to copy" value={copyText} ref={selectText} />
          )}
        </div>
      )}
    </div>
  );
}
