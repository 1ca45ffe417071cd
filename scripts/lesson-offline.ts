// Builds the lesson a second time, as one HTML file that works from disk.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";

const FILE_NAME = "orthofit-lesson.html";
/** The icon, and the fonts that the text and the formulas use. */
const INLINED_ASSET =
  /\.svg$|-(latin|greek)-wght-|KaTeX_(Main-(Regular|Bold)|Math-Italic|SansSerif-Regular|Size\d)[-.]/;

/** `getSharedConfig` returns the settings that this build shares with the site's. */
export function writeOfflineLesson(getSharedConfig: () => InlineConfig): Plugin {
  return {
    name: "write-offline-lesson",
    apply: "build",
    async writeBundle({ dir: outputDirectory = "" }) {
      const { output } = (await build({
        ...getSharedConfig(),
        configFile: false,
        mode: "offline",
        logLevel: "warn",
        build: {
          write: false,
          modulePreload: false,
          cssCodeSplit: false,
          chunkSizeWarningLimit: Infinity,
          assetsInlineLimit: (path) => INLINED_ASSET.test(path),
          rolldownOptions: { input: resolve("src/web/index.html"), output: { codeSplitting: false } },
        },
      })) as Rolldown.RolldownOutput;
      const licenses = readFileSync(join(outputDirectory, "licenses.md"), "utf8");
      writeFileSync(
        join(outputDirectory, FILE_NAME),
        `${inlineFiles(output)}<!--\n${licenses.replaceAll("-->", "->")}\n-->\n`,
      );
    },
  };
}

function inlineFiles(output: Rolldown.RolldownOutput["output"]): string {
  const readOutput = (fileName: string): string => {
    const file = output.find((candidate) => candidate.fileName === fileName);
    if (!file) throw new Error(`The offline build has no file ${fileName}.`);
    return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
  };
  const inlineScript = (fileName: string): string =>
    `<script type="module">${readOutput(fileName).replace(/<(?=\/script|!--)/gi, "\\x3C")}</script>`;
  const inlineStyles = (fileName: string): string =>
    `<style>${readOutput(fileName).replace(/@font-face\{[^}]*\.woff2[^}]*\}/g, "")}</style>`;
  const icon = `data:image/svg+xml;base64,${readFileSync("src/web/icon.svg", "base64")}`;
  return readOutput("index.html")
    .replace(/<link rel="icon"[^>]*>/, `<link rel="icon" href="${icon}" />`)
    .replace(/<link rel="stylesheet"[^>]* href="\.\/([^"]+)">/g, (_, fileName) => inlineStyles(fileName))
    .replace(/<script [^>]*src="\.\/([^"]+)"><\/script>/, (_, fileName) => inlineScript(fileName));
}
