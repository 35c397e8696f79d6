import { expect, link, repository, test } from "./playground";

test("the best tour is the command's, and an edit forgets it", async ({ app }) => {
  await app.open(link("explore", { facts: "size(6)." }));
  await app.field("The best tour").selectOption("Fewest crossings");
  await app.press("Find the best");
  await expect(app.status("Best so far")).toHaveText(/A tour with 52 crossings.*It is optimal/);
  expect(await app.save("The tour", "ASP facts")).toBe(app.command("best 6 --fewest crossings").out);
  await app.tap(1, 1);
  await expect(app.status("Best so far")).toHaveCount(0);
  await app.press("Longest cycle");
  await expect(app.status("Best so far")).toHaveText(/A cycle of 34 squares.*leaves out 1 marked square/);
  expect(await app.save("The tour", "Grid")).toBe(app.command("best 6 --hole 1,1 --most squares --format grid").out);
});

test("Stop keeps the best so far", async ({ app }) => {
  await app.open(link("explore", { facts: "size(40)." }));
  await app.page.getByRole("button", { name: "Find the best" }).click();
  await expect(app.status("Best so far")).toHaveText(/A tour with 30\d turns.*none has fewer than 2\d\d/);
  await app.page.getByRole("button", { name: "Stop" }).click();
  await expect(app.page.getByRole("button", { name: "Search until stopped" })).toBeVisible();
  expect(app.verdict("size(40).", await app.save("The tour", "Grid"))).toMatch(/^VALID/);
});

test("a picture becomes a board", async ({ app }) => {
  const horse = repository("examples/horse.png");
  await app.open();
  await app.page.getByText("More", { exact: true }).click();
  await app.field("Open a PNG").setInputFiles(horse);
  await expect(app.status("Answer")).toContainText("There is no tour");
  await app.type("Squares across a picture", "20");
  await expect(app.field("Columns")).toHaveValue("20");
  await app.press("Longest cycle");
  const { out } = app.command(["best", horse, "--across", "20", "--most", "squares"]);
  expect(await app.save("The tour", "ASP facts")).toBe(out);
  await app.field("Open a PNG").setInputFiles(repository("examples/tour.csv"));
  await expect(app.status("Settings")).toContainText("is no PNG");
});
