// What the benchmark needs in order to measure: a server that compresses, and gauges inside the page.

import { readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { gzipSync } from "node:zlib";

import type { Page } from "@playwright/test";

const TYPES: Record<string, string> = { html: "text/html", js: "text/javascript", wasm: "application/wasm" };

interface Probed {
  memories: WebAssembly.Memory[];
  gaps: number[];
}

/** Serves dist/ gzipped, as a real host would. */
export function serve(port: number): Server {
  const packed = new Map<string, Buffer>();
  return createServer((request, response) => {
    const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(/\/$/, "/index.html");
    try {
      const body = packed.get(path) ?? gzipSync(readFileSync(new URL(`../../../dist${path}`, import.meta.url)));
      packed.set(path, body);
      const type = TYPES[path.split(".").pop() ?? ""] ?? "text/plain";
      response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  }).listen(port, "127.0.0.1");
}

/** Keeps hold of the program's memory, and notes the time between each two frames. */
export async function probe(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const probed: Probed = Object.assign(window, { memories: [], gaps: [] });
    WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
      async apply(instantiate, _, args) {
        const instance = (await Reflect.apply(instantiate, WebAssembly, args)) as WebAssembly.Instance;
        probed.memories.push(instance.exports.memory as WebAssembly.Memory);
        return instance;
      },
    });
    const follow = (before: number) =>
      requestAnimationFrame((now) => {
        if (probed.gaps.length < 100_000) probed.gaps.push(now - before);
        follow(now);
      });
    follow(performance.now());
  });
}

/** The milliseconds between frames since the last call. */
export function takeGaps(page: Page): Promise<number[]> {
  return page.evaluate(() => (window as unknown as Probed).gaps.splice(0));
}

/** The program's memory and the JavaScript heap, after a collection. */
export async function megabytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await takeGaps(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const program = await page.evaluate(() => (window as unknown as Probed).memories.at(-1)?.buffer.byteLength ?? 0);
  return Math.round((usedSize + program) / 2 ** 20);
}

export function percentile(values: number[], part: number): number {
  return Math.round([...values].sort((a, b) => a - b)[Math.ceil(part * values.length) - 1]);
}
