// The built page as a user sees it, and the command that checks what it says.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const PAGE = new URL("../dist/index.html", import.meta.url).href;
const COMMAND = process.env.KNIGHTTOUR ?? fileURLToPath(new URL("../../target/debug/knighttour", import.meta.url));

/** For tests that need emulation, or a look inside the browser, which Playwright has only for Chromium. */
export const CHROMIUM_ONLY = { tag: "@chromium" };

export const repository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const example = (name: string) => readFileSync(repository(`examples/${name}`));

/** Written from the format's description, and not with the page's own code. */
export function link(part: string, contents: object | string, version = 1) {
  const json = typeof contents === "string" ? contents : JSON.stringify(contents);
  return `#${part}/${version}/${deflateSync(json).toString("base64url")}`;
}

/** Letters and digits alone, since the page dresses the command's words as sentences. */
export const gist = (text: string | null) => (text ?? "").toLowerCase().replace(/[^a-z0-9]+/g, "");

export class Playground {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  async open(hash = "") {
    await this.page.goto("about:blank");
    await this.page.goto(PAGE + hash);
    await this.settled();
  }

  async settled() {
    await this.page.locator("main .part > *, main .race > *").first().waitFor();
    await expect(this.page.locator('[aria-busy="true"]')).toHaveCount(0);
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Runs the command in the test's folder. */
  command(line: string | string[], input = "") {
    const words = typeof line === "string" ? line.split(" ") : line;
    const run = spawnSync(COMMAND, words, { input, cwd: this.folder, maxBuffer: 2 ** 28 });
    if (run.error) throw run.error;
    return { code: run.status, bytes: run.stdout, out: run.stdout.toString(), said: run.stderr.toString() };
  }

  file(name: string, contents: string | Buffer) {
    writeFileSync(join(this.folder, name), contents);
    return join(this.folder, name);
  }

  /** The command's verdict. */
  verdict(problem: string, tour: string) {
    return this.command(["verify", this.file("problem", problem), "--tour", "-"], tour).out;
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name: string) {
    return this.button(name).click();
  }

  field(name: string) {
    return this.page.getByLabel(name, { exact: true }).and(this.page.locator("input, select, textarea"));
  }

  async type(name: string, text: string) {
    await this.field(name).selectText();
    await this.field(name).pressSequentially(text);
    await this.field(name).press("Tab");
  }

  status(name: string) {
    return this.page.getByRole("status", { name, exact: true });
  }

  get tally() {
    return this.page.locator(".tally");
  }

  get board() {
    return this.page.getByRole("application").first();
  }

  async camera() {
    await this.settled();
    const [scale, x, y] = (await this.board.getAttribute("data-camera"))?.split(",").map(Number) ?? [];
    return { scale, x, y };
  }

  async point(row: number, column: number) {
    await this.board.scrollIntoViewIfNeeded();
    const [{ scale, x, y }, box] = [await this.camera(), await this.board.boundingBox()];
    return { x: (box?.x ?? 0) + x + (column - 0.5) * scale, y: (box?.y ?? 0) + y + (row - 0.5) * scale };
  }

  async tap(row: number, column: number) {
    const { x, y } = await this.point(row, column);
    await this.page.mouse.click(x, y);
  }

  async drag(from: [number, number], to: [number, number]) {
    const [start, end] = [await this.point(...from), await this.point(...to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** The colour near a square's corner, where no line or number is. */
  async colour(row: number, column: number) {
    const { scale, x, y } = await this.camera();
    const read = (canvas: HTMLCanvasElement, [x, y]: number[]) => [
      ...(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? []),
    ];
    return this.board.evaluate(read, [x + (column - 0.9) * scale, y + (row - 0.9) * scale]);
  }

  /** What a screen reader is told of a square. */
  async spoken(row: number, column: number) {
    await this.settled();
    const keys = ["Home", "PageUp", ...Array(row - 1).fill("ArrowDown"), ...Array(column - 1).fill("ArrowRight")];
    await this.board.focus();
    for (const key of keys) await this.page.keyboard.press(key);
    return this.page.locator(".board [aria-live]").first().textContent();
  }

  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The files of some formats under one heading of the Save dialog. */
  async saveAll(heading: string, formats: string[]) {
    await this.settled();
    await this.press("Save");
    const [group, files] = [this.page.getByRole("group", { name: heading, exact: true }), []];
    for (const name of formats) files.push(await this.download(group.getByRole("button", { name, exact: true })));
    await this.press("Close");
    return files;
  }

  async save(heading: string, format: string) {
    return (await this.saveAll(heading, [format]))[0].bytes.toString();
  }

  /** Drops files, each a name and its contents, on the element that a selector finds. */
  async drop(selector: string, ...files: [string, Buffer | string][]) {
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, text] of files) {
          const type = { png: "image/png", jpg: "image/jpeg" }[name.slice(-3)];
          transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name, { type }));
        }
        return transfer;
      },
      files.map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]),
    );
    await this.page.locator(selector).dispatchEvent("drop", { dataTransfer });
  }

  unfold() {
    return this.page.getByText("More", { exact: true }).click();
  }

  /** The same browser, with an address in another tab. */
  async tab(address: string) {
    const other = new Playground(await this.page.context().newPage(), this.folder);
    await other.page.goto(address);
    await other.settled();
    return other;
  }

  /** What the address holds. */
  linked() {
    const packed = this.page.url().split("#")[1]?.split("/")[2];
    return packed ? JSON.parse(inflateSync(Buffer.from(packed, "base64url")).toString()) : {};
  }
}

/** Every test fails on an uncaught error, a message of the browser's, an alert, or a request. */
export const test = base.extend<{ app: Playground }>({
  app: async ({ page }, use, info) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => faults.push(`an alert: ${dialog.message()}`) && dialog.dismiss());
    page.context().on("request", (request) => {
      if (request.url().split("#")[0] !== PAGE && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    mkdirSync(info.outputDir, { recursive: true });
    await use(new Playground(page, info.outputDir));
    expect(faults).toEqual([]);
  },
});

export { expect };
