// The step on the screen as a picture: its sentence, the stage, and the scheduler's threads under it.

import { paragraph, plainColour, sheet, stretched, variable, type Block, type Span } from "./svg.js";
import { traced } from "./trace.js";

const SENTENCE_SIZE = 24;
const NOTE_SIZE = 15;

export function stagePicture(app: Element): string | undefined {
  const blocks = stageBlocks(app);
  return blocks && sheet(blocks, getComputedStyle(app), "--page");
}

export function stageBlocks(app: Element): Block[] | undefined {
  const stage = app.querySelector<HTMLElement>(".stage-canvas");
  if (!stage) return undefined;
  const [style, drawn] = [getComputedStyle(app), traced(stage)];
  const sentence = [...(app.querySelector(".sentence")?.childNodes ?? [])].map((node) => span(node, style));
  const facts = [".schedulers [aria-pressed=true]", ".clock"].map((part) => app.querySelector(part)?.textContent);
  const note = { text: facts.filter(Boolean).join(" · "), fill: variable(style, "--muted") };
  const above = [
    paragraph([note], NOTE_SIZE, drawn.width, style),
    paragraph(sentence, SENTENCE_SIZE, drawn.width, style),
  ];
  const below = [...app.querySelectorAll<HTMLElement>(".threads")].map((lanes) =>
    stretched(traced(lanes), drawn.width),
  );
  return [...above, drawn, ...below];
}

function span(node: Node, around: CSSStyleDeclaration): Span {
  const isBold = node instanceof Element;
  return {
    text: node.textContent ?? "",
    fill: plainColour((isBold ? getComputedStyle(node) : around).color)[0],
    isBold,
  };
}
