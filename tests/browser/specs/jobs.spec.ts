// A real job's command line, from the paste to the change that makes it fit.

import { expect, test } from "@playwright/test";
import { button, drop } from "./site.js";
import { NEWCOMER } from "./visitors.js";

const LINE = "spark-submit --num-executors 4 --executor-memory 3g app.jar";
const SMALL_CLUSTER = JSON.stringify({ title: "Small", nodes: { count: 3, memory: 4096, vcores: 4 } });

test.use({ storageState: NEWCOMER, permissions: ["clipboard-read", "clipboard-write"] });

test("a pasted spark-submit line that does not fit shows its cause, and Try it gives it all executors", async ({
  page,
}) => {
  await page.goto("./");
  await expect(page.locator(".stage .card").first()).toBeVisible();
  await drop(page, { "small.json": SMALL_CLUSTER });
  await expect(page.getByRole("heading", { name: "Small" })).toBeAttached();
  await page.evaluate((text) => navigator.clipboard.writeText(text), LINE);
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page.locator(".files-notice")).toBeVisible();
  const panel = page.getByRole("tabpanel");
  const cause = "app asks for 4 executors, but the cluster has room for only 2.";
  await expect(panel.getByRole("heading", { name: cause })).toBeInViewport();
  const executors = page.locator(".stage .container title").filter({ hasText: /executor \d/ });
  await expect(executors).toHaveCount(2);
  await button(page, /^Try it: Give each executor of app/).click();
  await panel.getByRole("button", { name: /^Go to/ }).click();
  await expect(executors).toHaveCount(4);
});
