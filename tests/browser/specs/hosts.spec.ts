// The manual's recipes, each inside the real program that it is for.

import { expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { control, DIST, expectWorking, recipe, ROOT, test, told, writeFiles } from "./hosting.js";

test("a MkDocs site shows the element, on a page at any depth", async ({ page, serve }) => {
  const [folder, [config, markdown]] = [test.info().outputPath(), await recipe("MkDocs")];
  await writeFiles(folder, { "mkdocs.yml": config, "docs/index.md": "# Home", "docs/yarn/preemption.md": markdown });
  await cp(DIST, join(folder, "docs/yarnscope"), { recursive: true, dereference: true });
  execFileSync("mkdocs", ["build", "--strict", "--quiet"], { cwd: folder });
  // The theme would fetch its highlighter from the internet.
  await page.route(/^https:/, (route) => route.abort());
  await page.goto(`${await serve(join(folder, "site"))}yarn/preemption/`);

  const scope = page.locator("yarn-scope");
  await expect(scope.getByRole("timer")).toHaveText(/\b7 s/);
  // A start by time tells the last step that mattered, which Back does not return to.
  await control(scope, "Step").click();
  await expectWorking(scope);
  // The theme has keys of its own, which go on working.
  await page.keyboard.press("p");
  await expect(page.getByRole("heading", { name: "Home" })).toBeVisible();
});

test("a reveal.js deck loads the frame with its slide, and keeps its keys", async ({ page, host, serve, baseURL }) => {
  const [slide] = await recipe("reveal.js", baseURL);
  const reveal = await serve(join(ROOT, "tests/browser/node_modules/reveal.js/dist"));
  await host(`<link rel="stylesheet" href="${reveal}reveal.css">
    <div class="reveal"><div class="slides"><section>First</section>${slide}<section>Last</section></div></div>
    <script src="${reveal}reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`);
  const [present, frame] = [page.locator("section.present"), page.frameLocator("iframe")];
  await expect(present).toHaveText("First");
  await expect(page.locator("iframe")).not.toHaveAttribute("src");

  await page.keyboard.press("ArrowRight");
  await expect(frame.getByRole("timer")).toHaveText(/\b5 s/);
  await page.keyboard.press("ArrowRight");
  await expect(present).toHaveText("Last");

  await page.keyboard.press("ArrowLeft");
  await expectWorking(frame);
  const before = (await told(frame).textContent()) ?? "";
  await page.keyboard.press("ArrowRight");
  await expect(told(frame)).not.toHaveText(before);
  await expect(present).toContainText("Who goes next?");
});

test("a Jupyter notebook shows a scenario made in Python, and a frame", async ({ page, baseURL }) => {
  test.slow();
  const [folder, token] = [test.info().outputPath(), randomUUID()];
  const cell = (source: string, id: number) => ({
    id: `cell${id}`,
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  });
  const cells = (await recipe("Jupyter", baseURL)).map(cell);
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  await writeFiles(folder, {
    "notes.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells }),
    "yarnscope.html": await readFile(join(DIST, "yarnscope.html")),
  });
  const homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  const env = { ...process.env, ...Object.fromEntries(homes.map((name) => [name, join(folder, name)])) };
  const flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", `--IdentityProvider.token=${token}`];
  const offline = ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"];
  const server = spawn("jupyter-notebook", [...flags, ...offline], { cwd: folder, env });
  try {
    const origin = await new Promise<string>((resolve, reject) => {
      let log = "";
      server.on("error", reject).on("exit", () => reject(new Error(log)));
      server.stderr.on("data", (text) => {
        const address = /http:\/\/127\.0\.0\.1:[1-9]\d*(?=\/)/.exec((log += String(text)));
        if (address) resolve(address[0]);
      });
    });
    await page.setViewportSize({ width: 1280, height: 2000 });
    await page.goto(`${origin}/notebooks/notes.ipynb?token=${token}`);
    const patiently = { timeout: 120_000 };
    await expect(page.locator(".jp-Notebook-ExecutionIndicator")).toHaveAttribute("data-status", "idle", patiently);
    // Jupyter can show idle before its kernel has connected, and then drops the command.
    await expect(async () => {
      await page.keyboard.press("Escape");
      await page.getByRole("menuitem", { name: "Run", exact: true }).click();
      await page.getByRole("menu").getByText("Run All Cells", { exact: true }).click({ timeout: 5000 });
      await expect(page.locator(".jp-OutputArea iframe")).toHaveCount(2);
    }).toPass(patiently);

    const [own, framed] = [0, 1].map((index) => page.locator(".jp-OutputArea iframe").nth(index).contentFrame());
    await expect(own.getByRole("slider", { name: "Weight of etl" })).toHaveValue("3", patiently);
    await expectWorking(own);
    await expectWorking(framed);
  } finally {
    server.kill();
  }
});

for (const allowsOrigins of [false, true]) {
  const server = allowsOrigins ? "that allows other origins" : "with no special headers";
  test(`a sandboxed frame with no storage works from a server ${server}`, async ({ page, host, baseURL, openSite }) => {
    await host((await recipe("A learning platform", allowsOrigins ? openSite : baseURL))[0]);
    const frame = page.frameLocator("iframe");
    await expectWorking(frame);
    await expect(frame.locator("body").evaluate(() => localStorage.length)).rejects.toThrow(/sandboxed/);
    expect(page.frames()[1].url().includes("yarnscope.html")).toBe(!allowsOrigins);
    await control(frame, "Capacity").click();
    await expect(frame.getByRole("slider", { name: /^Capacity of/ }).first()).toBeVisible();
  });
}
