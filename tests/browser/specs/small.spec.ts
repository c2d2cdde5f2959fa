// On a phone and in a 700x450 frame, nothing that matters is cut off.

import { expect, test, type Locator, type Page } from "@playwright/test";
import { button } from "./site.js";
import { NEWCOMER } from "./visitors.js";

const WHOLE = { ratio: 0.99 };

/** An embed shows it at once. The full page may have to be scrolled to it. */
async function expectUncut(page: Page, query: string, part: Locator): Promise<void> {
  await page.goto(`./?embed=1&${query}`);
  await expect(part, "embedded").toBeInViewport(WHOLE);
  await page.goto(`./?${query}`);
  await part.evaluate((part) => part.scrollIntoView({ block: "center", behavior: "instant" }));
  await expect(part, "on the full page").toBeInViewport(WHOLE);
}

test.use({ storageState: NEWCOMER, contextOptions: { reducedMotion: "reduce" } });

test("on a phone the sentence, the stage and the message are in view together", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("./");
  let labels = 0;
  for (let steps = 0; steps < 40; steps++) {
    for (const part of [page.locator(".sentence-above"), page.locator(".stage"), button(page, "Step")]) {
      await expect(part).toBeInViewport(WHOLE);
    }
    for (const label of await page.locator(".rpc-label").all()) {
      await expect(label).toBeInViewport(WHOLE);
      labels += 1;
    }
    await button(page, "Step").click();
  }
  expect(labels).toBeGreaterThan(10);
});

test.describe("at 700x450", () => {
  test.use({ viewport: { width: 700, height: 450 } });

  for (const goal of ["lesson=capacity&beat=6", "lesson=big-small&beat=7", "lesson=lab&seed=s1&beat=4"]) {
    test(`the conditions of the goal of ${goal} are uncut`, async ({ page }) => {
      await expectUncut(page, goal, page.getByRole("list", { name: "Goal" }));
    });
  }

  for (const model of ["locality", "isolation", "speculation&start=14s", "deadline", "constraint"]) {
    test(`the board of ${model} is uncut`, async ({ page }) => {
      await expectUncut(page, `autoplay=0&example=${model}`, page.locator(".stage .board"));
    });
  }
});
