import { defineConfig } from "@playwright/test";

import { regularAt } from "./specs/visitors.js";

const port = Number(process.env.PORT ?? 8137);

export default defineConfig({
  testDir: "specs",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    // Served from a sub-path, as a course site would.
    baseURL: `http://127.0.0.1:${port}/dist/`,
    storageState: regularAt(`http://127.0.0.1:${port}`),
    viewport: { width: 1280, height: 720 },
    locale: "en-GB",
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] },
  },
  webServer: {
    command: `python3 -m http.server --bind 127.0.0.1 --directory ../.. ${port}`,
    url: `http://127.0.0.1:${port}/dist/`,
    stderr: "ignore",
  },
});
