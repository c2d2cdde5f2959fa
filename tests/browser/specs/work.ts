// What the specs on keeping work share: doing things as a user does, and reading back what the page holds.

import { inflateRawSync } from "node:zlib";

import { expect, type Locator, type Page } from "@playwright/test";
import { button, drop } from "./site.js";

export const FILES = {
  "queues.xml": `<allocations><queue name="prod"><weight>2</weight></queue><queue name="lab"/></allocations>`,
  "site.txt": "yarn.nodemanager.resource.memory-mb=4096",
  "jobs.csv": "name,queue,tasks,duration\npasted,prod,9,20\nother,lab,9,20",
};
export type FileName = keyof typeof FILES;

interface Scenario {
  about?: unknown;
  nodes: { name: string; count: number }[];
  apps: { name: string }[];
  events?: { queues?: Record<string, { weight: string }> }[];
}

/** What the user can give. */
export interface Held {
  example?: string;
  nodes?: number;
  /** Of prod, after the last edit. */
  weight?: number;
  draft?: string;
  hasPastedJobs: boolean;
}

export function notice(page: Page): Locator {
  return page.getByRole("status").first();
}

/** Reads a copied link, which needs the clipboard's permissions. */
export async function held(page: Page): Promise<Held> {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain("#run=");
  const payload = Buffer.from((await copied()).split("#run=")[1] ?? "", "base64url");
  const { document, view } = JSON.parse(inflateRawSync(payload).toString()) as {
    document: { scenario: Scenario };
    view: { example?: string; draft?: string };
  };
  const { nodes, apps, events } = document.scenario;
  const weight = events?.at(-1)?.queues?.["root.prod"]?.weight;
  return {
    example: view.example,
    nodes: nodes.find(({ name }) => name === "typed-")?.count,
    weight: weight === undefined ? undefined : Number(weight),
    draft: view.draft === undefined ? undefined : String((JSON.parse(view.draft) as Scenario).about),
    hasPastedJobs: apps.some(({ name }) => name === "pasted"),
  };
}

export async function pause(page: Page): Promise<void> {
  await button(page, "Step").click();
}

export async function slide(page: Page, weight: number): Promise<void> {
  await button(page, "Stage").click();
  await button(page, "Step").click();
  await page.getByRole("slider", { name: "Weight of prod" }).fill(String(weight));
}

async function retype(page: Page, fields: object): Promise<void> {
  await button(page, "Set-up").click();
  await button(page, "As text").click();
  const text = page.getByRole("textbox", { name: "The scenario as JSON" });
  await text.fill(JSON.stringify({ ...(JSON.parse(await text.inputValue()) as object), ...fields }));
}

export async function typeDraft(page: Page, about: string): Promise<void> {
  await retype(page, { about });
}

export async function typeNodes(page: Page, count: number): Promise<void> {
  await retype(page, { nodes: [{ name: "typed-", count, memory: 4096 }] });
  await button(page, "Apply").click();
}

export async function pickExample(page: Page, name: string): Promise<void> {
  await page.getByRole("combobox", { name: "Examples" }).selectOption(name);
  await expect(page).toHaveURL(new RegExp(`example=${name}`));
  await pause(page);
}

export async function dropFile(page: Page, name: FileName): Promise<void> {
  await drop(page, { [name]: FILES[name] });
  await expect(page.locator(".files-notice")).toBeVisible();
  await pause(page);
}

export async function leaveOut(page: Page, name: FileName): Promise<void> {
  await button(page, "Open…").click();
  await button(page, `Leave out ${name}`).click();
  await button(page, "Close").click();
  await pause(page);
}
