// What a browser has stored when a test starts.

import type { BrowserContextOptions } from "@playwright/test";

type Stored = BrowserContextOptions["storageState"];

export const NEWCOMER: Stored = { cookies: [], origins: [] };

/** Someone who has left the tools and the side panel open. At any other origin they are a newcomer. */
export function regularAt(origin: string): Stored {
  const value = JSON.stringify({ version: 1, has_seen_hint: true, shows_tools: true, shows_panel: true });
  return { cookies: [], origins: [{ origin, localStorage: [{ name: "yarnscope.preferences", value }] }] };
}
