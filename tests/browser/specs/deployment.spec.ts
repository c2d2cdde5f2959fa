// Servers as they really are: with a Content-Security-Policy, and with a new build under an open page.

import { expect, type Page } from "@playwright/test";
import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { control, DIST, expectWorking, recipe, saved, test, writeFiles } from "./hosting.js";

async function violations(page: Page): Promise<string[]> {
  const found: string[] = [];
  await page.exposeFunction("violated", (what: string) => found.push(what));
  await page.addInitScript(
    `addEventListener("securitypolicyviolation", (it) => violated(it.violatedDirective + " " + it.blockedURI))`,
  );
  return found;
}

async function documentedPolicy(site: string): Promise<string> {
  const [header] = await recipe("A Content-Security-Policy", site);
  return header.replace("Content-Security-Policy:", "").trim();
}

async function hostWithElement(site: string): Promise<string> {
  const folder = test.info().outputPath("host");
  await writeFiles(folder, { "index.html": `<!doctype html>${(await recipe("The element", site))[0]}` });
  return folder;
}

test("the element is styled and works under the documented policy", async ({ page, serve, openSite }) => {
  const refused = await violations(page);
  await page.goto(
    await serve(await hostWithElement(openSite), { "content-security-policy": await documentedPolicy(openSite) }),
  );
  await expectWorking(page);
  const fills = await page
    .locator(".container rect")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).fill));
  expect(new Set(fills).size).toBeGreaterThan(3);
  expect((await page.locator("yarn-scope").boundingBox())?.height).toBe(450);
  const places = await page
    .locator(".stage .card")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().y));
  expect(new Set(places).size).toBe(places.length);
  expect(refused.filter((what) => !what.includes("favicon"))).toEqual([]);
});

test("a policy that forbids WebAssembly is named, with what it lacks", async ({ page, serve, openSite }) => {
  const policy = (await documentedPolicy(openSite)).replace(" 'wasm-unsafe-eval'", "");
  await page.goto(await serve(await hostWithElement(openSite), { "content-security-policy": policy }));
  await expect(page.getByRole("alert")).toContainText("Add 'wasm-unsafe-eval' to its script-src");
});

test("the site works under a policy of its own, pictures included", async ({ page, serve }) => {
  const refused = await violations(page);
  const policy = `${await documentedPolicy("'self'")}; img-src 'self' data:; frame-src 'self'`;
  await page.goto(`${await serve(DIST, { "content-security-policy": policy })}?autoplay=0`);
  await expectWorking(page);
  expect((await page.locator(".app").boundingBox())?.height).toBe(720);
  await control(page, "Tools").click();
  await control(page, "Charts").click();
  await control(page, "Stage").click();
  await control(page, "Share").click();
  await page.getByText("Export picture…").click();
  const picture = await readFile(await saved(page, page.getByRole("button", { name: /PNG/ }).first()));
  expect(picture.subarray(1, 4).toString()).toBe("PNG");
  expect(refused).toEqual([]);
});

test("whatever a script fetches has the build's hash in its path", async ({ page, baseURL }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url().replace(baseURL ?? "", "")));
  for (const query of ["", "?lesson=capacity&lang=zh-CN"]) {
    await page.goto(`./${query}`);
    await expect(page.locator(".stage .card").first()).toBeVisible();
  }
  const unhashed = fetched.filter((path) => !/^build-[0-9a-f]{12}\//.test(path)).map((path) => path.split("?")[0]);
  expect(fetched.length).toBeGreaterThan(10);
  expect(unhashed.filter((path) => !["", "site.js", "icon.svg"].includes(path))).toEqual([]);
});

test("an open page takes nothing from a new build, and asks for a reload", async ({ page, serve }) => {
  const site = test.info().outputPath("site");
  await cp(DIST, site, { recursive: true, dereference: true });
  await page.goto(`${await serve(site)}?example=weights&autoplay=0`);
  await page.getByRole("slider", { name: "Weight of prod" }).fill("7");

  const [old, next] = [(await readdir(site)).find((name) => name.startsWith("build-")) ?? "", "build-000000000000"];
  await rename(join(site, old), join(site, next));
  for (const name of ["index.html", "site.js"]) {
    await writeFile(join(site, name), (await readFile(join(site, name), "utf8")).replaceAll(old, next));
  }
  await page.getByRole("combobox").first().selectOption("nested");
  await expect(page.getByRole("alert")).toContainText("the site has been updated");
  await page.reload();
  await expect(page.getByRole("slider", { name: "Weight of prod" })).toHaveValue("7");
});
