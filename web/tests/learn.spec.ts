import { expect, link, type Playground, test } from "./playground";

const METHODS = { backtrack: "Backtracking", degree: "Degree heuristic", warnsdorff: "Warnsdorff's rule" };

const lane = (app: Playground, name: string) => app.page.getByRole("region", { name, exact: true });

async function counters(app: Playground, name: string) {
  return (await lane(app, name).locator("dd").allTextContents()).map((text) => Number(text.replaceAll(",", "")));
}

test("each step is that of the command's trace", async ({ app }) => {
  await app.open(link("learn", { facts: "size(3,4). open. start(2,2)." }));
  const caption = (line: string) => {
    const [, event, step, row, column] = /^(\w+) (\d+) \w+ \((\d),(\d)\)/.exec(line) ?? [];
    const square = "abcd"[Number(column) - 1] + (4 - Number(row));
    return event === undefined ? "Found a tour!" : event === "place" ? `${step} on ${square}` : `Back from ${square}`;
  };
  const trace = (method: string) =>
    app.command(`search 3x4 --open --start 2,2 --trace --method ${method}`).said.split("\n");
  const traces = Object.keys(METHODS).map(trace);
  const captions = (step: number) => traces.map((lines) => caption(lines[step] ?? ""));
  const last = Math.min(24, Math.max(...traces.map((lines) => lines.length)) - 1);
  expect(traces.flatMap((lines) => lines.slice(0, last)).join()).toContain("backtrack");
  for (let step = 0; step < last; step++) {
    await expect(app.page.locator(".caption")).toHaveText(captions(step));
    await app.press("One step on");
  }
  await app.press("One step back");
  await expect(app.page.locator(".caption")).toHaveText(captions(last - 1));
});

test("a whole race ends with the command's counters and tours", async ({ app }) => {
  await app.open("#learn");
  await app.tap(3, 3);
  await app.field("Speed").fill("14");
  await app.press("Run");
  await expect(app.page.getByText("Found a tour!")).toHaveCount(3);
  for (const [method, name] of Object.entries(METHODS)) {
    const { out, said } = app.command(`search 5 --open --start 3,3 --method ${method} --stats`);
    const [visits, backtracks] = await counters(app, name);
    expect(said).toContain(`visits: ${visits}\nbacktracks: ${backtracks}\n`);
    expect(await app.save(`${name}: the tour`, "ASP facts")).toBe(out);
  }
  await app.field("Board").selectOption("3 × 4");
  await app.field("Closed tour").check();
  await app.press("Run");
  await expect(app.page.getByText("No tour: a complete search")).toHaveCount(3);
});

test("a verdict names its start, and the textbook's run is offered", async ({ app }) => {
  await app.open("#learn");
  await app.tap(1, 2);
  await app.field("Speed").fill("14");
  await app.press("Run");
  await expect(app.page.getByText("No tour from b5: ")).toHaveCount(3);
  await app.field("Board").selectOption("6 × 6, as in the textbook");
  await expect(app.field("Closed tour")).toBeChecked();
  await expect(app.page.locator(".caption").first()).toHaveText("1 on c5");
  await app.press("Undo");
  await expect(app.page.locator(".caption").first()).toHaveText("1 on b5");
});

test("a search without end can be paused", async ({ app }) => {
  await app.open(link("learn", { facts: "size(20)." }));
  await app.field("Speed").fill("14");
  await app.press("Run");
  await expect.poll(async () => (await counters(app, METHODS.backtrack))[0]).toBeGreaterThan(500_000);
  await app.press("Pause");
  await app.settled();
  const [visits, backtracks] = await counters(app, METHODS.backtrack);
  await app.press("One step on");
  await expect
    .poll(async () => (await counters(app, METHODS.backtrack)).reduce((sum, each) => sum + each))
    .toBe(visits + backtracks + 1);
});
