// The licenses of the packages inside a bundle. Vite's own list omits fonts and the imports of workers.
import { globSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

const packageDirectories = new Set<string>();

/** Records the packages in a build. Workers are built separately, before the page's build ends. */
export function recordPackages(): Plugin {
  return {
    name: "record-packages",
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        for (const source of file.type === "chunk" ? file.moduleIds : file.originalFileNames) {
          const match = /node_modules\/(.*node_modules\/)?(@[^/]+\/)?[^/]+/.exec(source);
          if (match) packageDirectories.add(match[0]);
        }
      }
    },
  };
}

function formatNotice(directory: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${directory}/package.json`, "utf8"));
  const paths = globSync(`${directory}/{LICEN[CS]E,[Ll]icen[cs]e}*`).sort();
  const texts = paths.map((path) => readFileSync(path, "utf8").trim());
  return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
}

export function writeLicenses(): Plugin {
  return {
    name: "write-licenses",
    generateBundle() {
      const notices = [...packageDirectories].sort().map(formatNotice);
      const source = ["# Licenses of the bundled packages", ...notices].join("\n\n");
      this.emitFile({ type: "asset", fileName: "licenses.md", source });
    },
  };
}
