import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMAND } from "../support/command.ts";

const examples = globSync("docs/*.md")
  .flatMap((page) => [...readFileSync(page, "utf8").matchAll(/^```console\n(.*?)^```/gms)])
  .flatMap(([, block]) => [...block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)])
  .map(([, line, output]) => [line, output]);

test.each(examples)("the manual shows what %s prints", (line, output) => {
  const script = `command=$1; orthofit() { "$0" "$command" "$@"; }; ${line} 2>&1`;
  const { stdout } = spawnSync("sh", ["-c", script, process.execPath, COMMAND], {
    cwd: "examples/data",
    encoding: "utf8",
  });
  expect(stdout).toBe(output);
});
