// Where the programs and their texts come from. Whatever is fetched is fetched once for all players.

import { buildFileError } from "./failures.js";

export interface Source {
  /** Whether it has the studio alone. */
  hasOnlyStudio?: boolean;
  program(name: string): Promise<WebAssembly.Module>;
  asset(path: string): Promise<string>;
}

/** `address` tells where a file of the build is, if there is such a file. */
export function fetching(address: (path: string) => URL | undefined): Source {
  const file = async (path: string): Promise<Response> => {
    const url = address(path);
    if (!url) throw new Error("HTTP 404");
    return fetched(url);
  };
  return {
    program: cached(async (name) => compile(await file(`${name}.wasm`))),
    asset: cached(async (path) => (await file(path)).text()),
  };
}

/** The single file, whose script elements hold the studio and its texts, gzipped and in base64. */
export function inlined(): Source {
  const unpacked = (id: string): Response => {
    const text = atob(document.getElementById(id)?.textContent ?? "");
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  };
  const assets = cached((id) => unpacked(id).json() as Promise<Record<string, unknown>>);
  return {
    hasOnlyStudio: true,
    program: cached(() => compile(unpacked("yarnscope-program"))),
    async asset(path) {
      const text = (await assets("yarnscope-static"))[path];
      if (typeof text !== "string") throw new Error("HTTP 404");
      return text;
    },
  };
}

/** A program's messages in the language nearest to this one, as `Language::nearest` picks it. */
export function textsPath(program: string, language: string): string {
  return `texts/${program}.${/^zh/i.test(language) ? "zh-CN" : "en"}.ftl`;
}

export async function fetched(url: URL): Promise<Response> {
  if (url.protocol === "file:" && typeof process === "object") {
    return new Response(new Uint8Array(await process.getBuiltinModule("node:fs/promises").readFile(url)));
  }
  const response = await fetch(url);
  if (!response.ok) throw buildFileError(response.status);
  return response;
}

async function compile(response: Response): Promise<WebAssembly.Module> {
  // Streaming insists on the right media type, which not every course server sends.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** A failure is not kept, so the next caller tries again. */
function cached<T>(make: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const made = new Map<string, Promise<T>>();
  return (key) => {
    const result =
      made.get(key) ??
      make(key).catch((error: unknown) => {
        made.delete(key);
        throw error;
      });
    made.set(key, result);
    return result;
  };
}
