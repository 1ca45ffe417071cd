import type { ComponentChildren, JSX } from "preact";
import type { Analysis } from "../state/analysis.ts";

export interface FigureProps {
  readonly analysis: Analysis;
}

export function Panel({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <figure class="panel card">
      <figcaption>{title}</figcaption>
      {children}
    </figure>
  );
}
