import { expect, link, test } from "./playground";

/** By McKay, 1997. */
const TOURS_OF_THE_CHESSBOARD = 13_267_364_410_532;

test("the chessboard gets an estimate, and no count that cannot fit", async ({ app }) => {
  await app.open();
  await app.press("Count the tours");
  await expect(app.status("Estimate")).toContainText("The exact number would take more memory");
  await app.settled();
  const text = (await app.status("Estimate").textContent()) ?? "";
  const [digits, percent] = /About (\S+) × 10¹³ tours.*error is (\S+)%/.exec(text)?.slice(1).map(Number) ?? [];
  expect(percent).toBeLessThan(5);
  expect(Math.abs((digits * 1e13) / TOURS_OF_THE_CHESSBOARD - 1)).toBeLessThan((4 * percent) / 100);
  await expect(app.page.getByText("Out of memory")).toHaveCount(0);
  await app.tap(1, 1);
  await expect(app.status("Estimate")).toBeEmpty();
});

test("the exact number replaces the estimate where it fits", async ({ app }) => {
  await app.open(link("explore", { facts: "size(6,30)." }));
  await app.press("Count the tours");
  const exact = BigInt(app.command("count 6x30").out.trim());
  await expect(app.status("Count")).toContainText(`${exact.toLocaleString("en")} tours`);
  await expect(app.status("Estimate")).toBeEmpty();
});

test("a board that is too wide for an estimate gets a lower bound", async ({ app }) => {
  await app.open(link("explore", { facts: "size(100)." }));
  await app.press("Count the tours");
  await expect(app.status("Estimate")).toHaveText(/^At least 100 tours.*out of reach.*would take more memory/);
});
