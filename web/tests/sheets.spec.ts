import { CHROMIUM_ONLY, expect, link, test } from "./playground";

const CLUES = "size(3,4). open. clue(1,1,1). clue(3,1,3). clue(3,4,8).";

test("a puzzle prints alone on one page, with its rules", CHROMIUM_ONLY, async ({ app }) => {
  await app.page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.open(link("play", { facts: CLUES }));
  await expect(app.page.getByRole("alert")).toBeVisible();
  await app.page.emulateMedia({ media: "print", colorScheme: "dark" });
  const sheet = app.page.getByRole("img", { name: "The puzzle" });
  await expect(sheet).toBeVisible();
  expect(decodeURIComponent((await sheet.getAttribute("src")) ?? "")).toContain("Number the squares from 1 to 12");
  await expect(app.page.locator("button:visible, canvas:visible, p:visible")).toHaveCount(0);
  for (const paper of ["A4", "Letter"].flatMap((format) => [{ format }, { format, landscape: true }])) {
    const margin = { top: "1cm", bottom: "1cm" };
    expect((await app.page.pdf({ ...paper, margin })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  }
});

test("a book and a cryptotour with its answer are the command's", async ({ app }) => {
  await app.open(link("play", { facts: CLUES, grade: "easy", seed: "7" }));
  await app.page.getByText("Worksheets").click();
  await app.type("Puzzles", "2");
  const book = await app.download(app.button("Letter"));
  const expected = app.command(
    "puzzle 3x4 --difficulty easy --seed 7 --number 2 --paper letter --format pdf --rising --show algebraic",
  );
  expect(book.bytes.equals(expected.bytes)).toBe(true);
  await app.type("Text", "twelveletter");
  for (const format of ["pdf", "svg", "eps"]) {
    await app.field("Format").selectOption(format);
    const made = `puzzle 3x4 --text twelveletter --seed 7 --format ${format}`;
    expect((await app.download(app.button("Hide it"))).bytes.equals(app.command(made).bytes), format).toBe(true);
    const answer = await app.download(app.button("Answer sheet"));
    expect(answer.bytes.equals(app.command(`${made} --solution`).bytes), format).toBe(true);
  }
});

test("a text that does not fit is sent to a board that Play has", async ({ app }) => {
  await app.open(link("play", { facts: "size(5). open. clue(1,1,1).", grade: "easy" }));
  await app.page.getByText("Worksheets").click();
  await app.type("Text", "no");
  await app.press("Hide it");
  await expect(app.status("Worksheets")).toContainText("The boards here take 13 to 144 letters");
  await app.type("Text", "The quick brown fox jumps over a dog");
  await app.press("Hide it");
  await expect(app.status("Worksheets")).toHaveText(/has 29 letters.* It fits an open tour on 6 × 6 and 7 × 7\.\s*$/);
  await app.field("Board").selectOption("6 × 6");
  await expect(app.status("Worksheets")).toBeEmpty();
  expect((await app.download(app.button("Hide it"))).name).toBe("cryptotour.pdf");
  await app.page.reload();
  await expect(app.field("Text")).toHaveValue(/^The quick/);
});

test("clues are drawn without being solved, even if they have no solution", async ({ app }) => {
  await app.open(link("play", { facts: "size(5). start(1,1). end(1,3). clue(1,2,2)." }));
  const [svg, grid] = await app.saveAll("The puzzle", ["SVG", "Text"]);
  expect(svg.bytes.toString()).toContain("Number the squares from 1 to 25");
  expect(grid.bytes.toString()).toMatch(/^ *1 +2 +25 /);
  await app.open(link("play", { facts: "size(5). open. start(9,9). givenmove(0,0,7,-7). clue(7,7,3). clue(1,1,99)." }));
  expect(await app.save("The puzzle", "SVG")).toContain("A board of 5x5");
});
