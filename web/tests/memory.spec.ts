import { launchOptions } from "../playwright.config";
import { CHROMIUM_ONLY, expect, link, test } from "./playground";

// The engine gets 32 MiB.
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=512"] } });

test("running out of memory is a message, and loses no edit", CHROMIUM_ONLY, async ({ app }) => {
  await app.open();
  await app.drag([4, 4], [4, 5]);
  await app.type("Rows", "2000");
  await app.type("Columns", "2000");
  await expect(app.status("Answer")).toContainText("Out of memory");
  await expect.poll(() => app.linked().facts).toBe("size(2000).forbidden(4,4).forbidden(4,5).");
  await app.type("Rows", "8");
  await app.type("Columns", "8");
  await expect(app.status("Answer")).toContainText("62 squares");
  await app.press("Another tour");
  expect(app.verdict("size(8). forbidden(4,4..5).", await app.save("The tour", "Grid"))).toMatch(/^VALID/);
});

test("a count that runs out of memory leaves its estimate", CHROMIUM_ONLY, async ({ app }) => {
  await app.open(link("explore", { facts: "size(7,12)." }));
  await app.press("Count the tours");
  await expect(app.status("Estimate")).toHaveText(/^About .*would take more memory/);
  await expect(app.page.getByText("Out of memory")).toHaveCount(0);
});
