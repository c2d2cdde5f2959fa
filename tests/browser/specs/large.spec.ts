// Clusters that do not fit on the stage.

import { expect, test } from "@playwright/test";
import { button, clock, drop, openPaused, runTo, sideways } from "./site.js";

/** 26 queues on 200 nodes. */
const LARGE = JSON.stringify({
  scheduler: "fair",
  nodes: { count: 200, memory: 4096 },
  apps: Array.from({ length: 26 }, (_, index) => ({
    name: `job${index}`,
    queue: `root.team${index}`,
    stages: { count: 60, duration: 4000 },
  })),
  until: 8000,
});

test("200 nodes become a heat map beside 26 queues", async ({ page }) => {
  await openPaused(page);
  await drop(page, { "large.json": LARGE });
  await button(page, "Pause").click();
  await runTo(page, "allocation");
  const tiles = await page.locator(".heat-map .track").getAttribute("d");
  expect(tiles?.match(/z/g)).toHaveLength(200);
  await expect(page.locator(".heat-map .pick")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".card.focus")).toBeInViewport();
  expect(await sideways(page)).toEqual([]);
});

test("a tile of the heat map is named under the pointer, and marked while its details are open", async ({ page }) => {
  await openPaused(page);
  await drop(page, { "large.json": LARGE });
  await button(page, "Pause").click();
  await runTo(page, "allocation");
  await expect(page.getByText("200 nodes, a tile each")).toBeVisible();
  const [map, mark] = [page.locator(".heat-map .pick rect"), page.locator(".heat-map .picked")];
  const position = { x: 100, y: 100 };
  await map.hover({ position });
  await expect(page.locator(".heat-map title")).toHaveText(/^n\d+$/);
  const name = (await page.locator(".heat-map title").textContent()) ?? "";
  await map.click({ position });
  await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
  const [whole, tile] = [(await map.boundingBox())!, (await mark.boundingBox())!];
  expect(Math.abs(tile.x + tile.width / 2 - whole.x - position.x)).toBeLessThan(tile.width);
  expect(Math.abs(tile.y + tile.height / 2 - whole.y - position.y)).toBeLessThan(tile.height);
  await page.getByRole("tab", { name: "Explain" }).click();
  await expect(mark).toHaveAttribute("d", "");
});

test("Play by tick moves a large cluster a tick at a time", async ({ page }) => {
  await openPaused(page);
  await drop(page, { "large.json": LARGE });
  await button(page, "interval").click();
  await expect(clock(page)).toHaveText(/t = [4-8]/, { timeout: 20_000 });
});

test("of 100 queues, the one that the step is about and those that are scrolled to are drawn", async ({ page }) => {
  const apps = Array.from({ length: 100 }, (_, index) => ({ name: `job${index}`, queue: `q${index}`, at: index }));
  await openPaused(page);
  await drop(page, { "crowded.json": JSON.stringify({ scheduler: "fair", nodes: { count: 50 }, apps, until: 3000 }) });
  await button(page, "Pause").click();
  await page.getByRole("slider", { name: "Timeline", exact: true }).press("Home");
  const last = page.getByRole("button", { name: /^Queue .*q99$/ });
  for (let grant = 0; grant < 3; grant++) {
    await runTo(page, "allocation");
    await expect(page.locator(".card.focus")).toBeInViewport();
  }
  await page.locator(".stage").evaluate((stage) => stage.scrollTo({ top: 0, behavior: "instant" }));
  await expect(last).toHaveCount(0);
  await page.locator(".stage").evaluate((stage) => stage.scrollTo({ top: stage.scrollHeight, behavior: "instant" }));
  await expect(last).toBeInViewport();
  await expect(page.locator(".heat-map .pick")).toBeInViewport({ ratio: 1 });
});

/** Nearly a day. */
const LONG = JSON.stringify({
  scheduler: "fair",
  nodes: { count: 4 },
  apps: ["a", "b"].map((name) => ({ name, queue: name, stages: { count: 2000, duration: 600_000 } })),
});

test("a start far into a long run is kept, also by a step while the studio takes over", async ({ page }) => {
  await page.goto(`./?autoplay=0&start=70000s&scenario=data:,${encodeURIComponent(LONG)}`);
  const late = /t = (69999|7\d{4})/;
  await expect(clock(page)).toHaveText(late, { timeout: 60_000 });
  await button(page, "Charts").click();
  await page.locator(".charts").waitFor();
  await button(page, "Step").click();
  await expect(clock(page)).toHaveText(late, { timeout: 60_000 });
});
