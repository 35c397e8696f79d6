import { example, expect, link, type Playground, repository, test } from "./playground";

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

const turnsOf = (app: Playground, tour: string) =>
  Number(/^turns: (\d+)/m.exec(Object.values(app.command("verify --tour - --stats", tour)).join("\n"))?.[1]);

test("no tour is announced that Stop would lose", async ({ app }) => {
  await app.open(link("explore", { facts: "size(10)." }));
  // Stop is pressed in the page itself, in the instant that any text tells of a tour with fewer than 70 turns.
  const announced = app.page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        new MutationObserver((_, observer) => {
          const turns = /\b(6\d) turns/.exec(document.body.textContent ?? "")?.[1];
          if (!turns) return;
          observer.disconnect();
          [...document.querySelectorAll("button")].find((button) => button.textContent === "Stop")?.click();
          resolve(Number(turns));
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
  );
  await app.press("Find the best");
  const turns = await announced;
  expect(turnsOf(app, await app.save("The tour", "Grid"))).toBe(turns);
});

test("a best tour outlasts a stray click, another goal, a reload and a link", async ({ app }) => {
  await app.open(link("explore", { facts: "size(6)." }));
  await app.press("Find the best");
  await expect(app.status("Best so far")).toHaveText(/32 turns.*It is optimal/);
  const tour = await app.save("The tour", "Grid");
  await app.tap(3, 3);
  await app.press("Undo");
  await app.field("The best tour").selectOption("Most crossings");
  await app.press("Find the best");
  await expect(app.status("Best so far")).toContainText("crossings");
  await expect.poll(() => app.linked().best?.goal).toBe("most crossings");
  await app.press("Undo");
  await expect.poll(() => app.linked().best?.goal).toBe("fewest turns");
  await app.page.reload();
  await expect(app.status("Best so far")).toHaveText(/32 turns.*It is optimal/);
  expect(await app.save("The tour", "Grid")).toBe(tour);
  // Whoever gets the link can check the tour, but not that it is optimal.
  const other = await app.tab(app.page.url());
  await expect(other.status("Best so far")).toHaveText(/32 turns.*may not be the best/);
  expect(await other.save("The tour", "Grid")).toBe(tour);
});

test("a search that is stopped early leaves a better result in place", async ({ app }) => {
  const record = app.command(["convert", "--tour", repository("examples/records/turns-12.txt"), "--format", "index"]);
  const steps = JSON.parse(record.out)
    .slice(0, -1)
    .map((index: number, place: number, all: number[]) => index - (all[place - 1] ?? 0));
  await app.open(link("explore", { facts: "size(12).", best: { goal: "fewest turns", steps } }, 2));
  await app.press("Search until stopped");
  await expect(app.status("Best so far")).toContainText("none has fewer than");
  await app.press("Stop");
  await expect(app.status("Best so far")).toContainText("77 turns");
  expect(turnsOf(app, await app.save("The tour", "Grid"))).toBe(77);
});

test("beside a longest cycle the reason still marks the board, and all that is saved agrees", async ({ app }) => {
  await app.open(link("explore", { facts: "size(8). givenmove(2,3,4,4). givenmove(4,4,3,2)." }));
  await app.press("Show steps");
  await app.press("Longest cycle");
  await expect(app.status("Best so far")).toContainText("A cycle of 62 squares");
  await app.status("Details").getByRole("button").first().click();
  expect([await app.spoken(4, 4), await app.spoken(1, 1)]).toEqual(["d5, given move to b6", "a8"]);
  await app.status("Details").getByRole("button").last().click();
  expect(await app.spoken(1, 1)).toBe("a8, at fault");
  expect(app.verdict(await app.save("The problem", "ASP facts"), await app.save("The tour", "Grid"))).toMatch(/^VALID/);
  expect(app.command("solve", await app.save("The problem with no square left out", "ASP facts")).code).toBe(1);
  expect(await app.save("A picture of the reason", "SVG")).toContain("a8");
  expect(await app.save("A proof for VeriPB, in three files", "Steps")).toContain("conclusion UNSAT");
});

test("a picture becomes a board", async ({ app }) => {
  const horse = repository("examples/horse.png");
  await app.open();
  await app.unfold();
  await app.field("Open a picture").setInputFiles(horse);
  await expect(app.status("Answer")).toContainText("There is no tour");
  await app.type("Title", "My horse");
  await app.type("Squares across a picture", "20");
  await expect(app.field("Columns")).toHaveValue("20");
  await expect(app.field("Title")).toHaveValue("My horse");
  await app.press("Longest cycle");
  const { out } = app.command(["best", horse, "--across", "20", "--most", "squares"]);
  expect(await app.save("The tour", "ASP facts")).toBe(out);
  await app.field("Examples").selectOption("A cross");
  await expect(app.field("Columns")).toHaveValue("8");
  await app.type("Squares across a picture", "24");
  await app.settled();
  await expect(app.field("Columns")).toHaveValue("8");
  await app.drop("h1", ["horse.png", example("horse.png")]);
  await expect(app.field("Columns")).toHaveValue("24");
  await app.field("Open a picture").setInputFiles(repository("examples/tour.csv"));
  await expect(app.status("Settings")).toContainText("is not a PNG");
});

test("the examples of a magic, an uncrossed and a shortest tour", async ({ app }) => {
  await app.open(link("explore", { facts: "size(6)." }));
  await app.field("Examples").selectOption("A semi-magic tour");
  await expect(app.status("Answer")).toHaveText(/Each row adds up to 260/);
  expect(app.verdict("size(8). semimagic.", await app.save("The tour", "Grid"))).toMatch(/^VALID/);
  await app.field("Examples").selectOption("The longest uncrossed tour");
  await expect(app.status("Best so far")).toHaveText(/A cycle of 32 squares.*It is optimal/, { timeout: 30_000 });
  await expect.poll(() => app.linked().best?.steps.length).toBe(32);
  await app.page.reload();
  await expect(app.status("Best so far")).toHaveText(/A cycle of 32 squares.*It is optimal/);
  await app.field("Examples").selectOption("The shortest way");
  await expect(app.status("Best so far")).toHaveText(/A path of 7 squares.*It is optimal/);
});

test("waypoints, edges and a goal that breaks ties", async ({ app }) => {
  await app.open(link("explore", { facts: "size(6)." }));
  await app.field("The best tour").selectOption("Most 90° angles");
  await app.field("Among equals").selectOption("Fewest crossings");
  await app.press("Find the best");
  await expect(app.status("Best so far")).toHaveText(/A tour with 16 90° angles and 56 crossings.*It is optimal/);
  await app.field("Waypoints").check();
  for (const column of [1, 6, 3]) await app.tap(1, column);
  await app.field("Edges").check();
  for (const [row, column] of [
    [3, 3],
    [4, 5],
    [2, 2],
    [4, 3],
    [2, 2],
    [4, 3],
  ] as const)
    await app.tap(row, column);
  const rules = ["--through", "1,1 1,6 1,3", "--given-edge", "3,3 4,5", "--forbid-edge", "2,2 4,3"];
  expect(await app.save("The problem", "ASP facts")).toBe(app.command(["graph", "6", ...rules, "--format", "asp"]).out);
});
