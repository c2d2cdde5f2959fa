// What users have stored opens whole. The samples in tests/stored/ are frozen: add to them, and never edit one.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { button, clock } from "./site.js";

function stored(name: string): string {
  return readFileSync(new URL(`../../stored/${name}`, import.meta.url), "utf8").trim();
}

test("a link of version 1 opens with its edit, branch, step, selection and the scheduler to switch back to", async ({
  page,
}) => {
  await page.goto(`./#run=${stored("link-1.txt")}`);
  await expect(clock(page)).toHaveText("t = 0.001 s");
  await expect(page.getByRole("slider", { name: "Capacity of adhoc" })).toHaveAttribute("aria-valuetext", "46.7%");
  await expect(page.getByRole("tabpanel").getByRole("heading", { name: "root.adhoc" })).toBeVisible();
  await page.getByRole("tab", { name: "Edit" }).click();
  await expect(page.getByRole("region", { name: "Other branches" })).toContainText("prod weight → 1");
  await button(page, "Fair").click();
  await expect(page.getByRole("slider", { name: "Weight of adhoc" })).toHaveValue("7");
});

test("preferences of version 1 are followed", async ({ page }) => {
  await page.addInitScript((text) => localStorage.setItem("yarnscope.preferences", text), stored("preferences-1.json"));
  await page.goto("./");
  await expect(page.locator(".app")).toHaveClass(/dark.*large-type/);
  await expect(button(page, "单步")).toBeVisible();
  await expect(page.locator(".first-lesson")).toHaveCount(0);
});
