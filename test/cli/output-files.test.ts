import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMAND, createCommandDirectory } from "../support/command.ts";

const { directory, path, orthofit, write } = createCommandDirectory();
const DATA = "x,y\n0,1\n1,3\n2,5\n4,9\n";
const CSV = /^row,x,y,/;
write("data.csv", DATA);

const read = (name) => fs.readFileSync(path(name), "utf8");
const listTemporaryFiles = () => fs.readdirSync(directory).filter((name) => name.endsWith(".tmp"));
const runShell = (script) =>
  spawnSync(
    "sh",
    ["-c", `command=$1; orthofit() { "$0" "$command" "$@"; }; ${script}`, process.execPath, COMMAND],
    {
      cwd: directory,
      encoding: "utf8",
    },
  );

test("never writes over its input, by any name", () => {
  fs.symlinkSync("data.csv", path("soft.csv"));
  fs.linkSync(path("data.csv"), path("hard.csv"));
  for (const name of ["./data.csv", "soft.csv", "hard.csv", "/dev/stdout >> data.csv"])
    expect(runShell(`orthofit data.csv --residuals ${name}`).status).toBe(2);
  expect(runShell("orthofit - --residuals data.csv < data.csv").status).toBe(2);
  expect(read("data.csv")).toBe(DATA);
});

test("replaces no output unless all of them are complete", () => {
  write("out.csv", "old");
  expect(orthofit("- --residuals out.csv", { input: "x,y\n1,2\n2,4\n3,oops\n4,7" }).status).toBe(1);
  expect(orthofit("data.csv --residuals out.csv --plot missing/out.svg").status).toBe(1);
  expect(read("out.csv")).toBe("old");
  orthofit("data.csv --residuals out.csv --plot out.svg");
  expect(read("out.csv")).toMatch(CSV);
  expect(read("out.svg")).toMatch(/^<svg/);
  expect(listTemporaryFiles()).toEqual([]);
});

test.each(["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/5 5>> log", "log >> log"])(
  "--residuals %s appends to the log",
  (redirection) => {
    write("log", "earlier\n");
    expect(runShell(`orthofit data.csv --residuals ${redirection}`).status).toBe(0);
    expect(read("log")).toMatch(/^earlier\nrow,x,y,.*\n2,0,1,/);
  },
);

test("writes to a socket, a named pipe and a device without replacing them", () => {
  expect(orthofit("data.csv --residuals /dev/stdout").stdout).toMatch(CSV);
  expect(runShell("mkfifo pipe; orthofit data.csv --residuals pipe >/dev/null & cat pipe").stdout).toMatch(
    CSV,
  );
  expect(fs.statSync(path("pipe")).isFIFO()).toBe(true);
  expect(orthofit("data.csv --residuals /dev/null --plot /dev/null").status).toBe(0);
});

test("keeps symbolic links, hard links and permissions", () => {
  fs.symlinkSync("target.csv", path("link.csv"));
  orthofit("data.csv --residuals link.csv");
  expect(fs.lstatSync(path("link.csv")).isSymbolicLink()).toBe(true);
  expect(read("target.csv")).toMatch(CSV);
  for (const isLinked of [false, true]) {
    write("target.csv", "old");
    fs.chmodSync(path("target.csv"), 0o640);
    if (isLinked) fs.linkSync(path("target.csv"), path("second.csv"));
    orthofit("data.csv --residuals link.csv");
    expect(read(isLinked ? "second.csv" : "target.csv")).toMatch(CSV);
    expect(fs.statSync(path("target.csv")).mode & 0o777).toBe(0o640);
  }
});

describe("a signal during the write", () => {
  write("large.csv", `x,y\n${Array.from({ length: 200_000 }, (_, i) => `${i},${i % 97}`).join("\n")}`);

  test.each(["SIGINT", "SIGTERM"])("%s leaves the old file and no temporary file", async (signal) => {
    write("kept.csv", "old");
    const child = spawn(process.execPath, [COMMAND, "large.csv", "--residuals", "kept.csv"], {
      cwd: directory,
    });
    const watcher = fs.watch(directory, (_, name) => {
      if (!name.endsWith(".tmp")) return;
      watcher.close();
      child.kill(signal);
    });
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(listTemporaryFiles()).toEqual([]);
    expect(read("kept.csv")).toBe("old");
  });
});
