// The engine with no page, for Node.js or a browser.

import type { Step } from "./types.js";

export type { Step };

export interface Options {
  /** The texts of `capacity-scheduler.xml`, `fair-scheduler.xml` or `yarn-site.xml`, by file name. */
  configs?: Record<string, string>;
  /** The language of sentences and errors. The default is English. */
  lang?: "en" | "zh-CN";
}

/** Times are milliseconds, and parts are from 0 to 1. What a run cannot tell is null. */
export interface Metrics {
  /** Why the run ended. Only `finished` means that every application has. */
  end: "finished" | "stuck" | "until" | "no-progress" | "year-limit" | "awaits-choice";
  /** The same as a sentence, unless the run has finished. */
  warning: string | null;
  /** The applications that have not ended, those that were never submitted included. */
  unfinished: number;
  succeeded: number;
  /** This and the next are null while any application has yet to get a container for a task. */
  meanWait: number | null;
  longestWait: number | null;
  /** This and the next are null while any application is unfinished. */
  meanFinish: number | null;
  lastFinish: number | null;
  utilisation: number | null;
  /** Every application of the scenario. */
  apps: {
    name: string;
    outcome: "succeeded" | "failed" | "killed" | "rejected" | "unfinished" | "not-submitted";
    /** For one that is still waiting, the wait so far. */
    wait: number | null;
    finish: number | null;
  }[];
}

/** Each method runs the scenario from its start. */
export interface Run {
  /** The decision log, as `yarnscope run --decisions` prints it. */
  decisions(): string;
  metrics(): Metrics;
  /** Runs only as far as it is iterated. */
  steps(): IterableIterator<Step>;
}

/** Takes a scenario, as JSON text or as an object. It rejects with `file:line: cause` if Hadoop could not start with it. */
export function load(scenario: string | object, options?: Options): Promise<Run>;
