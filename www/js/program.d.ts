// The Rust programs as scripts see them. tools/bundle.py makes these modules.

declare module "yarnscope:build" {
  /** The folder of the programs and their texts. It is named by their hash, so that a script never gets another build's. */
  export const buildFolder: string;
}

/** Each address is written out, so that a user's bundler can find the file, move it and rename it. */
declare module "yarnscope:page-files" {
  export const files: Record<string, (() => URL) | undefined>;
}

declare module "yarnscope:engine-files" {
  export const files: Record<string, (() => URL) | undefined>;
}

declare module "yarnscope:page" {
  import type { Answer, State } from "#public/types";

  /** See www/src/program.rs. */
  export type Program = "player" | "lessons" | "studio";

  /** Each call makes bindings of their own, so that players share no memory. */
  export const bindings: Record<Program, () => Bindings>;

  export interface Bindings {
    (program: { module_or_path: WebAssembly.Module }): Promise<unknown>;
    /** A program that cannot open what the options name gives the one that can. */
    mount(loader: Loader, options: Record<string, string>, handedOver?: string): Promise<Remote | Program>;
  }

  /** See www/src/shell/loader.rs. */
  export interface Loader {
    root: Element;
    ownsDocument: boolean;
    site: string | undefined;
    elementScript: string | undefined;
    asset(path: string): Promise<string>;
    download(url: string): Promise<Uint8Array | null>;
    singleFile(title: string, parameter: string, value: string): Promise<string>;
    pictures(): { kind: string; name?: string; svg: string }[];
    frames(): object;
    png(svg: string): Promise<Uint8Array>;
    changed(): void;
    answered(answer: Answer): void;
    crashed(detail: string): void;
  }

  /** See www/src/shell/remote.rs. */
  export interface Remote {
    step(): void;
    back(): void;
    play(plays: boolean): void;
    seek(moment: string): void;
    open(text: string): void;
    state(): State;
    problem(): string | undefined;
    destroy(): void;
    language(): string;
    wantsStudio(): boolean;
    studioFailed(detail: string): void;
    handOver(): string;
    tasks(): unknown[];
    runTask(task: unknown): void;
  }
}

/** See www/src/engine.rs. */
declare module "yarnscope:engine" {
  import type { Metrics } from "#public/engine";
  import type { Step } from "#public/types";

  export const bindings: { engine: () => Bindings };

  interface Bindings {
    (program: { module_or_path: WebAssembly.Module }): Promise<unknown>;
    Engine: new (scenario: string, configs: [string, string][], language: string, texts: string) => Engine;
  }

  /** `decisions` and `metrics` use it up. */
  interface Engine {
    decisions(): string;
    metrics(): Metrics;
    advance(): Step[] | null;
    free(): void;
  }
}

/** www/styles/all.css, minified. */
declare module "yarnscope:styles" {
  export const styles: string;
}
