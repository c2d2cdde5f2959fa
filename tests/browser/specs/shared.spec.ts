// What leaves the page holds only what the run needs, and opens in its reader's language.

import { expect, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { control, saved, test, told } from "./hosting.js";
import { button, drop, openPaused, runTo } from "./site.js";

/** In what may be neither shared nor saved. */
const SECRET = "SECRETMARK";
/** In a queue file's comments, which only a saved scenario keeps. */
const REMARK = "REMARKMARK";

function property(name: string, value: string): string {
  return `  <property><name>${name}</name><value>${value}</value></property>\n`;
}

const SITE = `<configuration>
  <!-- ${SECRET} -->
${property("hadoop.zk.auth", SECRET)}${property("yarn.scheduler.minimum-allocation-mb", "512")}</configuration>
`;
const QUEUE_FILES = {
  "capacity-scheduler.xml": `<configuration>
  <!-- ${REMARK} -->
${Object.entries({ queues: "sales,lab", "sales.capacity": "75", "lab.capacity": "25", "lab.owner": SECRET })
  .map(([name, value]) => property(`yarn.scheduler.capacity.root.${name}`, value))
  .join("")}</configuration>
`,
  "fair-scheduler.xml": `<allocations>
  <!-- ${REMARK} -->
  <queue name="sales"><weight>3</weight></queue>
  <queue name="lab"><owner>${SECRET}</owner></queue>
</allocations>
`,
};

/** The JSON of the link that a text holds. */
function payload(text: string): string {
  const link = /(?:#run=|\brun=")([\w-]{100,})/.exec(text)?.[1] ?? "";
  return inflateRawSync(Buffer.from(link, "base64url")).toString();
}

async function share(page: Page, item: string): Promise<void> {
  await button(page, "Share").click();
  await button(page, item).click();
}

async function copiedLink(page: Page): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await share(page, "Copy link");
  await expect(page.getByText(/copied/i)).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function downloaded(page: Page, name: string | RegExp): Promise<string> {
  return readFile(await saved(page, button(page, name)), "utf8");
}

async function openFiles(page: Page, name: string, queues: string): Promise<void> {
  await openPaused(page);
  await drop(page, { "yarn-site.xml": SITE, [name]: queues });
  await button(page, "Pause").click();
  await page.getByRole("slider", { name: /of sales$/ }).fill("6");
}

for (const [name, queues] of Object.entries(QUEUE_FILES)) {
  test(`no link, embed, saved page or picture holds the text of ${name} or its site file`, async ({ page }) => {
    await openFiles(page, name, queues);
    await runTo(page, "allocation");
    const shared = [await copiedLink(page)];
    await button(page, "Share").click();
    shared.push(await downloaded(page, "Save as one file"));
    await share(page, "Embed…");
    const dialog = page.getByRole("dialog");
    for (const kind of ["<iframe>", "<yarn-scope>"]) {
      await control(dialog, kind).click();
      shared.push(await dialog.getByRole("textbox", { name: "HTML to paste" }).inputValue());
    }
    await control(dialog, "Close").click();
    for (const text of shared) {
      expect(payload(text)).toContain("minimum-allocation-mb");
      expect(payload(text)).not.toMatch(`${SECRET}|${REMARK}|<!--`);
      expect(text.includes(SECRET) || text.includes(REMARK)).toBe(false);
    }
    await share(page, "Export picture…");
    const picture = await downloaded(page, /^Save “The stage.*SVG$/);
    expect(picture).toContain("sales");
    expect([SECRET, REMARK].filter((mark) => picture.includes(mark))).toEqual([]);
  });

  test(`a saved scenario holds no other property, and an export of ${name} holds all, also after a reload`, async ({
    page,
  }) => {
    await openFiles(page, name, queues);
    await button(page, "Check and export").click();
    await expect(page.getByRole("region", { name: "Export" }).locator("ins").first()).toContainText(">6<");
    await page.reload();
    expect(await downloaded(page, "Download yarn-site.xml")).toBe(SITE);
    const exported = await downloaded(page, `Download ${name}`);
    expect(exported).not.toBe(queues);
    for (const mark of [SECRET, REMARK]) expect(exported).toContain(mark);

    const scenarios = [await downloaded(page, "Scenario (JSON)")];
    await button(page, "Set-up").click();
    scenarios.push(await downloaded(page, "Save as .json"), await downloaded(page, "Save with live edits"));
    for (const scenario of scenarios) {
      expect(scenario).toContain(REMARK);
      expect(scenario).not.toContain(SECRET);
    }

    await drop(page, { "mine.json": scenarios[0] ?? "" });
    await button(page, "Check and export").click();
    await expect(page.getByText("has only the scheduling settings")).toHaveCount(2);
    await drop(page, { "mine.json": scenarios[0] ?? "", "yarn-site.xml": SITE, [name]: queues });
    await button(page, "Check and export").click();
    await expect(page.getByText("has only the scheduling settings")).toHaveCount(0);
    expect(await downloaded(page, "Download yarn-site.xml")).toBe(SITE);
    expect(await downloaded(page, `Download ${name}`)).toBe(exported);
  });
}

test("a link, an embed and a saved page open in their reader's language", async ({ page, browser }) => {
  await openPaused(page, "?example=weights&lang=en");
  const addresses = [await copiedLink(page)];
  await button(page, "Share").click();
  addresses.push(pathToFileURL(await saved(page, button(page, "Save as one file"))).href);
  await share(page, "Embed…");
  addresses.push((await page.locator("iframe").getAttribute("src")) ?? "");
  const phone = await browser.newContext({ locale: "zh-CN", viewport: { width: 390, height: 800 } });
  for (const address of addresses) {
    const reader = await phone.newPage();
    await reader.goto(address);
    await expect(told(reader), address.slice(0, 60)).toHaveText(/\p{Script=Han}/u);
  }
  await phone.close();
});
