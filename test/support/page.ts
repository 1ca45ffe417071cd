// The built page, served on loopback under a sub-path and opened in a real browser.
import axe from "axe-core";
import { preview } from "vite";
import { launchBrowser } from "./browser.ts";

const DESKTOP = { viewport: { width: 1366, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function startSite() {
  const server = await preview({
    base: "/some/sub-path/",
    appType: "mpa",
    logLevel: "silent",
    preview: { host: "127.0.0.1", port: 0 },
  });
  const [url] = server.resolvedUrls.local;
  const browser = await launchBrowser();
  /** Errors of any page opened here, and its requests that failed or left the site. */
  const problems = [];

  /** `address` is relative to the site; `options` are those of Playwright's `newPage`. */
  async function open(address = "", options = {}) {
    const page = await browser.newPage({ ...DESKTOP, reducedMotion: "reduce", ...options });
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => {
      const isLocal = [url, "blob:", "data:"].some((start) => request.url().startsWith(start));
      if (!isLocal) problems.push(`Requested ${request.url()}`);
    });
    await page.goto(new URL(address, url).href);
    return page;
  }

  return { url, open, problems, close: () => Promise.all([browser.close(), server.close()]) };
}

/** The violations that axe finds in the current page, one line for each element. */
export async function findAccessibilityViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}
