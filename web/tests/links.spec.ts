import { readFileSync } from "node:fs";
import { expect, link, PAGE, test } from "./playground";

const MARKUP = `<img src=x onerror=alert(1)></title><script>alert(2)</script> ]]> &amp; "é'`;

test("the address shares the problem, and each part keeps its own over a reload", async ({ app }) => {
  await app.open();
  await app.drag([4, 4], [4, 5]);
  await app.press("Share");
  const shared = await app.field("Link").inputValue();
  await app.press("Close");
  await expect(app.page).toHaveURL(shared);
  expect(app.linked().facts).toBe("size(8).forbidden(4,4).forbidden(4,5).");
  await app.press("Learn");
  await expect(app.page).toHaveURL(/#learn\/1\//);
  await app.page.reload();
  await app.press("Explore");
  await expect(app.status("Answer")).toContainText("62 squares");
  const other = await app.page.context().newPage();
  await other.goto(shared);
  await expect(other.getByRole("status", { name: "Answer" })).toContainText("62 squares");
});

test("a link of version 1 opens whole", async ({ app }) => {
  const [hash, ...facts] = readFileSync(new URL("samples/link-1.txt", import.meta.url), "utf8").split("\n");
  await app.open(hash);
  await expect(app.page).toHaveTitle("Every kind of fact · Knight's tours");
  expect(await app.save("The problem", "JSON graph")).toBe(app.command("graph", facts.join("\n")).out);
  expect(await app.save("The tour", "ASP facts")).toBe(app.command("solve --seed 7", facts.join("\n")).out);
});

test("a link of version 2 opens whole", async ({ app }) => {
  await app.open(readFileSync(new URL("samples/link-2.txt", import.meta.url), "utf8").trim());
  await expect(app.status("Best so far")).toHaveText(/A cycle of 24 squares.*came with the link/);
  expect(app.verdict(await app.save("The problem", "ASP facts"), await app.save("The tour", "Grid"))).toMatch(/^VALID/);
});

test("a link of version 3 opens whole, and a graph's link of version 1 stays as it was", async ({ app }) => {
  await app.open(readFileSync(new URL("samples/link-3.txt", import.meta.url), "utf8").trim());
  await expect(app.status("Answer")).toContainText("3 ");
  expect(await app.save("The tour", "Vertices")).toBe("a;.. b c\n");
  expect(JSON.parse(await app.save("The problem", "JSON graph"))).toMatchObject({
    given_edges: [[1, 1, 1, 2]],
    positions: [
      [0, 0],
      [2, 0],
      [0, 1],
    ],
  });
  const facts = "size(1,3).extramove(1,1,1,2).extramove(1,2,1,3).extramove(1,3,1,1).";
  await app.open(link("explore", { facts }));
  await expect.poll(() => app.linked().facts).toBe(facts);
  expect(await app.save("The problem", "ASP facts")).toContain("arc(3,1).");
});

test("Back returns to the part before, as it was left", async ({ app }) => {
  await app.open();
  await app.drag([4, 4], [4, 5]);
  await app.unfold();
  await app.press("Play this board");
  await expect(app.tally).toContainText("0 of 62");
  await app.tap(1, 1);
  await app.press("Learn");
  await app.press("About");
  await app.page.goBack();
  await expect(app.tally).toContainText("1 of 62");
  await expect(app.page.getByRole("dialog")).toHaveCount(0);
  await app.page.reload();
  await app.page.goBack();
  await expect(app.status("Answer")).toContainText("62 squares");
  await app.page.goForward();
  await expect(app.tally).toContainText("1 of 62");
});

test("a problem that is passed to a part can be undone there, after a reload too", async ({ app }) => {
  await app.open(link("learn", { facts: "size(3,7). open." }));
  await expect.poll(() => app.linked().facts).toBe("size(3,7).open.");
  await app.press("Explore");
  await app.page.reload();
  await app.unfold();
  await app.press("Watch searches on it");
  await expect(app.field("Board")).toHaveValue("8,8");
  await app.press("Undo");
  await expect.poll(() => app.linked().facts).toBe("size(3,7).open.");
});

test("a damaged link is refused with its cause, and the board stays", async ({ app }) => {
  const good = link("explore", { facts: "size(6). forbidden(1,1). forbidden(1,2)." });
  const flipped = good.slice(0, 40) + (good[40] === "A" ? "B" : "A") + good.slice(41);
  await app.open(good.slice(0, -9));
  await expect(app.status("Opening")).toContainText("damaged, or has been cut short");
  await expect(app.status("Answer")).toContainText("64 squares");
  const cases = [
    [flipped, "damaged"],
    [good.slice(0, -1), "damaged"],
    ["#explore/1/%%%", "damaged"],
    ["#explore/", "damaged"],
    ["#constructor/1/AAAA", "damaged"],
    [good.replace("/1/", "/4/"), "a later edition"],
    [
      link("explore", { facts: "size(6).", best: { goal: "most squares", steps: [0, 1, 1] } }, 2),
      "no tour of its problem",
    ],
    [
      link("explore", { facts: "size(6).", best: { goal: "fewest turns", steps: [0, 8, 5, -8] } }, 2),
      "cannot be opened",
    ],
    [
      link("explore", { facts: "size(6).", best: { goal: "most squares", steps: [2 ** 31 - 1, 9] } }, 2),
      "cannot be opened",
    ],
    [link("explore", { facts: "size(6).", best: { goal: "most squares", steps: [] } }, 2), "cannot be opened"],
    [link("explore", { facts: "size(6).", best: { goal: "best", steps: [0] } }, 2), "is not a goal"],
    [link("explore", "[]"), "something other than a problem"],
    [link("explore", { facts: "size(6).", symmetry: "half" }), "something other than a problem"],
    [link("explore", " ".repeat(20 << 20)), "the limit of 16 MiB"],
    [link("explore", { facts: "size(7000). forbidden(1..7000,1..7000)." }), "must be written out"],
    [link("explore", { facts: "size(1000000000)." }), "the limit is 4,000,000 squares"],
    [link("explore", { facts: "size(6). givenmov(1,1,2,3)." }), "unknown predicate"],
    [link("explore", { facts: "size(6). surface(sphere)." }), "is not a known surface"],
    [link("explore", { facts: "size(6).", seed: "-1" }), "the seed must be"],
    [link("explore", { facts: "size(6).", grade: MARKUP }), "is not a known difficulty"],
    [link("explore", { facts: "size(6).", title: "x".repeat(151) }), "150"],
  ];
  for (const [hash, cause] of cases) {
    await app.press("Dismiss");
    await app.page.goto(PAGE + hash);
    await expect(app.status("Opening"), hash.slice(0, 80)).toContainText(cause);
    await expect(app.status("Answer")).toContainText("64 squares");
  }
  await app.open(link("play", { facts: "size(200)." }));
  await expect(app.status("Opening")).toContainText("too large to play on");
  await expect(app.page.locator(".tally")).toContainText("0 of 36");
});

test("facts off the board are a reason, in every part", async ({ app }) => {
  const facts = "size(5). open. start(9,9). givenmove(0,0,2147483647,-7). clue(7,7,0). clue(1,1,2147483647).";
  await app.open(link("explore", { facts }));
  await expect(app.status("Answer")).toContainText("There is no tour");
  await app.open(link("play", { facts }));
  await app.press("Hint");
  await expect(app.status("Advice")).toContainText("It cannot be finished");
  await app.open(link("learn", { facts }));
  await expect(app.page.getByText("No tour: ")).toHaveCount(3);
});

test("markup in a title stays text", async ({ app }) => {
  for (const part of ["learn", "play", "explore"]) {
    await app.open(link(part, { facts: "size(6).", title: MARKUP }));
    await expect(app.page.getByText(MARKUP, { exact: true }).first()).toBeVisible();
    await expect(app.page).toHaveTitle(`${MARKUP} · Knight's tours`);
    await expect(app.page.locator("body script, img[src=x]")).toHaveCount(0);
  }
  for (const { name, bytes } of await app.saveAll("A picture of the tour", ["SVG", "Animated page"])) {
    expect(name).toMatch(/^[\p{L}\d-]+\.(svg|html)$/u);
    const read = (text: string) => {
      const parsed = new DOMParser().parseFromString(text, text.startsWith("<svg") ? "image/svg+xml" : "text/html");
      return [parsed.querySelector("title")?.textContent, parsed.querySelector("img, parsererror")];
    };
    expect(await app.page.evaluate(read, bytes.toString())).toEqual([MARKUP, null]);
  }
});
