import { expect, link, test } from "./playground";

/** By McKay, 1997. */
const TOURS_OF_THE_CHESSBOARD = 13_267_364_410_532;
const TOURS_OF_8X10 = 4.235_482_818_156_697e18;

test("the chessboard is counted exactly", async ({ app }) => {
  test.setTimeout(240_000);
  await app.open();
  await app.press("Count the tours");
  const exact = `${TOURS_OF_THE_CHESSBOARD.toLocaleString("en")} tours`;
  await expect(app.status("Count")).toContainText(exact, { timeout: 200_000 });
});

test("a larger board gets an estimate, and no count that cannot fit", async ({ app }) => {
  await app.open(link("explore", { facts: "size(8,10)." }));
  await app.press("Count the tours");
  await expect(app.status("Estimate")).toContainText("The exact number would take more memory");
  await app.settled();
  const text = (await app.status("Estimate").textContent()) ?? "";
  const [digits, percent] = /About (\S+) × 10¹⁸ tours.*error is (\S+)%/.exec(text)?.slice(1).map(Number) ?? [];
  expect(percent).toBeLessThan(5);
  expect(Math.abs((digits * 1e18) / TOURS_OF_8X10 - 1)).toBeLessThan((4 * percent) / 100);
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
