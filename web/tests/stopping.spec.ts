import { CHROMIUM_ONLY, expect, link, PAGE, test } from "./playground";

/** Few clues on a long strip, which takes the engine minutes. */
const HARD = "size(3,400). open. clue(2,100,301). clue(1,200,700). clue(3,300,850).";

/** The workers that have not answered a call, which one that is still counting never would. */
async function stuck(workers: { evaluate(work: () => number): Promise<number> }[]) {
  const late = new Promise((resolve) => setTimeout(resolve, 1000, "stuck"));
  const answers = await Promise.all(
    workers.map((worker) => Promise.race([worker.evaluate(() => 0).catch(() => 0), late])),
  );
  return answers.filter((answer) => answer === "stuck").length;
}

test("long work shows its progress, and Stop ends its worker", CHROMIUM_ONLY, async ({ app }) => {
  await app.open(link("explore", { facts: "size(7,40)." }));
  await app.press("Count the tours");
  await expect(app.status("Count").getByRole("progressbar")).toBeVisible();
  await expect(app.status("Count")).toContainText(/\w+: [\d,]+ \w+/);
  expect(await stuck(app.page.workers())).toBeGreaterThan(0);
  await expect(app.status("Estimate")).toContainText("About");
  await app.press("Stop");
  await expect(app.status("Estimate")).not.toContainText("memory");
  await expect(app.status("Count")).toContainText("Stopped");
  await expect.poll(() => stuck(app.page.workers()), { timeout: 15_000 }).toBe(0);
  await app.field("Examples").selectOption("Small enough to count");
  await expect(app.status("Answer")).toContainText("36 squares");
  await app.press("Count the tours");
  await expect(app.status("Count")).toContainText("9,862 tours");
});

test("a stopped search is never called none, and an edit replaces a search", async ({ app }) => {
  await app.page.goto(PAGE + link("explore", { facts: HARD }));
  await app.status("Answer").getByRole("button", { name: "Stop" }).click();
  await expect(app.status("Answer")).toContainText("There is no answer yet");
  await app.press("Try again");
  await expect(app.button("Stop")).toBeVisible();
  await app.type("Columns", "4");
  await expect(app.status("Answer")).toContainText("An open tour of 12 squares");
});
