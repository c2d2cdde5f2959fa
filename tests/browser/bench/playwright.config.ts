import { defineConfig } from "@playwright/test";

import tests from "../playwright.config.js";
import { regularAt } from "../specs/visitors.js";

const ORIGIN = "http://127.0.0.1:8139";

export default defineConfig({
  testDir: ".",
  workers: 1,
  timeout: 900_000,
  expect: { timeout: 600_000 },
  reporter: "list",
  use: { ...tests.use, baseURL: `${ORIGIN}/`, storageState: regularAt(ORIGIN) },
});
