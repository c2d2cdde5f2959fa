// Compare as one picture: the runs side by side, even where a narrow window stacks them, and the table under them.

import { chartBlocks } from "./chart.js";
import { paragraph, shape, sheet, stretched, variable, type Block } from "./svg.js";
import { traced } from "./trace.js";

const TITLE_SIZE = 22;
const NOTE_SIZE = 14;
const COLUMN_GAP = 32;
const ROW_GAP = 6;

export function comparePicture(app: Element): string | undefined {
  const runs = [...app.querySelectorAll(".compare .rival")];
  if (runs.length === 0) return undefined;
  const style = getComputedStyle(app);
  const columns = sideBySide(runs.map(runBlocks));
  const all = (selector: string) => [...app.querySelectorAll<HTMLElement>(selector)].filter(isShown);
  const text = (element: Element, size: number, colour: string) =>
    paragraph([{ text: element.textContent ?? "", fill: variable(style, colour) }], size, columns.width, style);
  const fitted = (element: HTMLElement) => {
    const block = traced(element);
    return block.width > columns.width ? stretched(block, columns.width) : centred(block, columns.width);
  };
  const blocks = [
    ...all(".heading h1").map((title) => text(title, TITLE_SIZE, "--text")),
    ...all(".compare-failure, .compare .headline, .contrast").map(fitted),
    columns,
    ...all(".metrics").map(fitted),
    ...all(".compare-best-note").map((note) => text(note, NOTE_SIZE, "--muted")),
  ];
  return sheet(blocks, style, "--surface");
}

function isShown(element: HTMLElement): boolean {
  return element.offsetWidth > 0;
}

/** The same number of blocks for each run. */
function runBlocks(run: Element): Block[] {
  return [...run.querySelectorAll<HTMLElement>(":scope > *")].flatMap((part) => {
    const canvas = part.querySelector("canvas");
    if (canvas) return chartBlocks(canvas, part.offsetWidth);
    return isShown(part) ? traced(part) : { node: shape("g", {}), width: 0, height: 0 };
  });
}

/** Blocks of one row start level, whatever stands above them. */
function sideBySide(columns: Block[][]): Block {
  const step = Math.max(...columns.flat().map((block) => block.width)) + COLUMN_GAP;
  const node = shape("g", {});
  let y = 0;
  for (const row of columns[0]?.keys() ?? []) {
    const blocks = columns.flatMap((blocks) => blocks[row] ?? []);
    node.append(...blocks.map((block, column) => moved(block, column * step, y)));
    y += Math.max(...blocks.map((block) => block.height)) + ROW_GAP;
  }
  return { node, width: columns.length * step - COLUMN_GAP, height: y };
}

function centred(block: Block, width: number): Block {
  return { node: moved(block, (width - block.width) / 2, 0), width, height: block.height };
}

function moved({ node }: Block, x: number, y: number): Element {
  return shape("g", { transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})` }, node);
}
