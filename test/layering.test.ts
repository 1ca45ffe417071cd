import { globSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** A directory of src/ may import only from itself and from earlier entries. */
const LAYERS = [
  "core",
  "format",
  "moments",
  "linalg",
  "fit",
  "robust",
  "space",
  "inference",
  "index.ts",
  "table",
  "job",
  "sql",
  "plot",
  "output",
  "cli",
  "web",
];

const getLayer = (path) => path.split(sep)[0];

const imports = globSync("**/*.{ts,tsx}", { cwd: "src" }).flatMap((path) =>
  [
    ...readFileSync(join("src", path), "utf8").matchAll(
      /(?:^(?:import|export|\}).* from |^import |\bimport\(\s*)"([^"]+)"/gm,
    ),
  ].map(([, specifier]) => ({ path, specifier })),
);
const localImports = imports
  .filter(({ specifier }) => /^\..*\.tsx?$/.test(specifier))
  .map(({ path, specifier }) => ({ path, target: join(dirname(path), specifier) }));

test("every directory has a layer", () => {
  expect(localImports.length).toBeGreaterThan(500);
  expect(imports.filter(({ path }) => !LAYERS.includes(getLayer(path)))).toEqual([]);
});

test("a directory imports only from earlier layers, and the page never imports the command", () => {
  const violations = localImports.filter(({ path, target }) => {
    const [from, to] = [getLayer(path), getLayer(target)];
    return LAYERS.indexOf(to) > LAYERS.indexOf(from) || (from === "web" && to === "cli");
  });
  expect(violations).toEqual([]);
});

test("only the command imports Node's modules", () => {
  expect(
    imports.filter(({ path, specifier }) => specifier.startsWith("node:") && getLayer(path) !== "cli"),
  ).toEqual([]);
});

test("there is no import cycle, counting type imports", () => {
  const edges = Map.groupBy(localImports, ({ path }) => path);
  const finished = new Set();
  const visit = (path, ancestors) => {
    expect(ancestors, `${path} imports itself through ${ancestors}`).not.toContain(path);
    if (finished.has(path)) return;
    for (const { target } of edges.get(path) ?? []) visit(target, [...ancestors, path]);
    finished.add(path);
  };
  for (const path of edges.keys()) visit(path, []);
});
