import { readFileSync } from "node:fs";
import { expect, link, PAGE, type Playground, test } from "./playground";

const PATH: [number, number][] = [
  [1, 1],
  [2, 3],
  [1, 5],
  [3, 6],
  [5, 5],
  [6, 3],
  [5, 1],
  [3, 2],
];

async function walk(app: Playground, squares: [number, number][]) {
  for (const square of squares) await app.tap(...square);
}

const sampleOf = (version: number) => readFileSync(new URL(`samples/games-${version}.json`, import.meta.url), "utf8");

async function openWith(app: Playground, games: string, hash: string) {
  await app.page.goto(PAGE);
  await app.page.evaluate((text) => localStorage.setItem("knighttour.play", text), games);
  await app.open(hash);
}

test("two tabs play one game", async ({ app }) => {
  await app.open("#play");
  const other = await app.tab(`${PAGE}#play`);
  await app.page.bringToFront();
  await walk(app, PATH);
  await other.page.bringToFront();
  await expect(other.tally).toContainText("8 of 36");
  await other.tap(1, 3);
  await expect(app.tally).toContainText("9 of 36");
});

test("a tab that has missed the news does not write over it", async ({ app }) => {
  await app.page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await app.open("#play");
  const other = await app.tab(`${PAGE}#play`);
  await walk(other, PATH);
  await expect(other.tally).toContainText("8 of 36");
  await app.page.bringToFront();
  await app.tap(4, 4);
  await expect(app.page.getByText("has gone on in another tab")).toBeVisible();
  await app.page.reload();
  await expect(app.tally).toContainText("8 of 36");
});

test("a half-done puzzle is in the list, whatever came after it", async ({ app }) => {
  await app.open(link("play", { facts: "size(6). open. clue(1,1,1).", grade: "easy", title: "Homework" }));
  await walk(app, PATH.slice(0, 3));
  const changes = [
    () => app.press("New puzzle"),
    () => app.field("Grade").selectOption("Medium"),
    () => app.field("Closed tour").click(),
    () => app.field("Board").selectOption("8 × 8"),
  ];
  for (const change of changes) {
    await change();
    await expect(app.page).toHaveTitle("Knight's tours");
    await app.page.getByRole("button", { name: "Homework 2 moves" }).click();
    await expect(app.tally).toContainText("3 of 36");
  }
});

test("games that are only looked at push out none with moves", async ({ app }) => {
  const game = (number: number) => {
    const address = link("play", { facts: "size(6).", title: `Game ${number}` });
    return { link: address.replace("#play/", ""), kind: "tour", entries: [[0, 1]], done: 1 };
  };
  await openWith(app, JSON.stringify({ version: 1, games: [...Array(30).keys()].map(game) }), "#play");
  for (const size of ["8 × 8", "10 × 10"]) await app.field("Board").selectOption(size);
  await expect(app.tally).toContainText("0 of 100");
  await expect(app.page.getByRole("button", { name: /^Game \d+ 1 move/ })).toHaveCount(30);
});

test("starting again sets the moves aside", async ({ app }) => {
  await app.open("#play");
  await walk(app, PATH);
  await expect(app.tally).toContainText("8 of 36");
  await app.press("Start again");
  await app.tap(4, 4);
  await expect(app.tally).toContainText("1 of 36");
  await app.page.reload();
  await app.field("Earlier attempts").selectOption("8 moves");
  await expect(app.tally).toContainText("8 of 36");
  await app.field("Earlier attempts").selectOption("1 move");
  expect(await app.spoken(4, 4)).toBe("d3, step 1");
});

test("games of version 2 are taken up, and those of a later one are left alone", async ({ app }) => {
  await openWith(app, sampleOf(2), "#play");
  await expect(app.tally).toContainText("1 of 36");
  await app.field("Earlier attempts").selectOption("3 moves");
  expect(await app.spoken(1, 5)).toBe("e6, step 3");
  const later = sampleOf(2).replace('"version":2', '"version":3');
  await openWith(app, later, "#play");
  await expect(app.page.getByRole("alert")).toContainText("a reload may lose it");
  expect(await app.page.evaluate(() => localStorage.getItem("knighttour.play"))).toBe(later);
});

test("games that version 1 kept are taken up, and damaged ones are not", async ({ app }) => {
  const sample = sampleOf(1);
  const [puzzle, tour] = JSON.parse(sample).games;
  await openWith(app, sample, "#play");
  expect([await app.tally.textContent(), await app.spoken(2, 3)]).toEqual(["4 of 12 squares", "c2, number 2"]);
  await app.press("Redo");
  await expect(app.tally).toContainText("5 of 12");
  await app.field("Make a tour").click();
  await expect(app.tally).toContainText("3 of 36");
  const damaged = [
    { ...tour, entries: [...tour.entries, [1, 4]] },
    { ...puzzle, entries: [[99, 2]], done: 1 },
    { ...tour, done: 9 },
  ];
  for (const game of damaged) {
    await openWith(app, JSON.stringify({ version: 1, games: [null, game] }), `#play/${game.link}`);
    await expect(app.button("Undo")).toBeDisabled();
  }
  await openWith(app, "{ cut sh", "#play");
  await expect(app.tally).toContainText("0 of 36");
});
