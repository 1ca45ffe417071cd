// npm run bench [-- NAME...]: runs bench/NAME.bench.ts, each bundled like an app and in a process of its own.
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { cpus } from "node:os";
import { build } from "rolldown";

const SUFFIX = ".bench.ts";
const available = globSync(`*${SUFFIX}`, { cwd: "bench" })
  .sort()
  .map((file) => file.slice(0, -SUFFIX.length));
const selected = process.argv.length > 2 ? process.argv.slice(2) : available;

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of selected) {
  if (!available.includes(name))
    throw new Error(`No benchmark "${name}". Choose from: ${available.join(", ")}.`);
  const outputDirectory = `.cache/bench/${name}`;
  await build({
    input: `bench/${name}${SUFFIX}`,
    external: /^[^./]/,
    platform: "node",
    output: { dir: outputDirectory },
  });
  console.log(`\n# ${name}`);
  const { status } = spawnSync(process.execPath, ["--expose-gc", `${outputDirectory}/${name}.bench.js`], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
