import { readdirSync, readFileSync } from "node:fs";
import { expect, gist, type Playground, repository, test } from "./playground";

async function drop(app: Playground, box: string, name: string, contents: Buffer) {
  const dataTransfer = await app.page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      return transfer;
    },
    [name, contents.toString("base64")],
  );
  await app.page.locator(box).dispatchEvent("drop", { dataTransfer });
}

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
  await drop(
    app,
    "#tour",
    "sheet.csv",
    Buffer.from(`\uFEFF${broken.replaceAll(",", ";").replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await expect(app.status("Verdict")).toContainText("It is not a tour");
  const faults = await app.status("Verdict").locator(".findings").textContent();
  expect(gist(faults)).toBe(gist(app.command("verify --tour -", broken).said));
  expect(await app.save("A picture of the faults", "SVG")).toBe(app.command("draw --tour - --format svg", broken).out);
  await drop(app, "#tour", "photo.png", readFileSync(repository("docs/pictures/holes.png")));
  await expect(app.status("Verdict")).toContainText("no text");
  await drop(app, "h1", "sheet.csv", Buffer.from(broken));
  await expect(app.status("Opening")).toContainText("Drop the file on the box");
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
  await app.page.getByText("More", { exact: true }).click();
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
