// Work is never lost: random steps on the page, checked against a simple model. SEED and ROUNDS choose them.

import { expect, type Page, test } from "@playwright/test";
import { button } from "./site.js";
import * as user from "./work.js";
import { dice, rounds, SEED } from "./seeded.js";
import { type FileName, type Held } from "./work.js";

const STEPS = 40;

interface Version {
  /** Which of the scenarios that were opened it comes from. */
  opening: number;
  example?: string;
  files: FileName[];
  /** Whether a queue prod has a weight to drag. */
  hasWeights: boolean;
  nodes?: number;
  weight?: number;
  draft?: string;
  /** Whether the step from it changed only the draft. */
  isOfDraft?: boolean;
}

/** An entry of the browser's history. */
interface Entry {
  now: Version;
  undo: Version[];
  redo: Version[];
}

class Model {
  entry: Entry = { now: { opening: 0, example: "weights", files: [], hasWeights: true }, undo: [], redo: [] };
  back: Entry[] = [];
  forward: Entry[] = [];
  #openings = 0;

  get held(): Held {
    const { example, nodes, weight, draft, files } = this.entry.now;
    return { example, nodes, weight, draft, hasPastedJobs: files.includes("jobs.csv") };
  }

  change(changes: Partial<Version>): void {
    const { now, undo } = this.entry;
    this.entry = { now: { ...now, ...changes }, undo: [...undo, now], redo: [] };
  }

  changeDraft(draft?: string): void {
    const { now, undo } = this.entry;
    this.entry = { now: { ...now, draft }, undo: [...undo, { ...now, isOfDraft: true }], redo: [] };
  }

  /** One Undo takes back all of an applied draft. */
  apply(changes: Partial<Version>): void {
    const { now, undo } = this.entry;
    this.entry = { ...this.entry, undo: undo.filter((one) => !one.isOfDraft || one.opening !== now.opening) };
    this.change(changes);
  }

  open(opened: Omit<Version, "opening">): void {
    const { now, undo } = this.entry;
    if (now.files.length > 0 || (now.nodes ?? now.weight ?? now.draft) !== undefined) {
      this.back.push(this.entry);
      this.forward = [];
    }
    this.entry = { now: { ...opened, opening: ++this.#openings }, undo: [...undo, now], redo: [] };
  }

  addFile(name: FileName): void {
    const { files, example, nodes, hasWeights, weight } = this.entry.now;
    const isQueues = name === "queues.xml";
    if (example && nodes === undefined) return this.open({ files: [name], hasWeights: isQueues });
    const hasOtherQueues = isQueues && !files.includes(name);
    this.change({
      example: undefined,
      files: [...new Set([...files, name])],
      hasWeights: hasWeights || isQueues,
      weight: hasOtherQueues ? undefined : weight,
    });
  }

  leaveOut(name: FileName): void {
    const files = this.entry.now.files.filter((other) => other !== name);
    this.change(name === "queues.xml" ? { files, hasWeights: false, weight: undefined } : { files });
  }

  /** Undo, or redo. A draft has steps of its own, and otherwise stays with its scenario. */
  travel(from: "undo" | "redo", to: "undo" | "redo"): void {
    const { now } = this.entry;
    const { isOfDraft, ...next } = this.entry[from].at(-1)!;
    const draft = next.opening === now.opening && !isOfDraft ? now.draft : next.draft;
    this.entry = { ...this.entry, now: { ...next, draft }, [from]: this.entry[from].slice(0, -1) };
    this.entry[to] = [...this.entry[to], { ...now, isOfDraft }];
  }

  /** Only one step of Undo is promised over a reload. */
  arriveAt({ now, undo }: Entry): void {
    this.entry = { now, undo: undo.filter((one) => !one.isOfDraft).slice(-1), redo: [] };
  }
}

function chooser(seed: number): <T>(choices: readonly T[]) => T {
  const roll = dice(seed);
  return (choices) => choices[roll(choices.length)]!;
}

type Step = [name: string, take: () => Promise<void>];

function possibleSteps(page: Page, model: Model, number: number, choose: ReturnType<typeof chooser>): Step[] {
  const { now, undo, redo } = model.entry;
  const steps: Step[] = [];
  const offer = (name: string, isPossible: boolean, act: () => Promise<unknown>, note: () => void) => {
    if (isPossible) steps.push([name, () => act().then(note)]);
  };

  const weight = choose([1, 3, 6, 7, 8, 9].filter((other) => other !== now.weight));
  offer(
    `drag to ${weight}`,
    now.hasWeights,
    () => user.slide(page, weight),
    () => model.change({ weight }),
  );
  const nodes = 2 + choose([0, 1, 2].filter((other) => other + 2 !== now.nodes));
  offer(
    `type ${nodes} nodes`,
    !now.draft,
    () => user.typeNodes(page, nodes),
    () => model.apply({ nodes }),
  );
  const draft = `draft ${number}`;
  const noteDraft = (draft?: string) => () => model.changeDraft(draft);
  offer(`type ${draft}`, !now.draft, () => user.typeDraft(page, draft), noteDraft(draft));
  const discard = () =>
    button(page, "Set-up")
      .click()
      .then(() => button(page, "Discard").click());
  offer("discard the draft", Boolean(now.draft), discard, noteDraft());

  for (const name of Object.keys(user.FILES) as FileName[]) {
    offer(
      `drop ${name}`,
      true,
      () => user.dropFile(page, name),
      () => model.addFile(name),
    );
  }
  const left = choose(now.files);
  offer(
    `leave out ${left}`,
    now.files.length > 1,
    () => user.leaveOut(page, left),
    () => model.leaveOut(left),
  );
  const example = now.example === "nested" ? "weights" : "nested";
  const opened = { example, files: [], hasWeights: example === "weights" };
  offer(
    `pick ${example}`,
    true,
    () => user.pickExample(page, example),
    () => model.open(opened),
  );

  offer(
    "undo",
    undo.length > 0,
    () => button(page, "Undo").click(),
    () => model.travel("undo", "redo"),
  );
  offer(
    "redo",
    redo.length > 0,
    () => button(page, "Redo").click(),
    () => model.travel("redo", "undo"),
  );
  offer(
    "reload",
    true,
    () => page.reload(),
    () => model.arriveAt(model.entry),
  );
  const traverse = (from: Entry[], to: Entry[]) => () => {
    to.push(model.entry);
    model.arriveAt(from.pop()!);
  };
  offer("Back", model.back.length > 0, () => page.goBack(), traverse(model.back, model.forward));
  offer("Forward", model.forward.length > 0, () => page.goForward(), traverse(model.forward, model.back));
  offer(
    "work in a second tab",
    number % 4 === 0,
    () => workInSecondTab(page),
    () => undefined,
  );
  return steps;
}

/** It starts with a copy of the first tab's storage. */
async function workInSecondTab(page: Page): Promise<void> {
  const [second] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open("?autoplay=0"))]);
  await user.typeNodes(second, 9);
  await second.reload();
  expect((await user.held(second)).nodes).toBe(9);
  await second.close();
}

for (let seed = SEED; seed < SEED + rounds(1); seed++) {
  test(`work is never lost, with SEED=${seed}`, async ({ page, context }) => {
    test.slow();
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto("./?example=weights");
    await user.pause(page);
    const [model, choose, taken] = [new Model(), chooser(seed), [] as string[]];
    for (let number = 1; number <= STEPS; number++) {
      const [name, take] = choose(possibleSteps(page, model, number, choose));
      taken.push(name);
      await test.step(name, take);
      await expect.poll(() => user.held(page), { message: taken.join("; ") }).toEqual(model.held);
    }
  });
}
