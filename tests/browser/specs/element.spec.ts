// <yarn-scope>, and the calls and events that it shares with a frame.

import { expect, type Locator } from "@playwright/test";
import type { Message, State, YarnScopeElement } from "../../../www/js/public/embed.js";
import { control, expectWorking, recipe, test, told } from "./hosting.js";

const script = (site: string) => `<script type="module" src="${site}embed.js"></script>`;
const element = (attributes = "") => `<yarn-scope autoplay="0" ${attributes}></yarn-scope>`;
const GAP = `<div style="height:3000px"></div>`;
const SCENARIO = {
  scheduler: "fifo",
  nodes: { count: 1 },
  apps: [{ name: "作业", stages: { count: 2, duration: 1000 } }],
};

function state(scope: Locator): Promise<State> {
  return scope.evaluate((scope: YarnScopeElement) => scope.state());
}

test("elements share one download, and nothing else", async ({ page, host, openSite }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  await page.setViewportSize({ width: 800, height: 1000 });
  await host((await recipe("The element", openSite))[0] + element(`example="drf" lang="zh-CN" theme="dark"`));
  const [first, second] = await page.locator("yarn-scope").all();
  await expect(told(second)).toHaveText(/\p{Script=Han}/u);
  const before = await state(second);
  await expectWorking(first);
  await control(first, "Step").click();
  await first.getByRole("slider").first().fill("7");
  expect(await state(second)).toEqual(before);
  await expect(first.locator(".app.dark")).toHaveCount(0);
  await expect(second.locator(".app.dark")).toHaveCount(1);
  expect(fetched.map((path) => path.split("/").pop()).sort()).toEqual([
    "",
    "drf.json",
    "embed.js",
    "player.en.ftl",
    "player.wasm",
    "player.zh-CN.ftl",
    "weights.json",
  ]);
  expect(await page.evaluate(() => [localStorage.length, location.search, document.documentElement.lang])).toEqual([
    0,
    "",
    "",
  ]);
});

test("an element starts when it is seen, and plays only while it is", async ({ page, host, openSite }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await host(`${script(openSite)}${GAP}<yarn-scope autoplay></yarn-scope>`);
  await page.waitForLoadState("networkidle");
  expect(fetched.filter((url) => url.includes(".wasm"))).toEqual([]);
  const scope = page.locator("yarn-scope");
  await scope.scrollIntoViewIfNeeded();
  await expect(control(scope, "Pause")).toBeVisible();
  await page.evaluate(() => scrollTo(0, 0));
  await expect(control(scope, "Play")).toHaveCount(1);
  await scope.scrollIntoViewIfNeeded();
  await expect(control(scope, "Pause")).toBeVisible();
});

test("no style passes in or out", async ({ page, host, openSite }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const body = `${script(openSite)}<div style="position:fixed;top:0;left:0;width:700px">${element(`scenario="short.json"`)}</div>`;
  await host(`${body}<button class="primary" style="position:fixed;right:0">Mine</button>`, {
    "short.json": JSON.stringify(SCENARIO),
  });
  const scope = page.locator("yarn-scope");
  await expect(scope.locator(".card").first()).toBeVisible();
  await expect(control(page, "Mine")).toHaveCSS("border-radius", "0px");
  const sheet = await page.addStyleTag({
    content: `* { font: italic 31px/3 serif; color: red; letter-spacing: 4px; text-transform: uppercase; text-align: right;
      direction: rtl; white-space: pre; text-shadow: 1px 1px red; fill: red; --text: red; --page: red; --fill: red }
      button, svg, .app, .card { border: 9px solid red !important }`,
  });
  const leaked = await scope.evaluate((scope, sheet) => {
    const styles = () =>
      [...scope.shadowRoot!.querySelectorAll(".app, .app *")].flatMap((part) => {
        const style = getComputedStyle(part);
        const names = [...style].filter((name) => !name.startsWith("--"));
        return names.map((name) => `${part.tagName} ${name}: ${style.getPropertyValue(name)}`);
      });
    const styled = styles();
    sheet.parentNode!.removeChild(sheet);
    const plain = styles();
    return styled.filter((style, index) => style !== plain[index]);
  }, sheet);
  expect(leaked).toEqual([]);
});

test("an element takes no focus, and only the keys that it acts on", async ({ page, host, openSite }) => {
  const listener = `<script>onkeydown = (event) => document.title += event.key + ","</script>`;
  await host(`${script(openSite)}${listener}<input autofocus>${element()}`);
  const scope = page.locator("yarn-scope");
  await scope.evaluate((scope: YarnScopeElement) => scope.step());
  await expect(page.locator("body > input")).toBeFocused();
  await page.locator("body > input").blur();
  const { step } = await state(scope);
  await page.keyboard.press("ArrowRight");
  expect((await state(scope)).step).toBe(step);

  await scope.locator(".sentence").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("n");
  expect((await state(scope)).step).toBe(step! + 1);
  await expect(page).toHaveTitle("ArrowRight,n,");
});

test("calls take turns, and each step is one event", async ({ page, host, openSite }) => {
  await host(script(openSite) + GAP + element(`start="3"`));
  const outcome = await page.locator("yarn-scope").evaluate(async (scope: YarnScopeElement) => {
    const heard: unknown[] = [];
    scope.addEventListener("ready", ({ detail }) => heard.push(`ready ${detail.step}`));
    scope.addEventListener("step", ({ detail }) => heard.push(detail.step));
    const states = await Promise.all([scope.step(), scope.step(), scope.back(), scope.seek(20), scope.pause()]);
    return { heard, steps: states.map(({ step }) => step), last: states[4], timed: await scope.seek("5s") };
  });
  expect(outcome.steps).toEqual([4, 5, 4, 20, 20]);
  expect(outcome.heard.slice(0, 6)).toEqual(["ready 3", 3, 4, 5, 4, 20]);
  expect(outcome.timed.time).toBe(5000);
  await expect(told(page)).toHaveText(outcome.timed.sentence);
});

test("a call that cannot be made says why, and changes nothing", async ({ page, host, openSite }) => {
  await host(script(openSite) + element());
  const scope = page.locator("yarn-scope");
  const open = (text: string) => scope.evaluate((scope: YarnScopeElement, text) => scope.open(text), text);
  const before = await state(scope);
  await expect(open(`{"scheduler": "fair",\n"nodes": 7,}`)).rejects.toThrow(/text:2/);
  await expect(scope.evaluate((scope: YarnScopeElement) => scope.seek(-1))).rejects.toThrow(/seek cannot be “-1”/);
  expect(await state(scope)).toEqual(before);
  await expect(scope.getByRole("alert")).toHaveCount(0);

  expect((await open(JSON.stringify(SCENARIO))).playing).toBe(false);
  await expect(control(scope, "FIFO")).toHaveAttribute("aria-pressed", "true");
});

test("a changed attribute starts it afresh, and a scenario's URL starts from the page", async ({
  page,
  host,
  openSite,
}) => {
  await host(script(openSite) + element(), {
    "mine.json": Buffer.from(`\ufeff${JSON.stringify(SCENARIO)}`, "utf16le"),
  });
  const scope = page.locator("yarn-scope");
  await expectWorking(scope);
  await scope.evaluate((scope) => scope.setAttribute("scenario", "mine.json"));
  await expect(scope.locator(".stage")).toContainText("作业");
  const problem = await scope.evaluate((scope: YarnScopeElement) => {
    scope.setAttribute("scenario", "gone.json");
    return new Promise((resolve) => scope.addEventListener("problem", ({ detail }) => resolve(detail.message)));
  });
  expect(problem).toMatch(/gone\.json.*HTTP 404/);
});

test("an element that cannot load says so in its place", async ({ page, host, openSite }) => {
  await page.route(/player\.wasm/, (route) => route.abort());
  await host(script(openSite) + element());
  await expect(page.locator("yarn-scope").getByRole("alert")).toContainText("could not load");
});

test("a sandboxed frame takes calls and posts events", async ({ page, host, baseURL }) => {
  const [listener] = await recipe("Over `postMessage`");
  await host(`<iframe sandbox="allow-scripts" width="700" height="450" src="${baseURL}?embed=1&autoplay=0"></iframe>
    <script>${listener}; var heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>`);
  const heard = () => page.evaluate<Message[]>("heard");
  const at12: unknown = expect.objectContaining({ step: 12, playing: false });
  await expect.poll(heard).toContainEqual({ yarnscope: 1, id: 1, result: at12 });
  expect(await heard()).toContainEqual({ yarnscope: 1, event: "step", detail: at12 });

  await page.evaluate(() => frames[0].postMessage({ yarnscope: 1, id: "x", call: "jump" }, "*"));
  const error: unknown = expect.stringContaining("It takes: state, step");
  await expect.poll(heard).toContainEqual({ yarnscope: 1, id: "x", error });
});
