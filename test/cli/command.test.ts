import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { METHODS } from "../../src/inference/methods.ts";
import { getMethodsAccepting } from "../../src/job/job.ts";
import { FORWARDED_OPTIONS } from "../../src/job/options.ts";
import { COMMAND, createCommandDirectory } from "../support/command.ts";

const { directory, orthofit, json, write } = createCommandDirectory();
const DATA = "x,y\n0,1\n1,3\n2,5\n3,NA\n4,9\n";
write("data.csv", DATA);

test("prints JSON for a file and for standard input alike, with notes on standard error", () => {
  const { stdout, stderr, status } = orthofit("data.csv --json");
  expect(JSON.parse(stdout)).toMatchObject({
    x: "x",
    y: "y",
    skipped: 1,
    fits: ["vertical", "total"].map((method) => ({
      method,
      slope: expect.closeTo(2),
      intercept: expect.closeTo(1),
    })),
  });
  expect([status, stderr]).toEqual([0, "note: Skipped 1 row with a missing value: line 5.\n"]);
  expect(orthofit("- --json", { input: DATA }).stdout).toBe(stdout);
});

test("runs every method, and its help names each one and each option", () => {
  const names = Object.keys(METHODS);
  const { fits } = json(`data.csv --method ${names} --sx 1 --sy 1 --at -0.5`);
  expect(fits.map((fit) => fit.predictions[0].y)).toEqual(names.map(() => expect.closeTo(0)));
  const help = orthofit("--help").stdout.replaceAll("-", "");
  for (const word of [
    ...names,
    ...Object.keys(FORWARDED_OPTIONS).filter((name) => getMethodsAccepting(name).length > 0),
  ]) {
    expect(help).toContain(word.toLowerCase().replaceAll("-", ""));
  }
});

test("succeeds if some line was fitted, and fails if none was", () => {
  const input = "x,y\n2,1\n2,3\n2,4";
  expect(json("-", { input }).fits).toMatchObject([{ fails: "vertical-line" }, { xIntercept: 2 }]);
  expect(orthofit("-", { input }).status).toBe(0);
  expect(orthofit("- --method vertical", { input }).status).toBe(1);
});

test.each([
  ["missing.csv", 1, /no such file/],
  [".", 1, /directory/],
  ["data.csv --residuals nowhere/out.csv", 1, /Cannot write/],
  ["data.csv --method best", 2, /vertical, total/],
  ["data.csv --variance-ratio 2", 2, /ignored.*deming.*--variance-ratio/],
  ["data.csv -x nope", 2, /"x" \(number\)/],
  ["data.csv --plot out.png", 2, /SVG/],
  ["data.csv --residuals out.XLSX", 2, /CSV, not .xlsx/],
  ["data.csv -x x -x y", 2, /-x is given more than once/],
  ["data.csv --method robust --seed 4294967297", 2, /--seed/],
  ["data.csv --plot out --residuals ./out", 2, /Both/],
  ["lines data.csv --level 0.9", 2, /unknown option/],
  ["--json", 2, /Give a file/],
])("orthofit %s ends with status %i and a message", (args, status, message) => {
  const result = orthofit(args);
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("finds several lines, and labels each point", () => {
  const { fits, labels } = json("lines -", { input: readFileSync("examples/data/corner.csv") });
  expect(fits.map((fit) => fit.ends.length)).toEqual([2, 2]);
  expect(labels[0]).not.toBe(labels[59]);
});

test("keeps a table's control characters from the terminal", () => {
  const { stdout, stderr } = orthofit("- --by g", { input: "g,x,y\n\x1b[2J,1,2\n\x1b[2J,2,5" });
  expect(stdout).toContain("\\u001b[2J");
  expect(stdout + stderr).not.toContain("\x1b");
});

test("gives a slow pipe everything, and ends quietly when the pipe closes", () => {
  write("many.csv", `g,x,y\n${Array.from({ length: 6000 }, (_, i) => `g${i % 2000},${i},${i}`).join("\n")}`);
  const piped = (reader) =>
    spawnSync("sh", ["-c", `"$0" "$1" many.csv --by g --json | ${reader}`, process.execPath, COMMAND], {
      cwd: directory,
      encoding: "utf8",
    });
  expect(piped("head -c 1")).toMatchObject({ stdout: "{", stderr: "" });
  expect(piped("(sleep 1; tail -c 3)").stdout).toBe("]}\n");
});

test("fits several files as one, and says in which a fault is", () => {
  write("more.csv", "A title\nx,y\n5,11\n");
  write("bad.csv", "x,y\n5,11\n6,oops\n");
  write("swapped.csv", "y,x\n11,5\n");
  expect(json("data.csv more.csv").fits[0].n).toBe(5);
  expect(orthofit("data.csv bad.csv").stderr).toContain("line 3 of bad.csv");
  expect(orthofit("data.csv swapped.csv").stderr).toContain("swapped.csv differs");
});

test("reads dates alike in every time zone", () => {
  const input = "t,y\n2024-03-09 12:00,0\n2024-03-11 12:00,4";
  for (const TZ of ["UTC", "America/New_York"]) {
    expect(json("- --at 2024-03-12", { input, env: { TZ } }).fits[0].predictions[0].y).toBeCloseTo(5, 8);
  }
});
