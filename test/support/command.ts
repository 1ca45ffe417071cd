import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const COMMAND = resolve("dist/cli/main.js");

/** A directory for one test file, and the built command run inside it. */
export function createCommandDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "orthofit-test-"));
  afterAll(() => rmSync(directory, { recursive: true }));
  const path = (name) => join(directory, name);
  const orthofit = (args, options = {}) =>
    spawnSync(process.execPath, [COMMAND, ...(Array.isArray(args) ? args : args.split(" "))], {
      cwd: directory,
      encoding: "utf8",
      maxBuffer: 1e8,
      ...options,
    });
  const json = (args, options?) => JSON.parse(orthofit(`${args} --json`, options).stdout);
  return {
    directory,
    path,
    orthofit,
    json,
    write: (name, content) => writeFileSync(path(name), content),
  };
}
