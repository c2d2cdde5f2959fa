// A teacher writes a homework, students hand it in, and it is marked, all on the page.

import { expect, type Page, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { expectAccessible } from "./access.js";
import { handIn, lesson, result, title } from "./lesson-page.js";
import { button, drop, openPaused } from "./site.js";

const PIXEL = Buffer.from("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==", "base64");

const text = (page: Page) => page.getByRole("textbox", { name: "The lesson's text" });
const findings = (page: Page) => page.locator(".editor-findings");
const key = (page: Page) => page.getByRole("textbox", { name: "Key of an application" });

async function reword(page: Page, old: string, wanted: string): Promise<void> {
  await text(page).fill((await text(page).inputValue()).replace(old, () => wanted));
}

async function studentsLink(page: Page): Promise<string> {
  await page.getByRole("group", { name: "For students" }).getByRole("button", { name: "Copy the link" }).click();
  return page.getByRole("textbox", { name: "The link", exact: true }).inputValue();
}

async function begin(page: Page, link: string, id: string): Promise<void> {
  await page.goto(link);
  await page.locator(".student input").fill(id);
  await page.keyboard.press("Enter");
}

test.beforeEach(async ({ page }) => {
  await openPaused(page);
  await button(page, "Learn").click();
  await button(page, "Write a lesson…").click();
  await button(page, /^Homework/).click();
  await expect(findings(page)).toContainText("The lesson plays through");
});

test("the editor names a slip, previews the text, adds a moment, and outlasts a reload", async ({ page }) => {
  await expect(title(page)).toHaveText("Write a policy");
  await expectAccessible(page);
  await reword(page, "show board", "show bord");
  await expect(findings(page)).toContainText("Did you mean “board”?");
  await reword(page, "show bord", "show board");
  await page.getByRole("combobox", { name: "Examples" }).selectOption("preemption");
  await expect(lesson(page)).toHaveCount(0);
  await button(page, "Add this moment").click();
  await expect(findings(page)).toContainText("Beats: 3");
  await expect(title(page)).toHaveText("Moment 1");
  await page.reload();
  await expect(text(page)).toHaveValue(/## Moment 1/);
});

test("a picture and a formula travel in the link", async ({ page, browser }) => {
  await reword(page, "Do better.", "Do better than $`\\frac{a}{b}`$.");
  await page.getByLabel("Add a picture…").setInputFiles({ name: "dot.gif", mimeType: "image/gif", buffer: PIXEL });
  await expect(text(page)).toHaveValue(/picture-1.gif/);
  await reword(page, "Do better than", "![A dot](picture-1.gif) Do better than");
  const student = await (await browser.newContext()).newPage();
  await begin(student, await studentsLink(page), "s1");
  await expect(lesson(student).locator("math mfrac")).toBeVisible();
  await expect(lesson(student).getByRole("img", { name: "A dot" })).toHaveJSProperty("naturalWidth", 1);
});

test("a policy that is unfinished is kept as it was typed, and meets no goal", async ({ page, browser }) => {
  const student = await (await browser.newContext()).newPage();
  await begin(student, await studentsLink(page), "s1");
  await expect(student.getByRole("combobox", { name: "Start from…" })).toHaveCount(0);
  await key(student).fill("remaining");
  await expect(result(student)).toContainText("Goal met.");
  await key(student).pressSequentially(" - (2 +");
  await expect(result(student)).toHaveCount(0);
  await button(student, "Next").click();
  await expect(lesson(student)).toContainText("Goals: 0 of 1");
  await button(student, "Previous").click();
  await expect(key(student)).toHaveValue("remaining - (2 +");
});

test("hand-ins are marked, ranked and replayed, and nothing leaves the browser", async ({ page, browser }) => {
  const link = await studentsLink(page);
  let list = "";
  for (const [id, policy, words] of [
    ["s1", "used", "=1+1"],
    ["s2", "remaining", "<b>Short</b> first"],
  ]) {
    const student = await (await browser.newContext()).newPage();
    await begin(student, link, id);
    await expect(button(student, "Show a solution")).toHaveCount(0);
    await key(student).fill(policy);
    await expect(student.locator(".board-key").first()).toContainText(policy);
    await button(student, "Next").click();
    await student.getByLabel("Your answer").fill(words);
    list += `${id},${await handIn(student)}\n`;
    await student.close();
  }

  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await drop(page, { "class.csv": list });
  await expect(page.locator(".marks-summary")).toContainText("2 of 2 marked");
  await expect(page.locator(".marks-rates")).toContainText("1 of 2 right");
  await expect(page.locator(".marks-leaderboard button")).toHaveText(["s2"]);
  await expect(page.locator(".marks-table .words")).toHaveText(["=1+1", "<b>Short</b> first"]);
  expect(requests.filter((url) => url.startsWith("http"))).toEqual([]);
  await expectAccessible(page);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain(
    "2,s2,s2,1,1,0,0,1,14.18,apps: remaining,<b>Short</b> first,",
  );
  await page.locator(".marks-leaderboard button").click();
  await expect(key(page)).toHaveValue("remaining");
  await expect(result(page)).toContainText("Goal met.");
  await page.reload();
  await button(page, "Back to the marks").click();
  await expect(page.locator(".marks-summary")).toContainText("2 of 2 marked");
});
