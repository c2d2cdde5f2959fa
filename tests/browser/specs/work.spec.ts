// What the user gave, typed or chose stays.

import { readFileSync } from "node:fs";

import { expect, type Locator, type Page, test } from "@playwright/test";
import { button, clock, drop, runTo, sentence } from "./site.js";
import { dropFile, held, leaveOut, notice, pause, pickExample, slide, typeDraft, typeNodes } from "./work.js";

function weight(page: Page, queue: string): Locator {
  return page.getByRole("slider", { name: `Weight of ${queue}` });
}

function field(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

function edits(page: Page): Locator {
  return page.getByRole("region", { name: "Your edits" }).getByRole("listitem");
}

async function addQueue(page: Page, name: string, capacity: string): Promise<void> {
  await button(page, "Add queue").click();
  await page.keyboard.type(name);
  await page.keyboard.press("Tab");
  await field(page, "Capacity (%)").last().fill(capacity);
}

test.beforeEach(async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("./?autoplay=0");
  await expect(weight(page, "prod")).toBeVisible();
});

test("Back returns to a scenario and its draft, also after a reload, and Forward leaves it again", async ({ page }) => {
  await typeNodes(page, 6);
  await typeDraft(page, "unapplied");
  const built = await held(page);
  expect(built).toMatchObject({ nodes: 6, draft: "unapplied" });
  await pickExample(page, "nested");
  await page.goBack();
  await expect.poll(() => held(page)).toEqual(built);
  await page.goForward();
  await expect(page.getByRole("combobox", { name: "Examples" })).toHaveValue("nested");
  await page.reload();
  await button(page, "Undo").click();
  expect(await held(page)).toEqual(built);
  await button(page, "Redo").click();
  await page.goBack();
  await expect.poll(() => held(page)).toEqual(built);
});

test("Back returns from a lesson and from a followed link, and plain examples add nothing to the history", async ({
  page,
}) => {
  const length = await page.evaluate(() => history.length);
  await pickExample(page, "nested");
  await pickExample(page, "weights");
  expect(await page.evaluate(() => history.length)).toBe(length);
  await slide(page, 9);
  await button(page, "Learn").click();
  await button(page, /^Capacity: who goes next/).click();
  await expect(page).toHaveURL(/lesson=/);
  await page.goBack();
  await expect(weight(page, "prod")).toHaveValue("9");

  const link = readFileSync(new URL("../../stored/link-1.txt", import.meta.url), "utf8").trim();
  await page.evaluate((link) => (location.hash = `run=${link}`), link);
  await expect(page.getByRole("slider", { name: "Capacity of adhoc" })).toBeVisible();
  await page.goBack();
  await expect(weight(page, "prod")).toHaveValue("9");
});

test("work is stored as it changes, and not during a drag or at each step of Play", async ({ page }) => {
  const stored = () => page.evaluate(() => sessionStorage.getItem(history.state as string));
  await page.clock.install();
  await weight(page, "prod").evaluate((slider: HTMLInputElement) => {
    slider.value = "9";
    slider.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  });
  await page.clock.runFor(1000);
  expect(await stored()).toBeNull();
  await weight(page, "prod").dispatchEvent("pointerup");
  await expect.poll(stored).not.toBeNull();
  const [saved, time] = [await stored(), await clock(page).innerText()];
  await button(page, "Play").click();
  await expect(clock(page)).not.toHaveText(time);
  expect(await stored()).toBe(saved);

  // As if the browser had ended the page without a word.
  await page.evaluate(() => (Storage.prototype.setItem = () => undefined));
  await page.reload();
  await expect(weight(page, "prod")).toHaveValue("9");
});

test("a failure to store shows until there is room again, and Back works meanwhile", async ({ page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        sessionStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await slide(page, 9);
  await expect(notice(page)).toContainText("The browser has no room for your work");
  await button(page, "Dismiss").click();
  await expect(button(page, "Not saved")).toBeVisible();
  await pickExample(page, "nested");
  await page.goBack();
  await expect(weight(page, "prod")).toHaveValue("9");
  await button(page, "Dismiss").click();
  await page.evaluate(() => sessionStorage.clear());
  await slide(page, 8);
  await expect(button(page, "Not saved")).toBeHidden();
});

test("work that was stored as a link's payload opens", async ({ page }) => {
  const link = readFileSync(new URL("../../stored/link-1.txt", import.meta.url), "utf8").trim();
  await page.addInitScript((link) => sessionStorage.setItem(history.state as string, link), link);
  await page.reload();
  await expect(page.getByRole("slider", { name: "Capacity of adhoc" })).toHaveAttribute("aria-valuetext", "46.7%");
});

test("jobs, nodes and an edit stay over further files, a reload and leaving one out", async ({ page }) => {
  await dropFile(page, "queues.xml");
  await dropFile(page, "jobs.csv");
  await typeNodes(page, 40);
  await slide(page, 9);
  await page.reload();
  await pause(page);
  await dropFile(page, "site.txt");
  await button(page, "Dismiss").click();
  await dropFile(page, "queues.xml");
  await leaveOut(page, "site.txt");
  expect(await held(page)).toMatchObject({ nodes: 40, weight: 9, hasPastedJobs: true });
  await leaveOut(page, "queues.xml");
  await expect(notice(page)).toContainText(/Left out.*prod weight → 9/);
});

test("one Undo undoes one change", async ({ page }) => {
  await weight(page, "adhoc").fill("7");
  await runTo(page, "allocation");
  await runTo(page, "allocation");
  await weight(page, "prod").fill("1");
  await page.getByRole("tab", { name: "Edit" }).click();
  await edits(page)
    .first()
    .getByRole("button", { name: /^Go to/ })
    .click();
  await weight(page, "adhoc").fill("9");
  await expect(edits(page)).toHaveText([/adhoc weight → 9/]);
  await button(page, "Undo").click();
  await expect(edits(page)).toHaveText([/adhoc weight → 7/, /prod weight → 1/]);
});

test("a slider edit that a change of the queues spoils is dropped with a notice", async ({ page }) => {
  await weight(page, "adhoc").fill("7");
  await weight(page, "prod").fill("1");
  await button(page, "Set-up").click();
  await button(page, "Remove adhoc").click();
  await expect(page.locator(".setup-bar")).toContainText(/drops.*adhoc weight → 7/);
  await button(page, "Apply").click();
  await expect(notice(page)).toContainText(/Dropped.*adhoc weight → 7/);
  await button(page, "Stage").click();
  await page.getByRole("tab", { name: "Edit" }).click();
  await expect(edits(page)).toHaveText([/prod weight → 1/]);
});

test("typed capacities stand in Edit, and several are changed by one Apply", async ({ page }) => {
  const quarter = { capacity: 25 };
  const queues = { "root.a": quarter, "root.b": quarter, "root.c": quarter, "root.d": quarter };
  await drop(page, {
    "own.json": JSON.stringify({ title: "Own", queues, nodes: {}, apps: { name: "job", queue: "a" } }),
  });
  await expect(page.getByRole("heading", { name: "Own" })).toBeVisible();
  await pause(page);
  await page.getByRole("tab", { name: "Edit" }).click();
  const type = async (queue: string, capacity: string) => {
    await page.getByRole("combobox", { name: "Queue", exact: true }).selectOption(`root.${queue}`);
    await field(page, "Capacity (%)").fill(capacity);
  };
  await type("a", "40");
  await button(page, "Apply").click();
  await type("d", "40");
  await expect(page.getByRole("tabpanel")).toContainText("a 40%, b 10%, c 10%, d 40%");
  await type("b", "30");
  await expect(page.getByRole("tabpanel")).toContainText("total 130%");
  await type("d", "25");
  await button(page, "Apply").click();
  await expect(edits(page)).toHaveCount(2);
  for (const [queue, capacity] of Object.entries({ a: "40", b: "30", c: "5", d: "25" })) {
    await expect(page.getByRole("slider", { name: `Capacity of ${queue}` })).toHaveValue(capacity);
  }
});

test("typed capacities stand in Set-up", async ({ page }) => {
  await drop(page, { "own.json": JSON.stringify({ title: "Own", queues: { "root.only": { capacity: 100 } } }) });
  await expect(page.getByRole("heading", { name: "Own" })).toBeVisible();
  await button(page, "Set-up").click();
  await addQueue(page, "a", "70");
  await addQueue(page, "b", "20");
  await button(page, "Make its siblings add up to 100").click();
  for (const [index, capacity] of ["10", "70", "20"].entries()) {
    await expect(field(page, "Capacity (%)").nth(index)).toHaveValue(capacity);
  }
});

test("a choice of model holds against the example's own later switch", async ({ page }) => {
  await pickExample(page, "background-sort");
  const choice = button(page, "on every allocation");
  await choice.click();
  await expect(notice(page)).toContainText("Your choice holds");
  await page.getByRole("slider", { name: /timeline/i }).press("End");
  await expect(clock(page)).toHaveText(/t = \d\d/);
  await expect(choice).toHaveAttribute("aria-pressed", "true");
});

test("an edit at the last moment of a run that is cut is refused", async ({ page }) => {
  const apps = [{ name: "job", queue: "prod", stages: { count: 9, duration: 9000 } }];
  const scenario = { title: "Own", scheduler: "fair", queues: { "root.prod": {} }, nodes: [{}], apps, until: 0 };
  await drop(page, { "own.json": JSON.stringify(scenario) });
  await expect(page.getByRole("heading", { name: "Own" })).toBeVisible();
  await weight(page, "prod").fill("9");
  await expect(page.getByRole("alert")).toContainText("this edit would never happen");
  expect((await held(page)).weight).toBeUndefined();
});

test("the right arrow steps after a pick from a menu", async ({ page }) => {
  for (const [name, value] of [
    ["Examples", "nested"],
    ["Speed", "2"],
  ] as const) {
    const menu = page.getByRole("combobox", { name });
    await menu.selectOption(value);
    await expect(page).toHaveURL(/example=nested/);
    await pause(page);
    const before = await sentence(page).innerText();
    await menu.press("ArrowRight");
    await expect(sentence(page)).not.toHaveText(before);
    await expect(menu).toHaveValue(value);
  }
});

test("a language that only the address has set does not become the reader's", async ({ page }) => {
  await page.goto("./?lang=zh-CN");
  await button(page, "工具").click();
  await expect.poll(() => page.evaluate(() => localStorage.getItem("yarnscope.preferences"))).toContain('"en"');
  await page.goto("./");
  await expect(button(page, "Step")).toBeVisible();
});
