// What an output path refers to, which decides how it is written.
import {
  accessSync,
  constants,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { STDERR, STDOUT } from "../terminal.ts";

export type Destination =
  /** Already open, as by `>> log`. Opening it again would lose its offset, or truncate it. */
  | { readonly kind: "descriptor"; readonly descriptor: number; readonly stats: Stats }
  /** A pipe or a device. */
  | { readonly kind: "stream"; readonly path: string; readonly stats: Stats }
  /** `path` contains no symbolic link. `stats` is absent if the file is new. */
  | { readonly kind: "file"; readonly path: string; readonly stats?: Stats };

const DESCRIPTOR_PATH = /^\/(?:dev|proc\/\d+(?:\/task\/\d+)?)\/fd\/(\d+)$/;

/** Throws a system error if the path cannot be written. */
export function resolveDestination(path: string): Destination {
  // This also rejects a cycle of links.
  const stats = statSync(path, { throwIfNoEntry: false });
  const target = followLinks(path);
  if (stats) {
    const named = DESCRIPTOR_PATH.exec(target)?.[1];
    const descriptor = named
      ? Number(named)
      : [STDOUT, STDERR].find((open) => isSameFile(stats, fstatSync(open)));
    if (descriptor !== undefined) return { kind: "descriptor", descriptor, stats };
  }
  accessSync(stats ? path : dirname(target), constants.W_OK);
  return stats && !stats.isFile() ? { kind: "stream", path, stats } : { kind: "file", path: target, stats };
}

export function isSameFile(first: Stats, second: Stats): boolean {
  return first.isFile() && first.dev === second.dev && first.ino === second.ino;
}

/** Unlike `realpath`, accepts a link to a missing file and stops at a file descriptor. */
function followLinks(path: string): string {
  const directory = realpathSync.native(dirname(path));
  const resolved = join(directory, basename(path));
  const isLink = lstatSync(resolved, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && !DESCRIPTOR_PATH.test(resolved)
    ? followLinks(resolve(directory, readlinkSync(resolved)))
    : resolved;
}
