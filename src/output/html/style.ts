// The report's style sheet. It is rendered as text, so it must not contain <, & or a double quote.
import { PRINT_WIDTH } from "../../plot/layout.ts";
import { LIGHT } from "../../plot/palette.ts";
import { SMALL_TEXT } from "../../plot/text.ts";

/** The horizontal space between two cells, in pixels. */
export const CELL_GAP = 14;

export const STYLE = `
html { color-scheme: only light; -webkit-text-size-adjust: 100%; }
body {
  max-width: ${PRINT_WIDTH}px; margin: 0 auto; padding: 32px 16px; overflow-wrap: anywhere;
  font: 14px/1.45 Helvetica, Arial, sans-serif; color: ${LIGHT.ink}; background: ${LIGHT.paper};
}
h1 { margin: 0 0 4px; font-size: 24px; line-height: 1.2; }
h2 { margin: 28px 0 10px; padding-bottom: 4px; border-bottom: 1px solid ${LIGHT.faint}; font-size: 17px; }
h3 { margin: 18px 0 6px; font-size: 14px; }
h2, h3 { break-after: avoid; }
p, ul { margin: 6px 0; }
ul { padding-left: 20px; }
.remark, dt, figcaption { color: ${LIGHT.muted}; }
figcaption, section .remark { font-size: ${SMALL_TEXT}px; }
dl { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: 2px 20px; margin: 0; }
dd { margin: 0; }
pre { margin: 12px 0 0; padding: 8px 10px; background: ${LIGHT.grid}; font-size: ${SMALL_TEXT}px; white-space: pre-wrap; }
figure { margin: 20px 0; break-inside: avoid; }
svg { display: block; width: 100%; height: auto; }
.scroll { margin-bottom: 10px; overflow-x: auto; }
table { border-collapse: collapse; font-size: ${SMALL_TEXT}px; border-block: 1px solid ${LIGHT.ink}; }
th, td { padding: 3px ${CELL_GAP / 2}px; text-align: right; vertical-align: baseline; overflow-wrap: normal; }
td { white-space: nowrap; unicode-bidi: isolate; }
thead th { border-bottom: 1px solid ${LIGHT.muted}; vertical-align: bottom; }
tbody th { font-weight: normal; }
tbody tr:nth-child(even) { background: #f6f7f8; }
tr, .short { break-inside: avoid; }
.text { text-align: left; white-space: normal; }
.long { min-width: 12em; overflow-wrap: anywhere; }
.narrow { display: none; }
@media screen and (max-width: 520px) {
  .wide { display: none; }
  .narrow { display: block; }
  .text:not(.long) { white-space: nowrap; }
}
@page {
  margin: 15mm;
  @bottom-right { content: counter(page) ' / ' counter(pages); font: 9pt Helvetica, Arial, sans-serif; }
}
@media print {
  body { padding: 0; font-size: 13px; }
  svg { max-height: 205mm; }
  .scroll { overflow: visible; }
}
`;
