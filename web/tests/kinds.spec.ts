import { expect, link, type Playground, test } from "./playground";

type Cell = [number, number];

/** One stroke through the centres of some cells. */
async function draw(app: Playground, cells: Cell[], isHexagonal = false) {
  const points = [];
  for (const [row, column] of cells) {
    const [down, right] = isHexagonal ? [0.5 + (row - 1) * 0.866 + 0.577, column + (1 - (row % 2)) / 2] : [row, column];
    points.push(await app.point(down, right));
  }
  await app.page.mouse.move(points[0].x, points[0].y);
  await app.page.mouse.down();
  for (const { x, y } of points.slice(1)) await app.page.mouse.move(x, y, { steps: 4 });
  await app.page.mouse.up();
}

const cells = (text: string) => text.split(" ").map((pair) => [...pair].map(Number) as Cell);

test("each kind is offered, on squares and on hexagons, and is the command's", async ({ app }) => {
  await app.open(link("play", { facts: "size(6). open. clue(1,1,1).", grade: "easy" }));
  for (const [name, options] of [
    ["Hidato", "hidato"],
    ["Numbrix", "numbrix"],
    ["Zip", "zip"],
    ["Zip with walls", "zip --walls"],
  ]) {
    for (const [shape, word] of [
      ["Hexagons", "hex"],
      ["Squares", "square"],
    ]) {
      await app.field("Kind").selectOption(name);
      await expect(app.page.locator("h2.title")).toContainText(`Easy ${name.split(" ")[0]} on 6 × 6`);
      await app.settled();
      await app.field("Cells").selectOption(shape);
      await expect.poll(() => app.linked().facts.includes("cells(hex)")).toBe(word === "hex");
      const made = app.command(
        `puzzle 6 --kind ${options} --cells ${word} --difficulty easy --seed ${app.linked().seed} --format json`,
      );
      expect(await app.save("Both as data, with the grade", "JSON")).toBe(made.out);
    }
  }
});

test("a Hidato is drawn with a finger, across corners and back", async ({ app }) => {
  await app.open(link("play", { facts: "size(3). puzzle(hidato). clue(1,1,1). clue(1,3,4). clue(3,3,9)." }));
  await draw(app, cells("11 22 23 22 12 13"));
  await expect(app.tally).toContainText("5 of 9");
  expect([await app.spoken(2, 2), await app.spoken(1, 2)]).toEqual(["b2, number 2", "b3, number 3"]);
  await draw(app, cells("13 23 32 21 31"));
  await expect(app.tally).toContainText("9 of 9");
  await expect(app.status("Advice")).toContainText("It cannot be finished");
  await app.press("Grade it");
  await expect(app.status("Its grade")).toContainText("solutions");
});

test("a Zip of hexagons is drawn, hinted and solved", async ({ app }) => {
  const facts =
    "size(2,3). puzzle(zip). cells(hex). waypoint(1,1,1). waypoint(2,3,2). forbiddenedge(1,1,1,2). forbiddenedge(2,1,2,2). forbiddenedge(1,2,1,3).";
  await app.open(link("play", { facts }));
  expect(await app.spoken(1, 1)).toContain("wall to b2");
  await draw(app, cells("11 21 12"), true);
  await expect(app.tally).toContainText("3 of 6");
  await app.press("Hint");
  await expect(app.status("Advice")).toContainText("On its way from 1 on a2 to 2 on c1, the path goes from b2 to b1");
  await draw(app, cells("12 22 13 23"), true);
  await expect(app.status("Advice")).toContainText("Well done");
});

test("a guess is marked, kept over a reload, and gone back to", async ({ app }) => {
  await app.open(link("play", { facts: "size(6). open." }));
  await draw(app, cells("11 23"));
  await expect(app.tally).toContainText("2 of 36");
  await app.press("Mark a guess");
  await draw(app, cells("23 35 56"));
  await expect(app.tally).toContainText("4 of 36");
  await app.page.reload();
  await expect(app.tally).toContainText("4 of 36");
  expect([await app.spoken(2, 3), await app.spoken(3, 5)].map((words) => words?.includes("after a guess"))).toEqual([
    false,
    true,
  ]);
  await app.press("Back to the guess");
  await expect(app.tally).toContainText("2 of 36");
  await expect(app.button("Back to the guess")).toBeHidden();
});

test("Explore solves on hexagons", async ({ app }) => {
  await app.open(link("explore", { facts: "size(4). leaper(0,1)." }));
  await app.field("Surface").selectOption("Hexagons");
  await expect.poll(() => app.linked().facts).toContain("cells(hex)");
  expect(app.verdict(app.linked().facts, await app.save("The tour", "Grid"))).toMatch(/^VALID/);
});
