// What an editor shows for each export: the doc comments in the built declarations.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

/** Each export of a declaration file, through its re-exports, as `{ name, isType, comment }`. */
function listExports(path) {
  const text = readFileSync(path, "utf8");
  const declarations = text.matchAll(
    /(?:\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\n)?^export (declare \w+|interface|type) (\w+)/gm,
  );
  const declared = [...declarations].map(([, comment = "", kind, name]) => ({
    name,
    isType: !kind.startsWith("declare"),
    comment,
  }));
  const reexported = [...text.matchAll(/^export (?:type )?(\*|\{[^}]*\}) from "(.*)\.ts";/gm)].flatMap(
    ([, names, specifier]) =>
      listExports(join(dirname(path), `${specifier}.d.ts`)).filter(
        ({ name }) => names === "*" || names.match(/\w+/g).includes(name),
      ),
  );
  // An overloaded function is documented at its first signature.
  return [...Map.groupBy([...declared, ...reexported], ({ name }) => name).values()].map(([first]) => first);
}

const EXPORTS = {
  orthofit: listExports("dist/types/index.d.ts"),
  "orthofit/sql": listExports("dist/types/sql/index.d.ts"),
};
const getExample = ({ comment }) => comment.split("@example")[1]?.replaceAll(/^\s*\* ?/gm, "");

test.each(Object.entries(EXPORTS))(
  "every export of %s has a description and an example",
  async (specifier, exports) => {
    const valueNames = exports.filter(({ isType }) => !isType).map(({ name }) => name);
    const entry = specifier.replace("orthofit", "../../dist/node");
    expect(valueNames.sort()).toEqual(Object.keys(await import(`${entry}/index.js`)).sort());
    const undocumented = exports.filter(({ comment }) => !/\w[\s\S]*@example[\s\S]*\w/.test(comment));
    expect(undocumented.map(({ name }) => name)).toEqual([]);
  },
);

test("the library's examples compile under strict TypeScript, and run", () => {
  const names = EXPORTS.orthofit.map(({ name, isType }) => (isType ? `type ${name}` : name));
  const examples = EXPORTS.orthofit.map((item) => `{ // ${item.name}\n${getExample(item) ?? ""}\n}`);
  const path = ".cache/doc-comments/examples.ts";
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, [`import { ${names.join(", ")} } from "orthofit";`, ...examples].join("\n"));
  const flags = ["--ignoreConfig", "--strict", "--noEmit", "--module", "nodenext"];
  const { status, stdout } = spawnSync("node_modules/.bin/tsc", [path, ...flags], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
  execFileSync(process.execPath, [path]);
});
