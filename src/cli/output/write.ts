// Writes outputs so that a regular file is either replaced whole or left unchanged.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { readChunks } from "../files.ts";
import { wrapError } from "../system-error.ts";
import { writeToDescriptor } from "../terminal.ts";
import { resolveDestination } from "./destination.ts";

export interface Output {
  readonly path: string;
  readonly chunks: Iterable<string> | AsyncIterable<string>;
}

const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** No regular file changes until the content of every one is complete. */
export async function writeOutputs(outputs: readonly Output[]): Promise<void> {
  const files: StagedFile[] = [];
  const streams: (() => Promise<void>)[] = [];
  const cleanUp = (): void => {
    for (const file of files) file.discard();
    for (const signal of TERMINATION_SIGNALS) process.off(signal, terminate);
  };
  // Raising the signal again gives the parent process the exit status that it expects.
  const terminate = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of TERMINATION_SIGNALS) process.on(signal, terminate);
  try {
    for (const output of outputs) {
      const destination = wrapWrite(output, () => resolveDestination(output.path));
      if (destination.kind !== "file") {
        streams.push(() =>
          writeStream(output, destination.kind === "descriptor" ? destination.descriptor : undefined),
        );
        continue;
      }
      const file = wrapWrite(output, () => new StagedFile(destination.path, destination.stats));
      files.push(file);
      for await (const chunk of output.chunks) {
        wrapWrite(output, () => file.append(chunk));
        // Signal handlers run only between turns of the event loop.
        await setImmediate();
      }
    }
    for (const file of files) wrapWrite(file, () => file.commit());
  } finally {
    cleanUp();
  }
  // A pipe can block, so it is written once signals have their default action again.
  for (const write of streams) await write();
}

async function writeStream(output: Output, openDescriptor?: number): Promise<void> {
  const descriptor = openDescriptor ?? wrapWrite(output, () => openSync(output.path, "w"));
  try {
    for await (const chunk of output.chunks) if (!writeToDescriptor(descriptor, chunk, output.path)) break;
  } finally {
    if (openDescriptor === undefined) closeSync(descriptor);
  }
}

function wrapWrite<Result>({ path }: { path: string }, operation: () => Result): Result {
  return wrapError(`Cannot write ${path}`, operation);
}

/** A temporary file that takes the place of `path` on commit. */
class StagedFile {
  readonly path: string;
  private readonly temporaryPath: string;
  private descriptor?: number;
  /** False where a rename is not permitted, or would break a hard link or change the owner. */
  private readonly canRename: boolean;

  constructor(path: string, existing?: Stats) {
    const isDirectoryWritable = trySystemCall(() => accessSync(dirname(path), constants.W_OK));
    this.path = path;
    this.temporaryPath = join(
      isDirectoryWritable ? dirname(path) : tmpdir(),
      `.orthofit-${crypto.randomUUID()}.tmp`,
    );
    const descriptor = openSync(this.temporaryPath, "wx", existing ? 0o600 : 0o666);
    this.descriptor = descriptor;
    const copyPermissions = ({ uid, gid, mode }: Stats): void => {
      fchownSync(descriptor, uid, gid);
      fchmodSync(descriptor, mode);
    };
    this.canRename =
      !existing ||
      (isDirectoryWritable && existing.nlink === 1 && trySystemCall(() => copyPermissions(existing)));
  }

  append(text: string): void {
    writeFileSync(this.descriptor as number, text);
  }

  commit(): void {
    this.close();
    if (this.canRename) renameSync(this.temporaryPath, this.path);
    else overwriteFile(this.temporaryPath, this.path);
  }

  discard(): void {
    this.close();
    rmSync(this.temporaryPath, { force: true });
  }

  private close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}

/** `copyFileSync` would also replace the permissions. */
function overwriteFile(source: string, target: string): void {
  const descriptor = openSync(target, "w");
  try {
    for (const chunk of readChunks(source)) writeFileSync(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
}

function trySystemCall(operation: () => void): boolean {
  try {
    operation();
    return true;
  } catch {
    return false;
  }
}
