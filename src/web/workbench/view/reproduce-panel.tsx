// The command and the program that give the same numbers.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { chartRequest, edits, isBlocked, waitForResult } from "../state/analysis.ts";
import { createCommand, createProgramText, exportResult, exportTable, runExport } from "../state/exports.ts";
import { project } from "../state/store.ts";
import { type ChartRequest, POINTS_FILE } from "../worker/protocol.ts";

type TextFactory = (request: ChartRequest) => Promise<string>;

export function ReproducePanel(): JSX.Element {
  const command = useCurrentText(createCommand);
  const program = useCurrentText(createProgramText);
  const hasOwnFile = project.value?.source.origin === "file" && edits.value.length === 0;
  return (
    <>
      <Snippet name="Command" createText={createCommand} code={splitAtFlags(command)}>
        {!hasOwnFile && (
          <button type="button" class="quiet" onClick={exportTable}>
            Save its table
          </button>
        )}
      </Snippet>
      <Snippet name="TypeScript" createText={createProgramText} code={program}>
        {program.includes(`readFileSync("${POINTS_FILE}"`) && (
          <button type="button" class="quiet" onClick={() => exportResult("points")}>
            Save its {POINTS_FILE}
          </button>
        )}
      </Snippet>
    </>
  );
}

/** The text for the current result, or for the last one while there is none. */
function useCurrentText(createText: TextFactory): string {
  const [text, setText] = useState("");
  const request = chartRequest.value;
  useEffect(() => {
    // The status reports a failed worker.
    if (request) createText(request).then(setText, () => setText(""));
  }, [request]);
  return text;
}

/** Lets a line break between flags, and never inside one. */
function splitAtFlags(command: string): JSX.Element[] {
  return command.split(/(?<= )(?=-)/).map((part) => <span>{part}</span>);
}

interface SnippetProps {
  readonly name: string;
  readonly code: ComponentChildren;
  readonly createText: TextFactory;
  readonly children: ComponentChildren;
}

function Snippet({ name, code, createText, children }: SnippetProps): JSX.Element {
  const [copiedRequest, setCopiedRequest] = useState<ChartRequest>();
  const element = useRef<HTMLPreElement>(null);
  const copyText = async (): Promise<void> => {
    // A value that was just typed is still being fitted, and the clipboard must be claimed during the click.
    const request = waitForResult();
    if (isBlocked.value) await request;
    const blob = request.then(createText).then((text) => new Blob([text], { type: "text/plain" }));
    try {
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      setCopiedRequest(await request);
    } catch {
      await blob;
      // Without HTTPS there is no clipboard, so the text is selected for the user to copy.
      if (element.current) getSelection()?.selectAllChildren(element.current);
    }
  };
  const isCopied = copiedRequest !== undefined && copiedRequest === chartRequest.value;
  return (
    <div class={`snippet ${name.toLowerCase()}`}>
      <div class="toolbar">
        <h2>{name}</h2>
        {children}
        <button
          type="button"
          aria-live="polite"
          onClick={() => runExport(copyText)}
          onBlur={() => setCopiedRequest(undefined)}
        >
          {isCopied ? "Copied" : "Copy"}
          <span class="visually-hidden"> {name}</span>
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: text that scrolls must be focusable. */}
      <pre ref={element} tabIndex={0}>
        {code}
      </pre>
    </div>
  );
}
