// Being the scheduler: a game by hand, and a policy that is judged on several workloads.

import { expect, type Page, test } from "@playwright/test";
import { expectAccessible } from "./access.js";
import { lesson, result, title } from "./lesson-page.js";
import { button, openPaused, sideways } from "./site.js";

const prompt = (page: Page) => page.locator(".headline-area");
const key = (page: Page) => page.getByRole("textbox", { name: "Key of an application" });
const give = (page: Page, job: string) => page.getByRole("button", { name: new RegExp(`^${job} .*Give$`) });

test("a game is won by keys, and Undo and a reload keep to its choices", async ({ page }) => {
  await page.goto("./?lesson=challenge-short-first");
  await expect(prompt(page)).toContainText("node-1 has 3 GB free. Who gets it?");
  await button(page, "What would Hadoop do?").click();
  await expect(page.locator(".what-if dt")).toHaveText(["FIFO", "Capacity", "Fair"]);
  await expect(page.locator(".what-if dd").first()).toContainText("render was submitted first");
  await expectAccessible(page);

  await page.keyboard.press("1");
  await expect(page.locator(".board-container")).toHaveText(["render"]);
  await button(page, "Undo").click();
  await expect(page.locator(".board-container")).toHaveCount(0);
  await page.keyboard.press("3");
  await expect(prompt(page)).toContainText("Choice 2.");
  await page.reload();
  await expect(page.locator(".board-container")).toHaveText(["query"]);

  await button(page, "Take back").click();
  await expect(prompt(page)).toContainText("Choice 1.");
  await page.keyboard.press("3");
  await button(page, "Show a solution").click();
  await button(page, "Undo").click();
  await expect(prompt(page)).toContainText("Choice 2.");

  // The shortest job is always listed last.
  for (let made = 1; (await page.locator("button.board-row").count()) > 0; made++) {
    await page.keyboard.press(String(await page.locator("button.board-row").count()));
    await expect(prompt(page)).not.toContainText(`Choice ${made + 1}.`);
  }
  await expect(prompt(page)).toContainText("Every job has ended");
  await expect(result(page)).toContainText("Goal met.");
  await expect(page.locator(".board-score")).toHaveText(["10.8 s", "18.5 s", "15.3 s", "13.5 s", "10.8 s"]);
});

test("a policy shows the workload that it fails, and then how Hadoop does it", async ({ page }) => {
  await page.goto("./?lesson=challenge-starvation&beat=2");
  await key(page).fill("remaining - waited");
  await expect(page.locator(".board-key").first()).toContainText("−");
  await button(page, "Workload 3: met").click();
  await button(page, "workload 1: show me").click();
  await expect(lesson(page).locator(".conditions li").nth(1)).toContainText("17 s");
  await expectAccessible(page);

  await key(page).fill("remaining - 3 * waited");
  await expect(result(page).getByText("Goal met.")).toBeInViewport();
  await expect(key(page)).toBeInViewport();
  await button(page, "Watch Hadoop do it").click();
  await expect(button(page, "Fair")).toHaveAttribute("aria-pressed", "true");
  await page.reload();
  await expect(key(page)).toHaveValue("remaining - 3 * waited");
  await button(page, "Next challenge").click();
  await expect(title(page)).toHaveText("By hand");
  await expect(lesson(page)).toContainText("claim");
});

test("any run can be scheduled by hand, with preemption", async ({ page }) => {
  await openPaused(page, "?example=big-small");
  await button(page, "Learn").click();
  await button(page, "Schedule the open run by hand").click();
  await button(page, /^Preempt big on node-2/).click();
  await expect(page.locator(".board-node").nth(1)).toContainText("small");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the question, the nodes and every answer are in view", async ({ page }) => {
    await page.goto("./?lesson=challenge-short-first");
    for (const part of [prompt(page), page.locator(".board-nodes"), give(page, "query")]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
    await give(page, "query").tap();
    await expect(page.locator(".board-container")).toHaveText(["query"]);
    expect(await sideways(page)).toEqual([]);
  });
});

test("a solution is shown beside the student's own policy, which stays", async ({ page }) => {
  await page.goto("./?lesson=challenge-locality");
  await button(page, "Next").click();
  const key = page.getByRole("textbox", { name: "Key of an application" });
  await key.fill("arrival + 9");
  await button(page, "Show a solution").click();
  await expect(page.locator(".goal-solution")).toContainText("not(is_local)");
  await expect(key).toHaveValue("arrival + 9");
});
