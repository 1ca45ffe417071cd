// Counts characters and converts plain numbers in a chunk of text, 16 bytes at a time.
import { instantiateKernel } from "../../core/wasm.ts";
import type { KnownFormats } from "../values/number-parser.ts";
import bytes from "./scanner.wasm.ts";

interface Kernel {
  readonly memory: WebAssembly.Memory;
  countBytes(text: number, length: number, code: number): number;
  /** The first two and `output` are addresses. `stride` is the distance between the spans, in bytes. */
  convertCells(
    text: number,
    spans: number,
    stride: number,
    count: number,
    output: number,
    separator: number,
    allowsClear: boolean,
    allowsAmbiguous: boolean,
  ): void;
}

/** The cells of full rows. Cell k of row i is from `spans[j]` to `spans[j + 1]`, where j = 2·(i·`columnCount` + k). */
export interface CellSpans {
  readonly text: string;
  readonly spans: Int32Array;
  readonly rowCount: number;
  readonly columnCount: number;
}

const PAGE_SIZE = 1 << 16;
/** Past the kernel's constants. */
const TEXT_ADDRESS = 2048;
const VECTOR_SIZE = 16;
const MAX_ASCII_CODE = 127;

const kernel = instantiateKernel<Kernel>(bytes);
const encoder = new TextEncoder();
let loadedText = "";

export function countCharacter(text: string, character: string): number {
  const code = character.charCodeAt(0);
  if (!kernel || code > MAX_ASCII_CODE) return text.split(character).length - 1;
  loadText(kernel, text);
  return kernel.countBytes(TEXT_ADDRESS, text.length, code);
}

/**
 * What `NumberParser` gives for each cell of a column that is plain digits in one of `formats`, and NaN for any
 * other cell. Undefined without WebAssembly.
 */
export function convertPlainNumbers(
  { text, spans, rowCount, columnCount }: CellSpans,
  columnIndex: number,
  { separator, hasClear, hasAmbiguous }: KnownFormats,
): Float64Array | undefined {
  if (!kernel) return undefined;
  loadText(kernel, text);
  const spansAddress = TEXT_ADDRESS + VECTOR_SIZE * Math.ceil(text.length / VECTOR_SIZE);
  const outputAddress = spansAddress + spans.byteLength;
  const buffer = reserveMemory(kernel, outputAddress + 8 * rowCount);
  new Int32Array(buffer, spansAddress).set(spans);
  kernel.convertCells(
    TEXT_ADDRESS,
    spansAddress + 8 * columnIndex,
    8 * columnCount,
    rowCount,
    outputAddress,
    separator.charCodeAt(0),
    hasClear,
    hasAmbiguous,
  );
  return new Float64Array(buffer, outputAddress, rowCount).slice();
}

/** One byte for each UTF-16 code unit, so that an index in the text is an offset in memory. */
function loadText(kernel: Kernel, text: string): void {
  if (text === loadedText) return;
  const buffer = reserveMemory(kernel, TEXT_ADDRESS + text.length + VECTOR_SIZE);
  const target = new Uint8Array(buffer, TEXT_ADDRESS, text.length);
  if (encoder.encodeInto(text, target).read < text.length)
    for (let i = text.length - 1; i >= 0; i--) target[i] = Math.min(text.charCodeAt(i), MAX_ASCII_CODE + 1);
  loadedText = text;
}

function reserveMemory({ memory }: Kernel, byteCount: number): ArrayBuffer {
  const missingCount = byteCount - memory.buffer.byteLength;
  if (missingCount > 0) memory.grow(Math.ceil(missingCount / PAGE_SIZE));
  return memory.buffer;
}
