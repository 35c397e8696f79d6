import { spawnSync } from "node:child_process";
import { expect, link, repository, test } from "./playground";

test("a plotter's file has lines and no title, and the style is remembered", async ({ app }) => {
  await app.open();
  await app.press("Save");
  await app.field("Style of pictures").selectOption("plotter");
  await app.press("Close");
  expect(await app.save("A picture of the tour", "SVG")).toBe(app.command("draw 8 --style plotter --format svg").out);
  const board = await app.save("A picture of the board", "SVG");
  expect([board.includes("<path"), board.includes("<text")]).toEqual([true, false]);
});

test("a picture has the axes that the page shows", async ({ app }) => {
  await app.open(link("explore", { facts: "size(6)." }));
  expect(await app.save("A picture of the tour", "SVG")).toBe(app.command("draw 6 --show algebraic --format svg").out);
  expect(await app.save("A picture of the board", "Text")).toMatch(/a +b +c +d +e +f/);
  await app.press("Check");
  await app.field("Problem").fill("6");
  await expect(app.status("Answer")).toContainText("has a tour");
  expect(await app.save("A picture of the tour", "SVG")).toBe(app.command("draw 6 --format svg").out);
});

test("a title that the font cannot set is left to the reader's fonts, or refused", async ({ app }) => {
  for (const title of ["騎士の巡歴", "جولة الحصان"]) {
    await app.open(link("explore", { facts: "size(6).", title }));
    expect(await app.save("A picture of the tour", "SVG")).toContain(`fill-opacity="1">${title}</text>`);
    await app.press("Save");
    await app.button("PNG").first().click();
    await expect(app.status("Saving")).toHaveText(/The title cannot be drawn.*as SVG or HTML/);
  }
});

test("the referee accepts a proof that Check saves", async ({ app }) => {
  await app.open("#check");
  await app.field("Examples").selectOption("Moves that conflict");
  await expect(app.status("Answer")).toContainText("has no tour");
  const files = await app.saveAll("A proof for VeriPB, in three files", ["Facts", "Constraints", "Steps"]);
  for (const { name, bytes } of files) app.file(name, bytes);
  const referee = () =>
    spawnSync("python3", [repository("python/knighttour/referee.py"), "proof"], { cwd: app.folder, encoding: "utf8" });
  expect(referee()).toMatchObject({ status: 0, stdout: expect.stringContaining("ACCEPTED") });
  app.file("proof.lp", "size(8).");
  expect(referee().status).toBe(1);
});
