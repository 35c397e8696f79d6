import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
const candidates = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
const quiet = ["quic", "background-networking", "component-update", "sync"].map((part) => `--disable-${part}`);

export const launchOptions = { executablePath: process.env.CHROMIUM ?? candidates.find(existsSync), args: quiet };

// The limits on time only catch a hang.
export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  timeout: 180_000,
  expect: { timeout: 12_000 },
  use: { launchOptions, viewport: { width: 1280, height: 800 }, actionTimeout: 12_000 },
});
