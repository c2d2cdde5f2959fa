// The engine with no page.

import type * as Public from "#public/engine";
import { bindings } from "yarnscope:engine";
import { files } from "yarnscope:engine-files";
import { fetching, textsPath } from "./source.js";

const source = fetching((path) => files[path]?.());

export const load: typeof Public.load = async (scenario, { configs = {}, lang = "en" } = {}) => {
  const text = typeof scenario === "string" ? scenario : JSON.stringify(scenario ?? null, null, 1);
  const named = Object.entries(configs);
  const wrong = named.find(([, content]) => typeof content !== "string");
  if (wrong) throw new TypeError(`${wrong[0]}: configs takes each file's text as a string`);
  const [module, texts] = await Promise.all([source.program("engine"), source.asset(textsPath("engine", lang))]);
  // An instance of its own gives its memory back once the run is dropped.
  const program = bindings.engine();
  await program({ module_or_path: module });
  const start = () => new program.Engine(text, named, String(lang), texts);
  start().free();
  return {
    decisions: () => start().decisions(),
    metrics: () => start().metrics(),
    *steps() {
      const run = start();
      try {
        for (let steps = run.advance(); steps; steps = run.advance()) yield* steps;
      } finally {
        run.free();
      }
    },
  };
};
