// A run that leaves applications unfinished says so wherever it is shown, and lists them all.

import { expect, type Page, test } from "@playwright/test";
import { button, clock, drop, openPaused } from "./site.js";

function job(name: string, queue: string, at: number, duration: number): object {
  return { name, queue, at, stages: { count: 4, duration } };
}

const CUT = {
  scheduler: "fair",
  queues: { "root.a": {}, "root.b": {} },
  nodes: { count: 2 },
  apps: [job("quick", "a", 0, 2000), job("slow", "b", 0, 600_000), job("late", "b", 7_200_000, 1000)],
  until: 20_000,
};
const STUCK = { scheduler: "fifo", nodes: { memory: 1024 }, apps: [job("alone", "default", 0, 1000)] };

async function open(page: Page, scenario: object): Promise<void> {
  await openPaused(page);
  await drop(page, { "mine.json": JSON.stringify({ title: "Mine", ...scenario }) });
  await expect(page.getByRole("heading", { name: "Mine" })).toBeVisible();
}

async function stepPastEnd(page: Page): Promise<void> {
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await button(page, "Step").click();
}

test("a run that is cut says so at its end, in the charts and in Compare", async ({ page }) => {
  const warning = page.getByText(/cut off at 20 s.*Unfinished applications: 2 of 3/);
  await open(page, CUT);
  await stepPastEnd(page);
  await expect(warning).toBeVisible();

  await button(page, "Charts").click();
  await expect(warning).toBeVisible();
  const apps = page.locator(".chart-card", { has: page.getByRole("heading", { name: "Applications" }) });
  await apps.getByText("Table", { exact: true }).click();
  await expect(apps.getByRole("row", { name: "late" })).toContainText("not submitted");

  await button(page, "Compare").click();
  await expect(warning).toHaveCount(3);
  const metrics = page.getByRole("table", { name: "Metrics" });
  await expect(metrics.getByRole("row", { name: "Average turnaround time" }).getByRole("cell")).toHaveText(
    Array<string>(3).fill("unfinished"),
  );
  await expect(metrics.getByRole("rowheader", { name: /^(quick|slow|late)$/ })).toHaveCount(3);
  await expect(page.getByRole("region", { name: "Capacity" })).toContainText("user-limit-factor = 100");
});

test("a switch of scheduler shows what it adds", async ({ page }) => {
  await open(page, CUT);
  await button(page, "Capacity").click();
  await expect(page.getByText(/Added for this scheduler.*maximum-am-resource-percent = 0.5/)).toBeVisible();
});

test("a stuck run ends within a minute, and says why", async ({ page }) => {
  await open(page, STUCK);
  await stepPastEnd(page);
  await expect(page.getByText(/The run is stuck: nothing can change after 1 s/)).toBeVisible();
  await expect(clock(page)).toHaveText(/\b3\d s/);
});
