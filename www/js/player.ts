// One running app in a shadow root, and the calls and events of the public API.

import type { Bindings, Loader, Program, Remote } from "yarnscope:page";
import type { Controls, Events, State } from "#public/types";
import { noteBrowserState } from "./carry.js";
import { CANNOT_START } from "./failures.js";
import { Frames } from "./picture/frames.js";
import { pictures, png } from "./picture/index.js";
import { instantiate, likelyProgram, prefetch } from "./programs.js";
import { textsPath, type Source } from "./source.js";

/** The program refuses a longer file, so the rest of one is not waited for. */
const MOST_BYTES = 64 << 20;

export type Emit = <Name extends keyof Events>(name: Name, detail: Events[Name]) => void;

export interface Setting extends Pick<Loader, "ownsDocument" | "site" | "elementScript" | "singleFile"> {
  source: Source;
  options: Record<string, string>;
  /** Without a listener, steps are not counted. */
  emit?: Emit;
  onCannotLoad?: () => void;
}

export class Player implements Controls {
  #root = newRoot();
  readonly #shadow: ShadowRoot;
  readonly #setting: Setting;
  readonly #ended = new AbortController();
  #started?: Promise<void>;
  #program?: Program;
  #isFetchingStudio = false;
  #remote?: Remote;
  #lastCall: Promise<unknown> = Promise.resolve();
  #onDrawn?: () => void;
  #told: { step?: string; problem?: string } = {};

  constructor(shadow: ShadowRoot, setting: Setting) {
    this.#shadow = shadow;
    this.#setting = setting;
    shadow.replaceChildren(this.#root);
  }

  /** A failure is shown in the player's place. */
  start(): void {
    this.#running().catch(() => undefined);
  }

  /** Starts when it first comes into view, and plays only while it is in view. */
  startInView(): void {
    let wasPlaying = false;
    const follow = async (isInView: boolean): Promise<void> => {
      if (isInView) {
        this.start();
        if (wasPlaying) await this.play();
        wasPlaying = false;
      } else if (this.#remote?.state().playing) {
        wasPlaying = true;
        await this.pause();
      }
    };
    const observer = new IntersectionObserver((changes) => {
      follow(changes.at(-1)?.isIntersecting ?? false).catch(() => undefined);
    });
    observer.observe(this.#shadow.host);
    this.#ended.signal.addEventListener("abort", () => observer.disconnect());
  }

  stop(): void {
    this.#end(new Error("yarnscope was removed or restarted"))?.destroy();
    this.#root.remove();
  }

  state = (): Promise<State> => this.#call();
  step = (): Promise<State> => this.#call((remote) => remote.step());
  back = (): Promise<State> => this.#call((remote) => remote.back());
  play = (): Promise<State> => this.#call((remote) => remote.play(true));
  pause = (): Promise<State> => this.#call((remote) => remote.play(false));
  seek = (moment: unknown): Promise<State> => this.#call((remote) => remote.seek(String(moment)));
  open = (text: unknown): Promise<State> =>
    this.#inTurn(async () => {
      if (typeof text !== "string") throw new TypeError("open takes a text, such as JSON.stringify(scenario)");
      if (this.#program !== "studio") await this.#handOverTo(await this.#fetchStudio());
      await this.#drawnAfter(() => this.#app.open(text));
      return this.#app.state();
    });

  get #app(): Remote {
    this.#ended.signal.throwIfAborted();
    return this.#remote as Remote;
  }

  #call(command?: (remote: Remote) => void): Promise<State> {
    return this.#inTurn(async () => {
      if (command) await this.#drawnAfter(() => command(this.#app));
      return this.#app.state();
    });
  }

  /** Runs it once the app has started and every earlier call is over. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastCall.then(() => this.#running()).then(work);
    this.#lastCall = result.catch(() => undefined);
    return result;
  }

  async #drawnAfter(act: () => void): Promise<void> {
    this.#ended.signal.throwIfAborted();
    await new Promise<void>((resolve) => {
      this.#onDrawn = resolve;
      act();
    });
    this.#ended.signal.throwIfAborted();
  }

  async #running(): Promise<void> {
    this.#ended.signal.throwIfAborted();
    return (this.#started ??= this.#mount().catch((error: unknown) => {
      this.#fail(messageOf(error));
      this.#setting.onCannotLoad?.();
      throw error;
    }));
  }

  async #mount(): Promise<void> {
    const { source, options, emit } = this.#setting;
    const drawn = new Promise<void>((resolve) => (this.#onDrawn = resolve));
    let mounted: Remote | Program = await likelyProgram(source, options);
    while (typeof mounted === "string") {
      this.#program = mounted;
      const instance = instantiate(source, mounted);
      prefetch(source, mounted, options);
      mounted = await (await instance).mount(this.#loader(), options);
    }
    await drawn;
    if (this.#ended.signal.aborted && !this.#root.isConnected) mounted.destroy();
    this.#ended.signal.throwIfAborted();
    this.#remote = mounted;
    emit?.("ready", mounted.state());
    this.#tell();
  }

  /** The player goes on answering meanwhile. It shows a failure itself, and asks again if the reader does. */
  async #loadStudioIfWanted(): Promise<void> {
    if (this.#isFetchingStudio || !this.#remote?.wantsStudio()) return;
    this.#isFetchingStudio = true;
    try {
      const studio = await this.#fetchStudio();
      await this.#inTurn(async () => (this.#app.wantsStudio() ? this.#handOverTo(studio) : undefined));
    } catch (error) {
      this.#remote?.studioFailed(messageOf(error));
      this.#setting.onCannotLoad?.();
    } finally {
      this.#isFetchingStudio = false;
    }
  }

  async #fetchStudio(): Promise<Bindings> {
    const { source } = this.#setting;
    const texts = () => source.asset(textsPath("studio", this.#app.language()));
    const [studio] = await Promise.all([instantiate(source, "studio"), texts()]);
    // The reader may have picked the other language meanwhile.
    await texts();
    return studio;
  }

  /** Nothing here waits for the network, so no input can come between the player's last state and the studio's first. */
  async #handOverTo(studio: Bindings): Promise<void> {
    const [player, playerRoot] = [this.#app, this.#root];
    const [work, tasks] = [player.handOver(), player.tasks()];
    const restoreBrowserState = noteBrowserState(playerRoot, this.#shadow.activeElement);
    playerRoot.replaceWith((this.#root = newRoot()));
    try {
      const drawn = new Promise<void>((resolve) => (this.#onDrawn = resolve));
      const remote = (await studio.mount(this.#loader(), this.#setting.options, work)) as Remote;
      await drawn;
      if (this.#ended.signal.aborted) return remote.destroy();
      this.#remote = remote;
      this.#program = "studio";
      player.destroy();
    } catch (error) {
      this.#root.replaceWith((this.#root = playerRoot));
      throw error;
    } finally {
      restoreBrowserState(this.#root);
    }
    for (const task of tasks) this.#app.runTask(task);
  }

  #loader(): Loader {
    const { source, emit } = this.#setting;
    // The program is in the middle of its work when it calls, and must not be called back until that is over.
    return {
      ...this.#setting,
      root: this.#root,
      asset: (path) => source.asset(path),
      download,
      pictures: () => pictures(this.#root),
      frames: () => new Frames(this.#root),
      png,
      changed: () =>
        queueMicrotask(() => {
          this.#onDrawn?.();
          this.#tell();
          void this.#loadStudioIfWanted();
        }),
      answered: (answer) => queueMicrotask(() => emit?.("answer", answer)),
      crashed: (detail) => queueMicrotask(() => this.#fail(detail)),
    };
  }

  /** Emits what is new since the last time. */
  #tell(): void {
    const { emit } = this.#setting;
    if (!emit || !this.#remote) return;
    const [state, problem, before] = [this.#remote.state(), this.#remote.problem(), this.#told];
    this.#told = { step: JSON.stringify([state.step, state.time, state.sentence]), problem };
    if (this.#told.step !== before.step) emit("step", state);
    if (problem !== undefined && problem !== before.problem) emit("problem", { message: problem });
  }

  /** Shows that the program cannot go on. */
  #fail(detail: string): void {
    if (this.#ended.signal.aborted) return;
    this.#end(new Error(detail));
    if (!this.#shadow.querySelector(".failure")) {
      const screen = Object.assign(document.createElement("div"), { className: "failure", role: "alert" });
      screen.append(CANNOT_START, document.createElement("br"), detail);
      this.#root.after(screen);
    }
    this.#setting.emit?.("problem", { message: detail });
  }

  /** Every call that is waiting, and every later one, rejects with the reason. */
  #end(reason: Error): Remote | undefined {
    const remote = this.#remote;
    this.#remote = undefined;
    this.#ended.abort(reason);
    this.#onDrawn?.();
    return remote;
  }
}

function newRoot(): HTMLElement {
  return Object.assign(document.createElement("div"), { className: "root" });
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function download(url: string): Promise<Uint8Array | null> {
  const response = await fetch(url, { cache: "no-cache" }).catch(() => null);
  if (!response) return null;
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      stream.enqueue(chunk);
      if ((size += chunk.length) > MOST_BYTES) stream.terminate();
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(bounded)).arrayBuffer());
}
