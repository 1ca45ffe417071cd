// Standard output and standard error.

import { writeSync } from "node:fs";
import { escapeControlCharacters, formatCount } from "../format/text.ts";
import { InputError } from "../table/error.ts";

export const STDOUT = 1;
export const STDERR = 2;
const BUFFER_LENGTH = 2 ** 16;

export function writeStdout(text: string): void {
  writeToDescriptor(STDOUT, text);
}

/** Joins small chunks into few system calls. Consumes all of them, even after the pipe has closed. */
export function writeStdoutChunks(chunks: Iterable<string>): void {
  let buffer = "";
  for (const chunk of chunks) {
    buffer += chunk;
    if (buffer.length < BUFFER_LENGTH) continue;
    writeStdout(buffer);
    buffer = "";
  }
  writeStdout(buffer);
}

/** One line to standard error. */
export function writeStderr(message: string): void {
  writeToDescriptor(STDERR, `${escapeControlCharacters(message)}\n`);
}

/**
 * Returns false if the reader has closed the pipe. Initializing `process.stdout` takes as long as a small fit,
 * so it is used only for a Windows console.
 */
export function writeToDescriptor(descriptor: number, text: string, name = "the result"): boolean {
  if (process.platform === "win32" && descriptor <= STDERR && isTerminal(descriptor)) {
    process[descriptor === STDOUT ? "stdout" : "stderr"].write(text);
    return true;
  }
  const bytes = Buffer.from(text);
  for (let offset = 0; offset < bytes.length;) {
    try {
      offset += writeSync(descriptor, bytes, offset);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      else if (code === "EPIPE" || code === "EOF" || descriptor === STDERR) return false;
      else throw new InputError(`Cannot write ${name}: ${message}.`);
    }
  }
  return true;
}

function isTerminal(descriptor: number): boolean {
  return process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** A read that ends sooner needs no progress bar. */
const DELAY_MS = 500;
const REDRAW_MS = 100;
const BAR_WIDTH = 30;

/** A bar on standard error, if that is a terminal. */
export class Progress {
  private nextDraw = Date.now() + DELAY_MS;
  private isShown = false;

  /** `size` is 0 where it is not known. */
  update(bytes: number, size: number): void {
    if (Date.now() < this.nextDraw || !isTerminal(STDERR)) return;
    this.nextDraw = Date.now() + REDRAW_MS;
    this.isShown = true;
    const fraction = Math.min(1, bytes / size);
    const bar = `${"█".repeat(fraction * BAR_WIDTH).padEnd(BAR_WIDTH, "░")} ${Math.floor(100 * fraction)}% `;
    writeToDescriptor(
      STDERR,
      `\rReading ${size > 0 ? bar : ""}${formatCount(Math.round(bytes / 1e6))} MB\x1b[K`,
    );
  }

  clear(): void {
    if (this.isShown) writeToDescriptor(STDERR, "\r\x1b[K");
  }
}
