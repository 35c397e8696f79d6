import { expect, gist, link, test } from "./playground";

const squaresOf = (json: string): [number, number][] => JSON.parse(json).squares;

/** For a script, the command names the squares of a hint by row and column. */
const inChessNames = (said: string, rows: number) =>
  said.replace(/\((\d+),(\d+)\)/g, (_, row, column) => `${" abcdefgh"[column]}${rows + 1 - row}`);

test("a tour is made by hand, and a reload loses nothing", async ({ app }) => {
  await app.open(link("play", { facts: "size(3,4). open." }));
  const squares = squaresOf(app.command("solve 3x4 --open --start a3 --format json").out);
  for (const square of squares.slice(0, 6)) await app.tap(...square);
  await expect(app.tally).toContainText("6 of 12");
  await app.press("Undo");
  await app.page.reload();
  await expect(app.tally).toContainText("5 of 12");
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
  await expect(app.page.getByText("c6 is not a legal move from c7.")).toBeVisible();
  await app.tap(4, 4);
  await app.tap(3, 2);
  await app.tap(5, 3);
  await expect(app.tally).toContainText("4 of 64");
  expect(app.command("solve", await app.save("The problem with your moves so far", "ASP facts")).code).toBe(1);
  await app.press("Can I still finish?");
  const told = async () => gist(await app.status("Advice").locator("p").textContent());
  await expect.poll(told).toBe(gist(app.command(["hint", "8", "--path", "c7 d5 b6 c4"]).said));
  // The board still shows every move, as taps go on from the last.
  expect(await app.spoken(5, 3)).toContain("step 4");
  await app.press("Take back step 3");
  await expect(app.board).toBeFocused();
  await app.press("Hint");
  const { out, said } = app.command(["hint", "8", "--path", "c7 d5"]);
  await expect.poll(told).toBe(gist(inChessNames(said, 8)));
  await app.press("Do it");
  await expect(app.tally).toContainText("3 of 64");
  await expect(app.board).toBeFocused();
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
  expect(await app.save("Its solution", "SVG")).toBe(
    app.command(`${made} --solution --format svg --show algebraic`).out,
  );
  await app.press("Hint");
  const told = async () => gist(await app.status("Advice").locator("p").textContent());
  await expect.poll(told).toBe(gist(inChessNames(app.command("hint", grid).said, 5)));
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
  await expect(app.tally).toContainText("2 of 12");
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
  await expect(app.tally).toContainText("6 of 12");
  expect([await app.spoken(2, 3), await app.spoken(1, 3)]).toEqual(["c2, number 2", "c3, number 7"]);
  await app.press("Can I still finish?");
  await expect(app.status("Advice")).toContainText("12 on b2 is wrong");
  expect(await app.spoken(2, 2)).toContain("at fault");
  await app.page.keyboard.press("Delete");
  await app.press("Can I still finish?");
  await expect(app.status("Advice")).toHaveText("It can still be finished");
  // Another game does not push this one out, and the link has none of the entries.
  await app.field("Make a tour").click();
  await expect(app.tally).toContainText("0 of 12");
  await app.field("Solve a puzzle").click();
  await expect(app.tally).toContainText("5 of 12");
  await expect.poll(() => app.linked()).toEqual(PUZZLE);
});

test("a number is written when its field is left, and the arrows do not change it", async ({ app }) => {
  await app.open(link("play", { facts: "size(6). clue(1,1,1)." }));
  await expect(app.page.getByText("The tour is closed: 1 must be a move from 36.")).toBeVisible();
  await app.tap(3, 3);
  await app.page.keyboard.type("17");
  await app.tap(4, 5);
  await app.page.keyboard.type("21");
  await app.page.keyboard.press("ArrowDown");
  await app.page.keyboard.type("99");
  await app.tap(6, 6);
  await expect(app.field("Number on e2")).toHaveValue("99");
  await app.press("Cancel");
  const squares = [await app.spoken(3, 3), await app.spoken(4, 5), await app.spoken(5, 5)];
  expect(squares).toEqual(["c4, number 17", "e3, number 21", "e2"]);
});
