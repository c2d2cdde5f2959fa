// The answer to an open prediction stays hidden, whichever control is tried.

import { expect, test, type Page } from "@playwright/test";
import { control } from "./hosting.js";
import { choices, guess, lesson, read, result, title, turnTo } from "./lesson-page.js";
import { button, drop, openPaused, sentence } from "./site.js";

const index = JSON.parse(read("static/lessons/index.json")) as { parts: { lessons: { name: string }[] }[] };

/** The parts that ask for a prediction, counted from 1. */
function predictions(name: string): number[] {
  const parts = read(`static/lessons/${name}.md`).split(/^## (?!zh-CN)/m);
  return [...parts.keys()].filter((part) => /^(choice|guess) /m.test(parts[part]));
}

/** Clicks everything that matches, each once the click before has been drawn, and gives all the text that showed. */
function pressAll(page: Page, selectors: string[]): Promise<string> {
  return page.locator(".app").evaluate(async (app, selectors) => {
    let shown = "";
    for (const selector of selectors) {
      for (let nth = 0; nth < app.querySelectorAll(selector).length; nth++) {
        app.querySelectorAll(selector)[nth].dispatchEvent(new MouseEvent("click", { bubbles: true, composed: true }));
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        const parts = app.querySelectorAll(".main, .footer, .lesson, .facts");
        for (const part of parts) shown += part.textContent;
        for (const hinted of app.querySelectorAll("[title]")) shown += hinted.getAttribute("title");
      }
    }
    return shown;
  }, selectors);
}

/** The queues stand in the order of their names, with no rank and no key's result. */
async function expectUnsorted(page: Page): Promise<void> {
  await expect(async () => {
    const cards = await page
      .locator('.stage .card[aria-label^="Queue "]')
      .evaluateAll((all) => all.map((it) => ({ name: it.ariaLabel ?? "", top: it.getBoundingClientRect().top })));
    const names = cards.sort((a, b) => a.top - b.top).map((card) => card.name);
    expect(names).toEqual([...names].sort());
  }).toPass({ timeout: 20_000 });
  await expect(page.locator(".stage .rank, .stage .key .strong").filter({ visible: true })).toHaveCount(0);
  await expect(page.locator(".stage text:not(.rpc-label *)").filter({ hasText: /^\d+\. / })).toHaveCount(0);
}

for (const { name } of index.parts.flatMap((part) => part.lessons)) {
  test(`nothing gives away a prediction of ${name}`, async ({ page }) => {
    test.slow();
    // A lesson may hide it.
    const time = page.getByRole("timer", { includeHidden: true });
    await page.goto(`./?lesson=${name}&seed=${name === "lab" ? "s1" : ""}`);
    // The studio has every view, and would take over in the middle of the clicks below.
    await button(page, "Set-up").click();
    await page.locator(".setup").waitFor();
    await button(page, "Stage").click();
    for (const part of predictions(name)) {
      await turnTo(page, part);
      await button(page, "Skip the animation").evaluateAll((all: HTMLElement[]) => all[0]?.click());
      await expect(page.locator(".stage svg")).toBeVisible();
      const asked = [await sentence(page).textContent(), await time.textContent()];
      const shown = await pressAll(page, [
        ".transport :is(.step, .play)",
        ".schedulers button",
        ".model-bar button",
        ".why-link",
        ".stage :is(.root-queue, .card)",
        ".tabs button",
        ".views button:not(:first-child)",
        ".views button:first-child",
      ]);
      expect([await sentence(page).textContent(), await time.textContent()]).toEqual(asked);
      await expect(page.getByRole("tab", { name: "Log", selected: true })).toBeVisible();
      const logged = await page.locator(".log .muted").allTextContents();
      expect(Math.max(...logged.map(parseFloat))).toBeLessThanOrEqual(parseFloat(asked[1]?.replace("t = ", "") ?? ""));
      await expect(page.locator(".timeline *")).toHaveCount(0);
      await expect(page.locator(".stage svg")).toBeVisible();
      await expectUnsorted(page);
      expect(shown).not.toMatch(/sort key\d/);

      if (name !== "lab") await button(page, "Show me").click();
      else if (part === 1) await choices(page).getByRole("button").first().click();
      else await guess(page, 1);
      await button(page, "Skip the animation").evaluateAll((all: HTMLElement[]) => all[0]?.click());
      const answers = [await result(page).locator(".prose").textContent(), await sentence(page).textContent()];
      for (const answer of answers.filter((text) => text && text !== asked[0])) expect(shown).not.toContain(answer);
    }
  });
}

test("no view or tab that tells of the rest of the run opens", async ({ page }) => {
  await page.goto("./?lesson=sorting&beat=2");
  const asked = await sentence(page).textContent();
  for (const view of await page.locator(".views button").all()) {
    await view.click();
    await expect(page.locator('.views [aria-pressed="true"]')).toHaveText(/^(Stage|Set-up)$/);
    await button(page, "Stage").click();
  }
  await button(page, "Explain this step").click();
  await page.getByRole("tab", { name: "Why?" }).click();
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Explain");
  await expect(title(page)).toHaveText("Buy more machines?");
  await expect(sentence(page)).toHaveText(asked ?? "");
});

test("a run with an open prediction does not outlast its lesson", async ({ page }) => {
  const exits = [
    () => button(page, "Leave the lesson").click(),
    () => page.getByRole("combobox", { name: "Examples" }).selectOption("nested"),
    () => drop(page, { "jobs.csv": "name,queue,submit,tasks,duration\nextra,prod,0,2,10s\n" }),
  ];
  for (const [nth, exit] of exits.entries()) {
    await page.goto(`./?lesson=lab&seed=s${nth}`);
    await expect(choices(page)).toBeVisible();
    await exit();
    await expect(lesson(page)).toHaveCount(0);
    for (const key of ["ArrowRight", "Control+z", "Control+z"]) {
      await page.locator(".app").press(key);
      await expect(page.getByRole("button", { name: /^Queue [AB]$/ })).toHaveCount(0);
    }
    await expect(page.locator(".stage .card").first()).toBeVisible();
  }
});

test("turning back from a prediction does not open the way to its answer", async ({ page }) => {
  await page.goto("./?lesson=capacity&beat=2");
  const asked = await sentence(page).textContent();
  await button(page, "Previous").click();
  await expectUnsorted(page);
  await page.locator(".timeline").press("End");
  await expect(page.getByRole("main")).toContainText("That would give away the answer to “Both want more”.");
  await expect(sentence(page)).toHaveText(asked ?? "");
});

test("a later goal of the lab cannot be used to try out a prediction", async ({ page }) => {
  await page.goto("./?lesson=lab&seed=s1&beat=4");
  const weight = page.getByRole("slider", { name: "Weight of research" });
  await weight.fill("0");
  await expect(page.getByRole("main")).toContainText("That would give away the answer to “A queue falls idle”.");
  await expect(weight).toHaveValue("2");
});

test("in a graded lesson, a part that goes on from an answer waits for it", async ({ page }) => {
  await openPaused(page);
  await drop(page, { "mine.md": read("tests/stored/lesson-1.md") });
  await page.getByLabel("Your student id").fill("s1");
  await button(page, "Begin").click();
  await expect(choices(page)).toBeVisible();
  const asked = await sentence(page).textContent();
  await button(page, "Answer later").click();
  await button(page, "Step").click();
  await expect(sentence(page)).toHaveText(asked ?? "");
  await button(page, "Answer “Who goes next?” first").click();
  await control(choices(page), "Queue b").click();
  await button(page, "Next").click();
  await expect(page.getByLabel("Your guess")).toBeVisible();
});

test("neither a model's board nor a container's details tell how it ends", async ({ page }) => {
  await page.goto("./?lesson=deadlines&beat=2");
  await expect(page.locator(".board")).toContainText("tasks done");
  await expect(page.locator(".board")).not.toContainText(/needs \d/);
  await page.goto("./?lesson=stragglers&beat=1");
  await page
    .locator(".stage .container", { has: page.locator(".task") })
    .first()
    .dispatchEvent("click");
  await expect(page.locator(".facts")).toContainText(/since [\d.]+ s$/);
});
