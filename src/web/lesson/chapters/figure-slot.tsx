// A figure in the text, with the button that embeds it.
import type { JSX } from "preact";
import { EMBEDDED_FIGURE } from "../browser/environment.ts";
import { copyEmbedCode } from "../browser/share.ts";
import { Button } from "../controls.tsx";
import { useOnScreen } from "../hooks.ts";
import { analysis, committedAnalysis } from "../state/store.ts";
import { FIGURES } from "./index.ts";

/** An off-screen figure is updated only when a gesture ends, which keeps a drag cheap. */
export function FigureSlot({ name }: { name: keyof typeof FIGURES }): JSX.Element {
  const [ref, isOnScreen] = useOnScreen();
  const Figure = FIGURES[name];
  const copyCode = (): void => {
    copyEmbedCode(name, ref.current?.querySelector("figcaption")?.textContent ?? document.title);
  };
  return (
    <div ref={ref}>
      <Figure analysis={(isOnScreen ? analysis : committedAnalysis).value} />
      {!EMBEDDED_FIGURE && (
        <div class="share">
          <Button onClick={copyCode}>Copy embed code</Button>
        </div>
      )}
    </div>
  );
}
