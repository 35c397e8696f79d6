import { readdirSync, readFileSync } from "node:fs";
import { example, expect, gist, repository, test } from "./playground";

test("a tour in each notation gets the command's verdict", async ({ app }) => {
  await app.open("#check");
  for (const [place, format] of ["asp", "grid", "csv", "algebraic", "index", "json", "tsplib"].entries()) {
    const size = `6x${5 + place}`;
    const tour = app.command(`solve ${size} --format ${format}`).out;
    await app.field("Problem").fill(size);
    await app.field("Tour").fill(tour);
    const verdict = app.command(`verify ${size} --tour -`, tour).out.replace("VALID", "It is a tour");
    await expect.poll(async () => gist(await app.status("Verdict").textContent())).toContain(gist(verdict));
  }
  await app.page.reload();
  expect(await app.save("The tour", "Grid")).toBe(app.command("solve 6x11 --format grid").out);
});

test("the faults of a dropped file are the command's, and are marked", async ({ app }) => {
  await app.open("#check");
  const broken = readFileSync(repository("examples/broken.csv"), "utf8");
  const sheet = Buffer.from(`\uFEFF${broken.replaceAll(",", ";").replaceAll("\n", "\r\n")}`, "utf16le");
  await app.drop("#tour", ["sheet.csv", sheet]);
  await expect(app.status("Verdict")).toContainText("It is not a tour");
  const faults = await app.status("Verdict").locator(".findings").textContent();
  expect(gist(faults)).toBe(gist(app.command("verify --tour -", broken).said));
  expect(await app.save("A picture of the faults", "SVG")).toBe(app.command("draw --tour - --format svg", broken).out);
});

test("a file that is no text is named for what it is, and the refusal does not stick", async ({ app }) => {
  const zipped = (entry: string) => Buffer.from(`PK\x03\x04${"\0".repeat(26)}${entry}${"\0".repeat(300_000)}`);
  const files: [string, Buffer, RegExp][] = [
    ["photo.jpg", Buffer.from("\xff\xd8\xff\xe0\0\x10JFIF\0", "latin1"), /photo.jpg is a picture.*typed out/],
    ["horse.png", example("horse.png"), /horse.png is a picture.*drop it on Explore/],
    ["tour.xlsx", zipped("xl/workbook.xml"), /tour.xlsx is a spreadsheet.*as CSV/],
    ["tours.zip", zipped("tour.csv"), /tours.zip is an archive.*Unpack/],
  ];
  await app.open("#check");
  await app.drop("#tour", ["tour.csv", example("tour.csv")]);
  await expect(app.status("Verdict")).toContainText("It is a tour");
  for (const [name, bytes, message] of files) {
    await app.drop("#tour", [name, bytes]);
    await expect(app.status("File")).toContainText(message);
    await expect(app.field("Tour")).toHaveValue(example("tour.csv").toString());
    await app.drop("#tour", ["tour.csv", example("tour.csv")]);
    await expect(app.status("File")).toBeEmpty();
  }
});

test("files are taken anywhere, and their contents choose the boxes", async ({ app }) => {
  const tour = app.command(["solve", repository("examples/puzzle.txt"), "--format", "csv"]).out;
  await app.open();
  await app.drop("h1", ["a.txt", tour], ["b.txt", example("puzzle.txt")]);
  await expect(app.field("Problem")).toHaveValue(example("puzzle.txt").toString());
  await expect(app.status("Verdict")).toContainText("It is a tour");
  await app.drop("h1", ["c.txt", example("broken.csv")]);
  await expect(app.field("Tour")).toHaveValue(example("broken.csv").toString());
  await app.drop("#problem", ["a.txt", tour], ["c.txt", example("broken.csv")]);
  await expect(app.status("File")).toContainText("a.txt and c.txt both seem to be tours");
  await app.drop("h1", ["a.txt", tour], ["b.txt", tour], ["c.txt", tour]);
  await expect(app.status("File")).toContainText("3 files are too many");
});

test("a problem in the Tour box is read as a problem", async ({ app }) => {
  await app.open("#check");
  for (const name of ["conflict.lp", "cross.txt", "petersen.col", "puzzle.txt"]) {
    await app.field("Tour").fill("");
    await expect(app.status("Verdict")).toBeEmpty();
    await app.field("Tour").fill(example(name).toString());
    await expect(app.status("Verdict")).toContainText("holds no whole tour but a problem");
    const { code } = app.command(["solve", repository(`examples/${name}`)]);
    await expect(app.status("Answer")).toContainText(code === 0 ? "has a tour" : "has no tour");
  }
  await app.press("Play it");
  await expect(app.page.getByRole("heading", { name: "A puzzle on" })).toBeVisible();
  const graph = app.command(["graph", repository("examples/puzzle.txt")]).out;
  expect(await app.save("The problem", "JSON graph")).toBe(graph);
  await app.press("Check");
  await app.field("Tour").fill("size(8). forbiden(1,1).");
  await expect(app.status("Verdict")).toContainText("Did you mean forbidden?");
  await app.field("Tour").fill(example("tour.csv").toString().replace(/\b7\b/, ""));
  await expect(app.status("Verdict")).toContainText("It is not a tour");
});

test("no message names an option of the command", async ({ app }) => {
  const inputs = [
    ["", "0 10 4 14"],
    ["", "1 2 3\n4 ? 5\n6 7 8"],
    ["forbidden(1,1).", ""],
    ["size(8). move(1,1,2,3).", ""],
    ["size(8). colour(1,1).", ""],
    ["...\n.. \n . .", ""],
    ['{"a": 1}', ""],
    [app.command("solve 6 --format tsplib").out, ""],
    ["", app.command("solve 6x7 --format tsplib").out],
  ];
  await app.open("#check");
  for (const [problem, tour] of inputs) {
    await app.field("Problem").fill(problem);
    await app.field("Tour").fill(tour);
    await app.settled();
    await expect(app.status("Verdict")).not.toBeEmpty();
    expect(await app.status("Verdict").textContent()).not.toMatch(/--[a-z]|argument|`(knighttour|verify)|help:/i);
  }
});

test("whatever replaces a text can be undone", async ({ app }) => {
  await app.open("#check");
  await app.field("Tour").pressSequentially("a1 b3 c5");
  await app.drop("#tour", ["long.lp", app.command("solve 200").out]);
  await expect(app.status("Verdict")).toContainText("40000 squares");
  await app.field("Examples").selectOption("A puzzle");
  await expect(app.field("Tour")).toHaveValue("");
  await app.press("Undo");
  await expect(app.page.getByText("long.lp")).toBeVisible();
  await app.press("Undo");
  await expect(app.field("Tour")).toHaveValue("a1 b3 c5");
  await app.press("Undo");
  await expect(app.field("Tour")).toHaveValue("");
});

test("a reload keeps a long text and the hole character, and what it cannot keep is said", async ({ app }) => {
  await app.open("#check");
  await app.unfold();
  await app.type("Hole character", "x");
  await app.drop("#tour", ["long.lp", app.command("solve 200").out]);
  await expect(app.status("Verdict")).toContainText("40000 squares");
  await app.page.reload();
  await expect(app.status("Verdict")).toContainText("40000 squares");
  await expect(app.field("Hole character")).toBeVisible();
  await expect(app.field("Hole character")).toHaveValue("x");
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  await app.field("Open a file with a tour").setInputFiles(app.file("longer.lp", app.command("solve 800").out));
  await expect(app.page.getByRole("alert")).toContainText("a reload may lose it");
  await app.press("Undo");
  await expect(app.page.getByRole("alert")).toHaveCount(0);
});

test("each example of a problem gets the command's answer", async ({ app }) => {
  await app.open("#check");
  const files = readdirSync(repository("examples")).filter((name) => /\.(lp|txt|col)$/.test(name));
  for (const path of files.map((name) => repository(`examples/${name}`))) {
    await app.field("Problem").fill("");
    await expect(app.status("Verdict")).toBeEmpty();
    await app.field("Open a file with a problem").setInputFiles(path);
    const { code, said, out } = app.command(["solve", path, "--format", "asp"]);
    await expect(app.status("Answer")).toContainText(code === 0 ? "has a tour" : "has no tour");
    if (code === 0) expect(await app.save("The tour", "ASP facts")).toBe(out);
    else expect(gist(await app.status("Answer").textContent())).toContain(gist(said.split("\nhelp:")[0] ?? ""));
  }
  const graph = app.command(["graph", repository(`examples/${files.at(-1)}`)]).out;
  await app.press("Open in Explore");
  await expect(app.page.getByRole("main", { name: "Explore" }).getByRole("application")).toBeVisible();
  expect(await app.save("The problem", "JSON graph")).toBe(graph);
});

test("a pasted graph and its tour have their own names", async ({ app }) => {
  const towns = repository("examples/towns.csv");
  await app.open("#check");
  await app.field("Open a file with a problem").setInputFiles(towns);
  await expect(app.status("Answer")).toContainText("has a tour");
  expect(await app.save("The tour", "Vertices")).toBe(app.command(["solve", towns]).out);
  await app.field("Tour").fill('Ash Birch Cedar Fir "New Oak" Elm');
  await expect(app.page.getByRole("main", { name: "Check" })).toContainText('"New Oak" to Elm, is not an edge');
  await app.field("Tour").fill("");
  await app.field("Problem").fill("a b\nb a\nb c\na c");
  await expect(app.status("Verdict")).toContainText("Kind of problem");
  await app.unfold();
  await app.field("Kind of problem").selectOption("arcs");
  await expect(app.status("Answer")).toContainText("has no tour");
});

test("an error is shown at its place, and a fact without effect as a warning", async ({ app }) => {
  await app.open("#check");
  await app.field("Problem").fill("size(8). % 🐴\n%* 🐴 *% givenmov(1,1,2,3).");
  await expect(app.status("Verdict")).toContainText("An error on line 2, column 9");
  await expect(app.status("Verdict")).toContainText("Did you mean givenmove?");
  await app.press("Show the place in the problem");
  const selected = (area: HTMLTextAreaElement) => area.value.slice(area.selectionStart, area.selectionEnd);
  expect(await app.field("Problem").evaluate(selected)).toBe("givenmov");
  await app.field("Problem").fill("size(8). forbiddenmove(1,1,1,2).");
  await expect(app.page.getByRole("list", { name: "Warnings" })).toContainText("changes nothing");
  await app.field("Problem").fill("size(5). cell(X) :- size(X).");
  await expect(app.status("Verdict")).toContainText("“Rules and other facts”");
  await app.unfold();
  await app.field("Rules and other facts").selectOption("ignore");
  await expect(app.status("Answer")).toContainText("has no tour");
  await app.field("Problem").fill("ooo\noxo\nooo");
  await expect(app.status("Verdict")).toContainText("“Hole character”");
  await app.type("Hole character", "x");
  await expect(app.status("Answer")).toContainText("has a tour");
});

test("several tours, long files and huge boards", async ({ app }) => {
  await app.open("#check");
  const tours = app.command("list 5x6 --format algebraic").out.split("\n");
  tours[4] = tours[4].replace(/(\w+) (\w+)$/, "$2 $1");
  await app.field("Tour").fill(tours.join("\n"));
  await expect(app.field("8 tours, 1 not valid")).toHaveValue("4");
  await app.field("8 tours, 1 not valid").selectOption("0");
  await expect(app.status("Verdict")).toContainText("It is a tour");
  await app.field("Open a file with a tour").setInputFiles(app.file("long.lp", app.command("solve 200").out));
  await expect(app.status("Verdict")).toContainText("40000 squares on 200x200");
  await app.press("Remove");
  await app.field("Problem").fill("1000000");
  await expect(app.status("Verdict")).toContainText("The problem has a tourIt is too large to show here.");
});
