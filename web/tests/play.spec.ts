import { readFileSync } from "node:fs";
import { expect, gist, link, PAGE, type Playground, test } from "./playground";

const tally = (app: Playground) => app.page.locator(".tally");
const squaresOf = (json: string): [number, number][] => JSON.parse(json).squares;

test("a tour is made by hand, and a reload loses nothing", async ({ app }) => {
  await app.open(link("play", { facts: "size(3,4). open." }));
  const squares = squaresOf(app.command("solve 3x4 --open --start a3 --format json").out);
  for (const square of squares.slice(0, 6)) await app.tap(...square);
  await expect(tally(app)).toContainText("6 of 12");
  await app.press("Undo");
  await app.page.reload();
  await expect(tally(app)).toContainText("5 of 12");
  await app.press("Redo");
  expect(await app.spoken(...squares[6])).toContain("a legal move");
  await app.press("Can I still finish?");
  await expect(app.status("Advice")).toHaveText("It can still be finished");
  for (const square of squares.slice(6)) await app.tap(...square);
  await expect(app.status("Advice")).toContainText("Well done");
  expect(app.verdict("size(3,4). open.", await app.save("The tour", "Grid"))).toMatch(/^VALID/);
});

test("it names an illegal move, and the one that spoilt the tour", async ({ app }) => {
  await app.open(link("play", { facts: "size(8)." }));
  await app.tap(2, 3);
  await app.tap(3, 3);
  await expect(app.page.getByText("c6 is no legal move from c7.")).toBeVisible();
  await app.tap(4, 4);
  await app.tap(3, 2);
  await app.tap(5, 3);
  await expect(tally(app)).toContainText("4 of 64");
  expect(app.command("solve", await app.save("The problem with your moves so far", "ASP facts")).code).toBe(1);
  await app.press("Can I still finish?");
  const told = async () => gist(await app.status("Advice").locator("p").textContent());
  await expect.poll(told).toBe(gist(app.command(["hint", "8", "--path", "c7 d5 b6 c4"]).said));
  await app.press("Take back step 3");
  await app.press("Hint");
  const { out, said } = app.command(["hint", "8", "--path", "c7 d5"]);
  await expect.poll(told).toBe(gist(said));
  await app.press("Do it");
  await expect(tally(app)).toContainText("3 of 64");
  const [row, column] = out.split(/[,=]/).map(Number);
  expect(await app.spoken(row, column)).toContain("step 3");
});

test("a puzzle of a grade is the command's, and hints finish it", async ({ app }) => {
  await app.open("#play");
  await app.field("Solve a puzzle").click();
  await app.field("Grade").selectOption("Hard");
  await expect.poll(() => app.linked().grade).toBe("hard");
  await app.field("Board").selectOption("5 × 5");
  await expect.poll(() => app.linked().facts).toContain("size(5)");
  const made = `puzzle 5 --difficulty hard --seed ${app.linked().seed}`;
  const grid = await app.save("The puzzle", "Text");
  expect(grid).toBe(app.command(made).out);
  expect(await app.save("Its solution", "SVG")).toBe(app.command(`${made} --solution --format svg`).out);
  await app.press("Hint");
  const told = async () => gist(await app.status("Advice").locator("p").textContent());
  await expect.poll(told).toBe(gist(app.command("hint", grid).said));
  for (let blanks = grid.split(".").length - 1; blanks > 0; blanks--) {
    await app.press("Do it");
    if (blanks > 1) await app.press("Hint");
  }
  await expect(app.status("Advice")).toContainText("Well done");
  expect(app.verdict(grid, await app.save("The tour", "CSV"))).toMatch(/^VALID/);
});

test("a board without a tour is refused, and the controls go back", async ({ app }) => {
  await app.open(link("play", { facts: "size(5). open." }));
  await app.field("Closed tour").click();
  await expect(app.status("New game")).toContainText("This board has no tour");
  await expect(app.field("Open tour")).toBeChecked();
});

test("a game is kept when the engine fails as it is taken up", async ({ app }) => {
  await app.open(link("play", { facts: "size(3,4). open." }));
  await app.tap(1, 1);
  await app.tap(2, 3);
  await expect(tally(app)).toContainText("2 of 12");
  await app.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (job) {
      if (job.name === "position" && job.inputs[1].length > 0) throw new RangeError("out of memory");
      post.call(this, job);
    };
  });
  const address = app.page.url();
  await app.page.reload();
  await expect(app.status("Opening")).toContainText("Out of memory");
  const other = await app.page.context().newPage();
  await other.goto(address);
  await expect(other.locator(".tally")).toContainText("2 of 12");
});

const PUZZLE = { facts: "size(3,4). open. clue(1,1,1). clue(3,1,3). clue(3,4,8).", grade: "easy", title: "Warm-up" };

test("numbers are tapped and typed, and a wrong one is named", async ({ app }) => {
  await app.open(link("play", PUZZLE));
  await app.tap(1, 1);
  await expect(app.page.getByText("Tap the square where 2 goes.")).toBeVisible();
  await app.tap(2, 3);
  await app.tap(3, 4);
  await app.press("Place 7 instead");
  await expect(app.page.getByText("Tap the square where 7 goes.")).toBeVisible();
  await app.tap(1, 3);
  await app.tap(2, 2);
  await app.field("Number on b2").fill("12");
  await app.press("Write");
  await app.page.reload();
  await expect(tally(app)).toContainText("6 of 12");
  expect([await app.spoken(2, 3), await app.spoken(1, 3)]).toEqual(["c2, number 2", "c3, number 7"]);
  await app.press("Can I still finish?");
  await expect(app.status("Advice")).toContainText("12 on b2 is wrong");
  expect(await app.spoken(2, 2)).toContain("at fault");
  await app.page.keyboard.press("Delete");
  await app.press("Can I still finish?");
  await expect(app.status("Advice")).toHaveText("It can still be finished");
  // Another game does not push this one out, and the link has none of the entries.
  await app.field("Make a tour").click();
  await expect(tally(app)).toContainText("0 of 12");
  await app.field("Solve a puzzle").click();
  await expect(tally(app)).toContainText("5 of 12");
  await expect.poll(() => app.linked()).toEqual(PUZZLE);
});

test("a puzzle prints alone on one page, and as a book", async ({ app }) => {
  await app.open(link("play", { ...PUZZLE, title: "", seed: "7" }));
  await app.page.getByText("Worksheets").click();
  await app.type("Puzzles", "2");
  const book = await app.download(app.button("Letter"));
  const expected = app.command("puzzle 3x4 --difficulty easy --seed 7 --number 2 --paper letter --format pdf");
  expect(book.bytes.equals(expected.bytes)).toBe(true);
  await app.type("Text", "twelve letter");
  expect((await app.download(app.button("Hide it"))).bytes.toString()).toContain("Cryptotour");
  await app.page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(app.page.getByRole("img", { name: "The puzzle" })).toBeVisible();
  await expect(app.page.locator("button:visible, canvas:visible")).toHaveCount(0);
  for (const format of ["A4", "Letter"]) {
    expect((await app.page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  }
});

test("games that version 1 kept are taken up, and damaged ones are not", async ({ app }) => {
  const sample = readFileSync(new URL("samples/games-1.json", import.meta.url), "utf8");
  const [puzzle, tour] = JSON.parse(sample).games;
  const openWith = async (text: string, hash: string) => {
    await app.page.goto(PAGE);
    await app.page.evaluate((text) => localStorage.setItem("knighttour.play", text), text);
    await app.open(hash);
  };
  await openWith(sample, "#play");
  expect([await tally(app).textContent(), await app.spoken(2, 3)]).toEqual(["4 of 12 squares", "c2, number 2"]);
  await app.press("Redo");
  await expect(tally(app)).toContainText("5 of 12");
  await app.field("Make a tour").click();
  await expect(tally(app)).toContainText("3 of 36");
  const damaged = [
    { ...tour, entries: [...tour.entries, [1, 4]] },
    { ...puzzle, entries: [[99, 2]], done: 1 },
    { ...tour, done: 9 },
  ];
  for (const game of damaged) {
    await openWith(JSON.stringify({ version: 1, games: [null, game] }), `#play/${game.link}`);
    await expect(app.button("Undo")).toBeDisabled();
  }
  await openWith("{ cut sh", "#play");
  await expect(tally(app)).toContainText("0 of 36");
});
