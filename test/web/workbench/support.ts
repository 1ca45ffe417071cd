// The workbench as `orthofit serve` gives it, under its content security policy, and a shell to check it against.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { startSite } from "../../support/page.ts";

const COMMAND = resolve("dist/cli/main.js");
const TIMEOUT_MS = 30_000;

export async function startServer() {
  const server = spawn(process.execPath, [COMMAND, "serve", "--port", "0"]);
  const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
  return { url, close: () => server.kill() };
}

/** A project that has the package installed. */
function createProjectDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "orthofit-workbench-"));
  mkdirSync(join(directory, "node_modules/.bin"), { recursive: true });
  symlinkSync(resolve("."), join(directory, "node_modules/orthofit"));
  symlinkSync(COMMAND, join(directory, "node_modules/.bin/orthofit"));
  // As npm does when it links a command.
  chmodSync(COMMAND, 0o755);
  writeFileSync(join(directory, "package.json"), '{ "type": "module" }');
  return directory;
}

/** Starts the server and the browser for one test file. A page that logs an error or requests another origin fails its test. */
export function useWorkbench() {
  const directory = createProjectDirectory();
  const pages = [];
  let server, site;
  beforeAll(async () => {
    [server, site] = await Promise.all([startServer(), startSite()]);
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(takeProblems()).toEqual([]);
  });
  afterAll(async () => {
    server.close();
    await site.close();
    rmSync(directory, { recursive: true });
  });
  const takeProblems = () =>
    site.problems.splice(0).filter((problem) => !problem.startsWith(`Requested ${server.url}`));
  async function openAddress(address, options) {
    const page = await site.open(address, { permissions: ["clipboard-read", "clipboard-write"], ...options });
    page.setDefaultTimeout(TIMEOUT_MS);
    pages.push(page);
    return page;
  }
  const openPage = (options) => openAddress(new URL("workbench/", server.url).href, options);
  const writeFile = (name, contents) => writeFileSync(join(directory, name), contents);
  async function chooseFile(page, name, contents) {
    writeFile(name, contents);
    await page.locator("input[type=file]").setInputFiles(join(directory, name));
  }
  const runProcess = (program, args) =>
    execFileSync(program, args, {
      cwd: directory,
      encoding: "utf8",
      stdio: "pipe",
      env: { ...process.env, FORCE_COLOR: "0" },
    });

  return {
    directory,
    takeProblems,
    openPage,
    openUnderSubPath: () => openAddress("workbench/"),
    async openTable(contents, name = "table.csv", options = {}) {
      const page = await openPage(options);
      await chooseFile(page, name, contents);
      await page.locator(".project-header").waitFor();
      return page;
    },
    chooseFile,
    writeFile,
    readFile: (name) => readFileSync(join(directory, name), "utf8"),
    runProcess,
    /** Replaces `npx`, which takes longer to start than the command takes to run. */
    runCommand: (line) =>
      runProcess("bash", [
        "-c",
        `npx() { "${process.execPath}" "node_modules/.bin/$1" "\${@:2}"; }\n${line}`,
      ]),
    runProgram(text) {
      writeFile("program.ts", text);
      return runProcess(process.execPath, ["program.ts"]);
    },
  };
}

export function getButton(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function getField(page, label) {
  return page.getByLabel(label, { exact: true });
}

/** Waits until the figure and the numbers answer the settings. */
export function waitUntilCurrent(page) {
  return page.locator('.frame[data-current="true"] svg').waitFor();
}

export async function downloadFile(page, buttonName) {
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, buttonName).click()]);
  return readFileSync(await download.path());
}

export async function exportJson(page) {
  await waitUntilCurrent(page);
  return JSON.parse(await downloadFile(page, "JSON"));
}

/** Compares the first fit, to ten digits. */
export async function expectFit(page, expected) {
  expect((await exportJson(page)).fits[0]).toMatchObject(matchApproximately(expected));
}

export function showTab(page, name) {
  return page.getByRole("tab", { name }).click();
}

export async function copySnippet(page, name) {
  await getButton(page, `Copy ${name}`).click();
  await getButton(page, `Copied ${name}`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Opens the disclosure that contains the field, if there is one. */
async function revealField(page, label) {
  const field = getField(page, label).first();
  await field.evaluate((element) => element.closest("details")?.setAttribute("open", ""));
  return field;
}

export async function chooseOption(page, label, option) {
  await (await revealField(page, label)).selectOption({ label: option });
}

export async function enterText(page, label, text) {
  const field = await revealField(page, label);
  await field.fill(text);
  await field.blur();
}

/** `column` is an index in the table, "line" or "status". */
export function getCell(page, rowIndex, column) {
  return page.locator(`[row-index="${rowIndex}"] [col-id="${column}"]`);
}

export async function editCell(page, rowIndex, column, text) {
  await getCell(page, rowIndex, "line").getByRole("checkbox").waitFor();
  await getCell(page, rowIndex, column).dblclick();
  await getCell(page, rowIndex, column).getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
}

export function pollText(locator) {
  return expect.poll(() => locator.textContent(), { timeout: TIMEOUT_MS });
}

/** `value` with its numbers matched to ten digits: Node and the browser round some functions differently. */
export function matchApproximately(value) {
  if (typeof value === "number")
    return expect.closeTo(value, 10 - Math.max(0, Math.ceil(Math.log10(Math.abs(value) || 1))));
  if (Array.isArray(value)) return value.map(matchApproximately);
  if (Object(value) !== value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, matchApproximately(item)]));
}
