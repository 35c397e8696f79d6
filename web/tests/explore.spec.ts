import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, gist, link, PAGE, test } from "./playground";

test("one small file opens on a tour", async ({ app }) => {
  expect(gzipSync(readFileSync(fileURLToPath(PAGE))).length).toBeLessThanOrEqual(2_000_000);
  await app.open();
  await expect(app.status("Answer")).toHaveText("A closed tour of 64 squares");
  expect(await app.save("The tour", "ASP facts")).toBe(app.command("solve 8").out);
  expect(await app.spoken(1, 1)).toBe("a8, step 1");
});

test("the answer follows holes, and undo and redo", async ({ app }) => {
  await app.open();
  const [light, dark] = [await app.colour(4, 6), await app.colour(4, 5)];
  await app.tap(8, 1);
  await app.tap(1, 8);
  const { said } = app.command("solve 8 --hole a1 --hole h8");
  await expect
    .poll(async () => gist(await app.status("Answer").textContent()))
    .toBe(gist(`there is ${said.split("\n")[0]}`));
  // The colour of which there is too much is marked.
  expect([await app.colour(4, 6), await app.colour(4, 5)]).toEqual([expect.not.arrayContaining(light), dark]);
  await app.press("Undo");
  await app.page.keyboard.press("Control+z");
  await expect(app.status("Answer")).toContainText("64 squares");
  await app.press("Redo");
  await expect(app.status("Answer")).toContainText("31 dark");
  await app.press("Undo");
  await app.drag([4, 3], [4, 6]);
  await expect(app.status("Answer")).toContainText("60 squares");
  expect(app.verdict("size(8). forbidden(4,3..6).", await app.save("The tour", "Grid"))).toMatch(/^VALID: a closed/);
  await app.press("Undo");
  await expect(app.status("Answer")).toContainText("64 squares");
});

test("given moves are dragged or tapped, and a conflict is explained", async ({ app }) => {
  await app.open();
  await app.field("Moves").check();
  await app.drag([2, 3], [4, 4]);
  await app.drag([7, 5], [8, 7]);
  const given = "size(8). givenmove(2,3,4,4). givenmove(7,5,8,7).";
  expect(app.verdict(given, await app.save("The tour", "ASP facts"))).toMatch(/^VALID/);
  await app.tap(4, 4);
  expect(await app.spoken(3, 2)).toContain("a legal move");
  await app.tap(3, 2);
  await expect(app.status("Answer")).toContainText("There is no tour");
  expect(await app.spoken(1, 1)).toBe("a8, at fault");
  const [red, , blue] = await app.colour(1, 1);
  expect(red - blue).toBeGreaterThan(60);
  await app.press("Show steps");
  await expect(app.status("Details")).toContainText("2 of your moves and clues conflict");
  const step = await app.status("Details").locator("ol button").first().textContent();
  expect(gist(app.command(["solve", "8", "--given", "c7 d5 b6", "--explain"]).said)).toContain(gist(`1. ${step}`));
  const facts = await app.save("The problem", "ASP facts");
  app.command("solve - --proof why", facts);
  const proof = await app.saveAll("A proof for VeriPB, in three files", ["Facts", "Constraints", "Steps"]);
  for (const { name, bytes } of proof)
    expect(bytes).toEqual(readFileSync(join(app.folder, name.replace("proof", "why"))));
  await app.drag([4, 4], [3, 2]);
  await expect(app.status("Answer")).toContainText("64 squares");
  await app.drag([1, 1], [1, 3]);
  await expect(app.status("Answer")).toContainText("not a knight's move");
});

test("size, piece, surface, ends and clues reach the engine", async ({ app }) => {
  await app.open();
  await app.type("Rows", "5");
  await app.type("Columns", "7");
  await app.field("Piece").selectOption("King");
  await app.field("Surface").selectOption("Möbius band");
  await app.field("Start").check();
  await app.tap(2, 2);
  await app.field("End").check();
  await app.tap(5, 7);
  await app.field("Clues").check();
  await app.tap(3, 4);
  await app.field("Number on d3").fill("20");
  await app.press("Write");
  const facts = "size(5,7). surface(moebius). leaper(0,1;1,1). start(2,2). end(5,7). clue(3,4,20).";
  expect(await app.save("The problem", "JSON graph")).toBe(app.command("graph", facts).out);
  expect(app.verdict(facts, await app.save("The tour", "JSON"))).toMatch(/^VALID: an open tour of 35/);
  // What no longer fits is dropped, and what cannot be is refused.
  await app.type("Columns", "4");
  await app.field("Surface").selectOption("Box");
  expect(await app.save("The problem", "ASP facts")).toMatch(
    /^size\(2,5,4\).*open\.\nstart\(2,2\)\.\nclue\(3,4,20\)\.\n$/s,
  );
  await app.type("Rows", "999999");
  await expect(app.status("Settings")).toContainText("the limit is 4,000,000 squares");
  await app.field("Piece").selectOption("Other…");
  await app.type("Leaps, as in 1,2+0,3", "horse");
  await expect(app.status("Settings")).toContainText('"horse" is not a leaper');
});

test("another tour, the count and the animation", async ({ app }) => {
  await app.open();
  await app.field("Examples").selectOption("Small enough to count");
  const first = await app.save("The tour", "Indices");
  await app.press("Another tour");
  await expect.poll(() => app.linked().seed).toBeDefined();
  const second = await app.save("The tour", "Indices");
  expect([second === first, second]).toEqual([
    false,
    app.command(`solve 6 --format index --seed ${app.linked().seed}`).out,
  ]);
  await app.press("Count the tours");
  await expect(app.status("Count")).toContainText("9,862 tours");
  const third = JSON.parse(second)[2];
  const square: [number, number] = [Math.floor(third / 6) + 1, (third % 6) + 1];
  await app.field("Move").fill("1");
  expect(await app.spoken(...square)).not.toContain("step");
  await app.field("Speed").fill("6");
  await app.press("Play the tour");
  await expect(app.field("Move")).toHaveValue("36");
  expect(await app.spoken(...square)).toContain("step 3");
  await app.open(link("explore", { facts: "size(3). forbidden(2,2)." }));
  await app.press("Another tour");
  await expect(app.status("Details")).toHaveText("This is the only tour.");
});

test("every example has the command's answer", async ({ app }) => {
  await app.open();
  for (const name of (await app.field("Examples").locator("option").allTextContents()).slice(1)) {
    await app.field("Examples").selectOption(name);
    await expect.poll(() => app.linked().title).toBe(name);
    await app.settled();
    const hasTour = app.command("solve -o tour", app.linked().facts).code === 0;
    await expect(app.status("Answer")).toContainText(hasTour ? "tour of" : "There is no tour");
  }
});

test("a seed gives the tour that the command gives", async ({ app }) => {
  const planted = app.command("generate 100 --holes-percent 20 --given-percent 10 --seed 4").out;
  const problems = [
    planted,
    "size(51). open.",
    "size(4,600). open. givenmove(4,150,3,152). givenmove(1,450,3,449).",
    "size(25,26). leaper(1,12).",
    "size(34,47). leaper(6,11).",
    "size(21,23). surface(klein).",
    "size(4,5,6).",
    "size(12). clue(1,1,1). clue(12,12,41). clue(6,6,101).",
    "size(8). open. clue(1,1,1). clue(2,5,12). clue(8,8,21). clue(5,1,33). clue(3,7,47). clue(6,3,60).",
  ];
  await app.open();
  for (const [place, facts] of problems.entries()) {
    const seed = place === 0 ? "18446744073709551615" : String(place);
    app.command(`solve --seed ${seed} --format index -o expected`, facts);
    await app.page.goto(PAGE + link("explore", { facts, seed, title: `Case ${place}` }));
    await expect(app.page).toHaveTitle(new RegExp(`^Case ${place}`));
    expect(await app.save("The tour", "Indices"), facts.slice(0, 80)).toBe(
      readFileSync(join(app.folder, "expected"), "utf8"),
    );
  }
});

test("the files are those of the command, in every format", async ({ app }) => {
  // Chromium drops the eleventh download of a burst, so the page is opened anew for each kind.
  const open = () => app.open(link("explore", { facts: "size(5,6).", seed: "3", title: "Class 4b" }));
  await open();
  const notations = {
    Grid: "grid",
    CSV: "csv",
    "Chess notation": "algebraic",
    Indices: "index",
    JSON: "json",
    TSPLIB: "tsplib",
  };
  const tours = await app.saveAll("The tour", Object.keys(notations));
  app.command("solve 5x6 --seed 3 -o tour");
  for (const [place, format] of Object.values(notations).entries()) {
    expect(tours[place].bytes.toString()).toBe(app.command(`convert --tour tour --format ${format}`).out);
  }
  const pictures = {
    SVG: "svg",
    PDF: "pdf",
    EPS: "eps",
    PostScript: "ps",
    Text: "text",
    "Coloured text": "ansi",
    "Animated page": "html",
  };
  await open();
  const drawn = await app.saveAll("A picture of the tour", [...Object.keys(pictures), "PNG", "Animated GIF"]);
  const draw = (format: string) =>
    app.command(["draw", "5x6", "--seed", "3", "--title", "Class 4b", "--show", "algebraic", "--format", format]).bytes;
  for (const [place, format] of Object.values(pictures).entries())
    expect(drawn[place].bytes.equals(draw(format)), format).toBe(true);
  // Smoothed edges may differ in a last bit between processors, so these are compared as far as their size.
  const [png, gif] = drawn.slice(-2);
  expect([png.name, png.bytes.subarray(0, 24)]).toEqual(["class-4b-tour.png", draw("png").subarray(0, 24)]);
  expect(gif.bytes.subarray(0, 10)).toEqual(draw("gif").subarray(0, 10));
  await open();
  const graphs = await app.saveAll("The problem", ["DIMACS", "HCP"]);
  expect(graphs.map(({ bytes }) => bytes.toString())).toEqual(
    ["dimacs", "hcp"].map((format) => app.command(`graph 5x6 --format ${format}`).out),
  );
});

test("a million squares are zoomed, panned and edited", async ({ app }) => {
  await app.open(link("explore", { facts: "size(1000)." }));
  await expect(app.status("Answer")).toContainText("1,000,000 squares");
  const whole = await app.camera();
  await app.tap(500, 500);
  expect((await app.camera()).scale).toBeCloseTo(5 * whole.scale);
  await app.page.mouse.wheel(0, -1200);
  await expect.poll(async () => (await app.camera()).scale).toBeGreaterThan(20);
  await app.field("Pan").check();
  const before = await app.camera();
  await app.drag([500, 500], [502, 505]);
  expect((await app.camera()).x - before.x).toBeCloseTo(5 * before.scale, -1);
  await app.field("Holes").check();
  await app.drag([498, 500], [498, 501]);
  await expect(app.status("Answer")).toContainText("999,998 squares");
  await expect.poll(() => app.linked().facts).toBe("size(1000).forbidden(498,500).forbidden(498,501).");
  await app.press("Show the whole board");
  expect(await app.camera()).toEqual(whole);
});

test("a symmetry is chosen, kept in the link, and dropped by a box", async ({ app }) => {
  await app.open();
  await app.field("Examples").selectOption("Small enough to count");
  await app.unfold();
  await app.field("Symmetry").selectOption("Quarter turn");
  await expect.poll(() => app.linked().facts).toContain("symmetry(quarter).");
  expect(app.verdict("size(6). symmetry(quarter).", await app.save("The tour", "JSON"))).toMatch(/^VALID/);
  await app.field("Symmetry").selectOption("Left to right");
  await expect(app.status("Answer")).toContainText("left to right");
  await app.field("Surface").selectOption("Box");
  await expect.poll(() => app.linked().facts).not.toContain("symmetry");
  await expect(app.status("Settings")).toContainText("no place for the symmetry");
});

test("the wheel zooms in on the square under the pointer", async ({ app }) => {
  await app.open(link("explore", { facts: "size(1000)." }));
  for (const [row, column] of [
    [5, 5],
    [990, 995],
  ]) {
    const before = await app.point(row, column);
    await app.page.mouse.move(before.x, before.y);
    for (let turns = 0; turns < 10; turns++) await app.page.mouse.wheel(0, -120);
    await expect.poll(async () => (await app.camera()).scale).toBeGreaterThan(2);
    const [after, { scale }] = [await app.point(row, column), await app.camera()];
    // The pointer stands on a whole pixel, which is up to two squares from where it was sent.
    expect(Math.hypot(after.x - before.x, after.y - before.y) / scale).toBeLessThan(3);
    await app.press("Show the whole board");
  }
});

test("a smaller board says what it drops, and Undo brings that back", async ({ app }) => {
  const facts = "size(8).start(8,1).forbidden(8,7).forbidden(8,8).givenmove(1,1,2,3).givenmove(7,5,8,3).";
  await app.open(link("explore", { facts }));
  await app.type("Rows", "6");
  await expect(app.status("Settings")).toContainText("no place for 1 given move, 2 holes and the start");
  await app.press("Undo");
  await expect(app.status("Settings")).toBeEmpty();
  await expect(app.field("Rows")).toHaveValue("8");
  expect(await app.spoken(7, 5)).toContain("given move to c1");
});

test("a clue is written when its field is left", async ({ app }) => {
  await app.open();
  await app.field("Clues").check();
  await app.tap(1, 1);
  await app.page.keyboard.type("17");
  await app.tap(5, 5);
  await app.page.keyboard.type("3");
  await app.field("Holes").check();
  await expect.poll(() => app.linked().facts).toBe("size(8).clue(5,5,3).clue(1,1,17).");
});

test("the controls show what is chosen", async ({ app }) => {
  await app.open(link("explore", { facts: "size(6). symmetry(half)." }));
  await app.field("Symmetry").selectOption("None");
  await expect.poll(() => app.linked().facts).toBe("size(6).");
  await expect(app.field("Symmetry")).toBeVisible();
  await app.field("Piece").selectOption("Other…");
  await app.field("Examples").selectOption("The zebra");
  await expect(app.field("Piece")).toHaveValue("2,3");
});
