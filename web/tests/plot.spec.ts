import { readFileSync } from "node:fs";
import { expect, link, repository, test } from "./playground";

test("a picture is plotted as the command plots it", async ({ app }) => {
  const lettering = repository("examples/lettering.png");
  await app.open();
  await app.unfold();
  await app.field("Open a picture").setInputFiles(lettering);
  await expect(app.status("Plot")).toContainText(/too thin for the piece.*\d+ “Squares across/);
  await app.type("Squares across a picture", "120");
  await expect(app.status("Plot")).toHaveText(/A plot of 6 strokes.*in 6 parts.*lifts 5 times\.SVG/);
  const preview = app.page.getByAltText("The plot");
  await expect.poll(() => preview.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await app.field("Paper").selectOption("A3, landscape");
  await app.settled();
  const saving = app.page.waitForEvent("download");
  await app.press("G-code");
  const { out } = app.command(["plot", lettering, "--across", "120", "--paper", "a3-landscape", "--format", "gcode"]);
  expect(readFileSync(await (await saving).path(), "utf8")).toBe(out);
  await app.press("Longest cycle");
  await expect(app.status("Best so far")).toContainText(/in 6 parts.*Plot every part/);
  await app.field("Squares of a picture").selectOption("Light cells");
  await expect(app.status("Plot")).not.toContainText("in 6 parts");
  await app.type("Threshold", "grey");
  await expect(app.status("Settings")).toContainText("is not a threshold");
});

test("any board with holes can be plotted", async ({ app }) => {
  await app.open(
    link("explore", {
      facts: `size(6,14). ${[1, 2, 3, 4, 5, 6].map((row) => `forbidden(${row},7). forbidden(${row},8).`).join(" ")}`,
    }),
  );
  await app.press("Plot every part");
  await expect(app.status("Plot")).toContainText(/A plot of 2 strokes.*covers 100%/);
});
