// A chart as a picture, with its title and legend. www/src/charts/vector.rs draws the plot.

import { measure, paragraph, shape, sheet, variable, wellFormed, type Block } from "./svg.js";

const TITLE_SIZE = 20;
const NOTE_SIZE = 14;
const SWATCH = 12;

interface Copy {
  svg: string;
  /** The plot's units for each pixel. */
  density: number;
  textSize: number;
  title: string;
  note: string;
  legend: { name: string; colour: string }[];
}

type Canvas = Element & { vectorCopy?: (width?: number) => string };

function copyOf(canvas: Canvas, width?: number): Copy | null {
  return JSON.parse(canvas.vectorCopy?.(width) ?? "null") as Copy | null;
}

/** The plot and its legend, as a column of a larger picture. */
export function chartBlocks(canvas: Canvas, width: number): Block[] {
  const copy = copyOf(canvas, width);
  return copy ? [plot(copy), legend(copy, width, getComputedStyle(canvas))] : [];
}

export function chartPicture(canvas: Canvas): { name: string; svg: string } | undefined {
  const copy = copyOf(canvas);
  if (!copy) return undefined;
  const [style, drawn] = [getComputedStyle(canvas), plot(copy)];
  // In Compare the name tells the columns apart.
  const name = canvas.closest(".chart-body")?.getAttribute("aria-label") ?? copy.title;
  const blocks = [
    paragraph([{ text: name, fill: variable(style, "--text"), isBold: true }], TITLE_SIZE, drawn.width, style),
    paragraph([{ text: copy.note, fill: variable(style, "--muted") }], NOTE_SIZE, drawn.width, style),
    drawn,
    legend(copy, drawn.width, style),
  ];
  return { name, svg: sheet(blocks, style, "--surface") };
}

function plot({ svg, density, textSize }: Copy): Block {
  const drawn = new DOMParser().parseFromString(wellFormed(svg), "image/svg+xml").documentElement;
  // plotters writes text smaller in SVG than on a canvas.
  for (const text of drawn.querySelectorAll("text")) {
    text.setAttribute("font-size", String(textSize * density));
    text.removeAttribute("font-family");
  }
  const [width = 0, height = 0] = ["width", "height"].map((side) => Number(drawn.getAttribute(side)) / density);
  const node = shape("g", { transform: `scale(${1 / density})` });
  for (const child of [...drawn.children]) node.append(child);
  return { node, width, height };
}

function legend({ legend }: Copy, width: number, style: CSSStyleDeclaration): Block {
  const [rowHeight, fill] = [NOTE_SIZE * 1.6, variable(style, "--text")];
  let [x, y] = [0, 0];
  const entries = legend.flatMap(({ name, colour }) => {
    const length = 1.5 * SWATCH + measure(name, `${NOTE_SIZE}px ${style.fontFamily}`);
    if (x > 0 && x + length > width) [x, y] = [0, y + rowHeight];
    const swatch = shape("rect", { x, y, width: SWATCH, height: SWATCH, rx: 3, fill: colour });
    const text = shape("text", { x: x + 1.5 * SWATCH, y: y + SWATCH - 1, fill }, name);
    x += length + 1.5 * SWATCH;
    return [swatch, text];
  });
  return { node: shape("g", { "font-size": NOTE_SIZE }, ...entries), width, height: y + SWATCH };
}
