import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
const candidates = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
const quiet = ["quic", "background-networking", "component-update", "sync"].map((part) => `--disable-${part}`);

export const launchOptions = { executablePath: process.env.CHROMIUM ?? candidates.find(existsSync), args: quiet };

/** With the path of a Firefox in FIREFOX, the tests drive that through WebDriver BiDi. Playwright 1.65 and later
 * send a command that Firefox 157 lacks. */
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  // Or a saved PDF would open in a tab, in front of the page.
  launchOptions: { executablePath: process.env.FIREFOX, firefoxUserPrefs: { "pdfjs.disabled": true } },
} as const;
const browser = process.env.FIREFOX ? firefox : { launchOptions };

// The limits on time only catch a hang.
export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  grepInvert: process.env.FIREFOX ? /@chromium/ : undefined,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: { ...browser, viewport: { width: 1280, height: 800 }, actionTimeout: 45_000 },
});
