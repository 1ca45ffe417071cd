// The package as users get it: from a tarball and from a git URL, outside this checkout.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { publint } from "publint";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const temporaryDirectory = mkdtempSync(join(tmpdir(), "orthofit-install-"));
const sourceDirectory = join(temporaryDirectory, "source");
/** What the test runner sets would change how npm and Vite behave. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST|GIT_|npm_(?!config))/.test(name)),
);
const runProgram = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

beforeAll(() => {
  const isBuilt = (path) => /^(node_modules|dist|\.cache|\.git)$|\.wasm\.ts$/.test(basename(path));
  cpSync(".", sourceDirectory, { recursive: true, filter: (path) => !isBuilt(path) });
  runProgram(sourceDirectory, "git", "init");
  runProgram(sourceDirectory, "git", "add", ".");
  runProgram(
    sourceDirectory,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--no-gpg-sign",
    "-m",
    "Test",
  );
});
afterAll(() => rmSync(temporaryDirectory, { recursive: true, force: true }));

function installPackage(name, spec) {
  const appDirectory = join(temporaryDirectory, name);
  mkdirSync(appDirectory);
  writeFileSync(join(appDirectory, "package.json"), '{ "type": "module", "private": true }');
  runProgram(appDirectory, "npm", "install", "--prefer-offline", "--no-audit", spec);
  return appDirectory;
}

function expectWorkingPackage(appDirectory) {
  writeFileSync(join(appDirectory, "data.csv"), "x,y\n0,1\n1,3\n2,5\n");
  expect(
    JSON.parse(runProgram(appDirectory, "npx", "--no", "orthofit", "data.csv", "--json")).fits[1],
  ).toMatchObject({
    slope: 2,
    intercept: 1,
  });
  const program = `import { fitTotal } from "orthofit"; import { fitQuery } from "orthofit/sql";
    let kernelCount = 0;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(module) { super(module); kernelCount++; }
    };
    console.log(\`\${fitTotal([[0, 1], [1, 3]]).slope} \${typeof fitQuery} \${kernelCount}\`);`;
  expect(runProgram(appDirectory, process.execPath, "--input-type=module", "-e", program)).toBe(
    "2 function 1\n",
  );
  expect(readdirSync(join(appDirectory, "node_modules/orthofit/dist/web"))).toContain("index.html");
}

test("from a git URL, the library and the command work", () => {
  expectWorkingPackage(installPackage("from-git", `git+${pathToFileURL(sourceDirectory)}`));
});

describe("from a tarball", () => {
  let appDirectory;
  let tarball;

  beforeAll(() => {
    // The test of the git URL covers the `prepare` script, so this one reuses the build.
    cpSync("dist", join(sourceDirectory, "dist"), { recursive: true });
    tarball = join(
      sourceDirectory,
      runProgram(sourceDirectory, "npm", "pack", "--silent", "--ignore-scripts").trim().split("\n").at(-1),
    );
    appDirectory = installPackage("from-tarball", tarball);
  });

  test("the library and the command work", () => expectWorkingPackage(appDirectory));

  test("publint finds nothing", async () => {
    expect(
      (await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } })).messages,
    ).toEqual([]);
  });

  test("without DuckDB, the command says how to install it", () => {
    expect(() =>
      runProgram(appDirectory, "npx", "--no", "orthofit", "data.csv", "--engine", "duckdb"),
    ).toThrow(/npm install.* @duckdb\/node-api/);
  });

  test("strict TypeScript accepts valid calls and rejects invalid ones", () => {
    writeFileSync(
      join(appDirectory, "typed.ts"),
      `import { analyze, findLines, fitTotal, fitYork, Moments, sampleLine } from "orthofit";
      import { tableFromJSON, vectorFromArray } from "apache-arrow";
      import { fitQuery } from "orthofit/sql";
      const rows = [{ time: 1, value: 2, error: 0.1 }];
      const slope: number = fitYork(rows, { x: (d) => d.time, y: (d) => d.value, sx: 0, sy: (d) => d.error }).slope;
      const low: number | undefined = analyze(new Moments(), { method: "deming" }).slopeCI?.[0];
      const end: number = findLines({ x: new Float32Array(), y: [] }).lines[0].ends[0][1];
      const [fit] = await fitQuery(async () => [], { dialect: "duckdb", table: "t", x: "x", y: "y" });
      export const all = [slope, low, end, fit.fails ? fit.message : fit.slope];
      // @ts-expect-error: no such field in a row
      fitTotal(rows, { x: (d) => d.date });
      const readings = [{ date: new Date(), level: 1 as number | null }];
      const report = analyze(readings, { method: "vertical", x: "date", y: "level", missing: "skip", at: new Date() });
      export const forecast: number = report.predictions[0].y;
      export const start: Date = sampleLine<Date>(report)[0].x;
      fitTotal(new Set(readings), { x: "date", y: (d) => d.level });
      fitTotal({ time: new BigInt64Array(), value: [1, null] }, { x: "time", y: "value" });
      fitTotal(tableFromJSON(readings), { x: "date", y: "level" });
      fitTotal({ x: vectorFromArray([1]), y: vectorFromArray([1]) });
      // @ts-expect-error: no such field in a row
      fitTotal(rows, { x: "date" });
      // @ts-expect-error: no such column
      fitTotal({ time: [1], value: [1] }, { x: "date", y: "value" });
      // @ts-expect-error: predictions require at
      analyze(rows).predictions[0];
      // @ts-expect-error: no such method
      analyze(rows, { method: "ols" });`,
    );
    symlinkSync(
      resolve("node_modules/apache-arrow"),
      join(appDirectory, "node_modules/apache-arrow"),
      "junction",
    );
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--lib", "es2022"];
    expect(runProgram(appDirectory, resolve("node_modules/.bin/tsc"), "typed.ts", ...flags)).toBe("");
  });

  test("a Vite app that imports only fitTotal grows by less than 5.5 kB", async () => {
    writeFileSync(
      join(appDirectory, "main.js"),
      'import { fitTotal } from "orthofit"; console.log(fitTotal([[0, 1], [1, 3]]).slope);',
    );
    const { output } = await build({
      root: appDirectory,
      configFile: false,
      logLevel: "silent",
      build: { write: false, rolldownOptions: { input: join(appDirectory, "main.js") } },
    });
    expect(gzipSync(output[0].code).length).toBeLessThan(5500);
    expect(runProgram(appDirectory, process.execPath, "-e", output[0].code)).toMatch(/\b2\b/);
  });
});
