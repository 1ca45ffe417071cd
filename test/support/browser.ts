// Real browsers for the tests: found on this machine, or else installed. Never skipped.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const CHROMIUM_NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];
const FIREFOX_NAMES = ["firefox-esr", "firefox", "firefox.exe"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";

const DISABLED_FEATURES = [
  // Each window would load these as two more pages, which takes about as much CPU time as a short test.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // The flag replaces Playwright's own. These of its features affect navigation or use the network.
  "AimEnabled",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];

function findExecutable(names, ...otherPaths) {
  const paths = process.env.PATH.split(delimiter).flatMap((directory) =>
    names.map((name) => join(directory, name)),
  );
  return [...paths, ...otherPaths].find(existsSync);
}

function findChromium() {
  return process.env.CHROME_PATH ?? findExecutable(CHROMIUM_NAMES, MAC_CHROME, chromium.executablePath());
}

function findFirefox() {
  return process.env.FIREFOX_PATH ?? findExecutable(FIREFOX_NAMES, MAC_FIREFOX);
}

function canInstallDebianPackages() {
  const release = existsSync("/etc/os-release") ? readFileSync("/etc/os-release", "utf8") : "";
  return process.getuid?.() === 0 && /^ID=debian$/m.test(release);
}

function installDebianPackage(name) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execSync(`apt-get update && apt-get install --yes ${name}`, { stdio: "inherit", env });
}

/** Vitest's global setup, so that concurrent test files do not each install Chromium. */
export function setup() {
  if (findChromium()) return;
  if (canInstallDebianPackages()) installDebianPackage("chromium");
  else execSync("npx playwright-core install chromium", { stdio: "inherit" });
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-quic", `--disable-features=${DISABLED_FEATURES}`],
  });
}

/** Playwright drives only its own build of Firefox. Puppeteer drives any, through WebDriver BiDi. */
export async function launchFirefox(preferences = {}) {
  if (!findFirefox() && canInstallDebianPackages()) installDebianPackage("firefox-esr");
  const executablePath = findFirefox();
  if (!executablePath) throw new Error("Firefox was not found. Install it, or set FIREFOX_PATH.");
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath, extraPrefsFirefox: preferences });
}
