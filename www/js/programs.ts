// Picks the program to start with, and starts its downloads side by side. A wrong guess only costs time.

import { bindings, type Bindings, type Program } from "yarnscope:page";
import { checkWasmIsAllowed } from "./failures.js";
import { textsPath, type Source } from "./source.js";

type Options = Record<string, string>;

/** One that ships, and has no board. */
const PLAIN_LESSON = /^(?!challenge-)[a-z0-9-]+$/;

export async function instantiate(source: Source, program: Program): Promise<Bindings> {
  const [allowed, compiled] = await Promise.allSettled([checkWasmIsAllowed(), source.program(program)]);
  if (allowed.status === "rejected") throw allowed.reason;
  if (compiled.status === "rejected") throw compiled.reason;
  const instance = bindings[program]();
  await instance({ module_or_path: compiled.value });
  return instance;
}

export async function likelyProgram(source: Source, options: Options): Promise<Program> {
  if (source.hasOnlyStudio) return "studio";
  if (options.run) {
    const { view, lesson } = await viewInLink(options.run).catch((): Options => ({}));
    return view && view !== "stage" ? "studio" : lesson ? "lessons" : "player";
  }
  if (options.lesson) return PLAIN_LESSON.test(options.lesson) ? "lessons" : "studio";
  const isHadoopFile = /\.xml$/i.test(options.scenario ?? "");
  return isHadoopFile || (options.view && options.view !== "stage") ? "studio" : "player";
}

/** What the program will ask for as soon as it runs. It reports any failure itself. */
export function prefetch(source: Source, program: Program, options: Options): void {
  const paths = [textsPath(program, options.lang || storedLanguage() || navigator.language)];
  if (options.lesson) paths.push("lessons/index.json");
  else if (!options.run && !options.scenario && !options.example) paths.push("examples/weights.json");
  for (const path of paths) source.asset(path).catch(() => undefined);
}

/** See src/scenario/link.rs. A long link is left to the program, which limits what it may unpack to. */
async function viewInLink(payload: string): Promise<Options> {
  if (payload.length > 20_000) return {};
  const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  const text = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")));
  return ((await text.json()) as { view?: Options }).view ?? {};
}

function storedLanguage(): string | undefined {
  try {
    return (JSON.parse(localStorage.getItem("yarnscope.preferences") ?? "{}") as { language?: string }).language;
  } catch {
    return undefined;
  }
}
