import AxeBuilder from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import { CHROMIUM_ONLY, expect, link, type Playground, test } from "./playground";

async function tabTo(app: Playground, target: Locator) {
  // Firefox does not go round from the last control to the first.
  const isBehind = await target.evaluate(
    (element) =>
      document.activeElement !== document.body &&
      element.compareDocumentPosition(document.activeElement as Node) === Node.DOCUMENT_POSITION_FOLLOWING,
  );
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await app.page.keyboard.press(isBehind ? "Shift+Tab" : "Tab");
  }
  throw new Error(`Tab does not reach ${target}`);
}

async function keys(app: Playground, names: string) {
  for (const name of names.split(" ")) await app.page.keyboard.press(name);
}

test("the keyboard alone edits, plays and saves", async ({ app }) => {
  await app.open();
  await tabTo(app, app.board);
  await keys(app, "ArrowDown ArrowDown ArrowDown ArrowRight Enter ArrowRight Space Tab ArrowRight Shift+Tab");
  await keys(app, "Home PageUp Enter ArrowDown ArrowRight ArrowRight Enter End PageDown 2");
  await expect(app.field("Number on h1")).toBeFocused();
  await keys(app, "1 Enter");
  await expect(app.board).toBeFocused();
  const facts = "size(8).forbidden(4,2).forbidden(4,3).givenmove(1,1,2,3).clue(8,8,21).";
  await expect.poll(() => app.linked().facts).toBe(facts);
  await tabTo(app, app.button("Save"));
  await keys(app, "Enter");
  await tabTo(app, app.button("Grid"));
  const [download] = await Promise.all([app.page.waitForEvent("download"), keys(app, "Enter")]);
  expect(app.command(["verify", "-", "--tour", await download.path()], facts).out).toMatch(/^VALID/);
  await keys(app, "Escape");
  await tabTo(app, app.button("Play"));
  await keys(app, "Enter");
  await expect(app.page.locator(".tally")).toBeVisible();
  await tabTo(app, app.board);
  await keys(app, "Enter ArrowDown ArrowRight ArrowRight Enter ArrowUp ArrowRight ArrowRight Enter");
  await expect(app.page.locator(".tally")).toContainText("3 of 36");
});

async function tourOfTheParts(app: Playground, look: () => Promise<void>) {
  await app.open(link("explore", { facts: "size(8). givenmove(2,3,4,4). givenmove(4,4,3,2)." }));
  await app.press("Show steps");
  await look();
  await app.press("Save");
  await look();
  await app.press("Close");
  await app.press("Play");
  await app.field("Solve a puzzle").click();
  await app.settled();
  await app.press("Hint");
  await look();
  await app.press("Learn");
  await look();
  await app.press("Check");
  await app.field("Examples").selectOption("A tour with a mistake");
  await expect(app.status("Verdict")).toContainText("4 faults");
  await look();
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`every part has labels and contrast in the ${colorScheme} setting`, CHROMIUM_ONLY, async ({ app }) => {
    await app.page.emulateMedia({ colorScheme });
    await tourOfTheParts(app, async () => {
      await app.settled();
      const { violations } = await new AxeBuilder({ page: app.page }).setLegacyMode().analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
    });
    const [red] = await app.colour(1, 2);
    expect(red > 128).toBe(colorScheme === "light");
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  test("nothing is wider than the screen", async ({ app }) => {
    await tourOfTheParts(app, async () => {
      await app.settled();
      const rights = await app.page
        .locator("body :visible")
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
      expect(Math.max(...rights)).toBeLessThanOrEqual(320);
      expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
    });
  });

  test("advice comes into view, and no button covers the board", async ({ app }) => {
    await app.open(link("play", { facts: "size(12)." }));
    const [board, zoom] = [await app.board.boundingBox(), await app.button("Zoom in").boundingBox()];
    expect(zoom?.y).toBeGreaterThanOrEqual((board?.y ?? 0) + (board?.height ?? 0));
    for (const [row, column] of [
      [2, 3],
      [4, 4],
      [3, 2],
      [1, 1],
    ])
      await app.tap(row, column);
    await expect(app.button("Take back step 3")).toBeInViewport({ ratio: 0.9 });
    await expect(app.board).toBeInViewport({ ratio: 0.9 });
    await app.press("Take back step 3");
    await app.press("Hint");
    await expect(app.button("Do it")).toBeInViewport({ ratio: 0.9 });
  });

  test("one finger edits, and two zoom", CHROMIUM_ONLY, async ({ app }) => {
    await app.open(link("explore", { facts: "size(12)." }));
    const screen = await app.page.context().newCDPSession(app.page);
    const touch = async (...moments: { x: number; y: number }[][]) => {
      for (const [place, touchPoints] of moments.entries()) {
        await screen.send("Input.dispatchTouchEvent", { type: place === 0 ? "touchStart" : "touchMove", touchPoints });
      }
      // A finger that leaves while it moves starts a fling, and the next tap only stops that.
      if (moments.length > 1) await app.page.waitForTimeout(200);
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await touch([await app.point(6, 5)], [await app.point(6, 6)], [await app.point(6, 8)]);
    await expect(app.status("Answer")).toContainText("140 squares");
    await app.field("Moves").tap();
    await touch([await app.point(9, 2)]);
    await touch([await app.point(10, 4)]);
    const { scale } = await app.camera();
    await touch(
      [await app.point(7, 5), await app.point(7, 8)],
      [await app.point(7, 4), await app.point(7, 9)],
      [await app.point(7, 3), await app.point(7, 9)],
    );
    expect((await app.camera()).scale).toBeCloseTo(2 * scale, 0);
    const holes = [5, 6, 7, 8].map((column) => `forbidden(6,${column}).`).join("");
    await expect.poll(() => app.linked().facts).toBe(`size(12).${holes}givenmove(9,2,10,4).`);
  });
});
