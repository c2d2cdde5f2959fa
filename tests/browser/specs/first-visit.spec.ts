// A newcomer's view: few controls, the rest close by, and lesson 0 on offer.

import { expect, test, type Locator, type Page } from "@playwright/test";
import { choices, lesson, result, title } from "./lesson-page.js";
import { expectAccessible } from "./access.js";
import { button, clock, openTools, sentence, sideways } from "./site.js";
import { NEWCOMER } from "./visitors.js";

/** What is drawn on the stage can be selected too, but is the picture and no control. */
const CONTROLS = ":is(button, select, input, textarea, summary, a[href], [role=slider], [role=button]):not(svg *)";
const SIZES = [
  { width: 1440, height: 900 },
  { width: 1280, height: 720 },
  { width: 390, height: 844 },
];
const FIRST_LESSON = /^New here\?/;

const buttons = (page: Page, ...names: string[]) => names.map((name) => button(page, name));

/** What a click on each of the first view's buttons brings within reach of a second. */
const BEHIND: Record<string, (page: Page) => Locator[]> = {
  Tools: (page) => [
    ...buttons(page, "Stage", "Charts", "Compare", "Set-up", "Check and export", "Open…", "Legend"),
    ...buttons(page, "decision", "heartbeat", "interval"),
    page.getByRole("combobox", { name: "Run to next…" }),
  ],
  "Explain more": (page) =>
    ["Explain", "Why?", "Details", "Edit", "Log"].map((name) => page.getByRole("tab", { name })),
  Settings: (page) => [
    ...buttons(page, "English", "中文", "Light", "Dark"),
    page.getByRole("checkbox", { name: /Large type/ }),
  ],
};

test.use({ storageState: NEWCOMER });

test.beforeEach(async ({ page }) => {
  await page.goto("./");
  await expect(page.locator(".stage .card").first()).toBeVisible();
});

test("the front page waits at its first job's submission", async ({ page }) => {
  await expect(page.getByRole("combobox", { name: "Examples" })).toHaveValue("two-jobs");
  await expect(button(page, "Play")).toBeVisible();
  await expect(clock(page)).toHaveText("t = 0 s");
  await expect(sentence(page)).toContainText("wordcount");
  await expect(page.locator(".rpc-label")).toContainText("submit");
});

for (const viewport of SIZES) {
  test.describe(`at ${viewport.width}x${viewport.height}`, () => {
    test.use({ viewport });

    test("the first view has at most 20 controls", async ({ page }) => {
      const controls = page.locator(CONTROLS).filter({ visible: true });
      const names = await controls.evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent));
      expect(names).toContain("Step");
      expect(names.length, names.join(", ")).toBeLessThanOrEqual(20);
      await expect(button(page, FIRST_LESSON)).toBeInViewport({ ratio: 0.99 });
      expect(await sideways(page)).toEqual([]);
    });

    for (const [opener, controls] of Object.entries(BEHIND)) {
      test(`what lies behind ${opener} is within two clicks`, async ({ page }) => {
        for (const control of controls(page)) await expect(control).toBeHidden();
        await button(page, opener).click();
        for (const control of controls(page)) await control.click({ trial: true });
      });
    }
  });
}

test("Tools and the panel stay open after a reload, and stay closed once closed", async ({ page }) => {
  await openTools(page);
  await page.reload();
  await expect(button(page, "Charts")).toBeVisible();
  await expect(page.getByRole("tabpanel")).toBeVisible();
  await button(page, "Tools").click();
  await button(page, "Close the panel").click();
  await page.reload();
  await expect(button(page, "Explain more")).toBeVisible();
  await expect(button(page, "Tools")).toHaveAttribute("aria-expanded", "false");
  await expect(button(page, "Charts")).toBeHidden();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in the ${colorScheme} first view`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator(".app.dark")).toHaveCount(colorScheme === "dark" ? 1 : 0);
    await expectAccessible(page);
  });
}

test("lesson 0 opens from its button, passes axe throughout, and is offered no more once done", async ({ page }) => {
  test.slow();
  const answers: Record<string, string> = {
    "Who starts the tasks?": "The AM",
    "Who goes next?": "sales",
    "And now?": "lab",
  };
  await page.emulateMedia({ reducedMotion: "reduce" });
  await button(page, FIRST_LESSON).click();
  await expect(title(page)).toHaveText("Too much for one computer");
  for (const [index, dot] of (await lesson(page).locator(".dots button").all()).entries()) {
    if (index > 0) await button(page, "Next").click();
    await expect(dot).toHaveAttribute("aria-current", "step");
    const answer = answers[await title(page).innerText()];
    if (answer) {
      await choices(page).getByRole("button", { name: answer }).click();
      await expect(result(page)).toContainText("Right.");
    }
    await expectAccessible(page);
  }
  await expect(lesson(page)).toContainText("Predictions: 3 of 3");

  await page.goto("./");
  await expect(button(page, "Learn")).toBeVisible();
  await expect(button(page, FIRST_LESSON)).toHaveCount(0);
  await button(page, "Learn").click();
  await expect(page.locator(".lesson-card.right")).toContainText("What is YARN?");
});
