// Writing SVG that slide and drawing programs read: attributes for styles, and plain colours.

const NAMESPACE = "http://www.w3.org/2000/svg";
const MARGIN = 20;
const LINE_HEIGHT = 1.3;

/** Something drawn from the origin. */
export interface Block {
  node: Element;
  width: number;
  height: number;
}

export interface Span {
  text: string;
  fill: string;
  isBold?: boolean;
}

type Attributes = Record<string, string | number>;

export function shape(tag: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS(NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, typeof value === "number" ? String(Number(value.toFixed(2))) : value);
  }
  element.append(...children);
  return element;
}

/** One document, with the blocks one under the other. */
export function sheet(blocks: Block[], style: CSSStyleDeclaration, background: string): string {
  let y = MARGIN;
  const placed = blocks.map(({ node, height }) => {
    const group = shape("g", { transform: `translate(${MARGIN} ${y})` }, node);
    y += Math.ceil(height) + MARGIN / 2;
    return group;
  });
  const { width, height } = sheetSize(blocks);
  const size = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": style.fontFamily };
  const svg = shape("svg", size, shape("rect", { width, height, fill: variable(style, background) }), ...placed);
  return wellFormed(new XMLSerializer().serializeToString(svg));
}

export function sheetSize(blocks: Block[]): { width: number; height: number } {
  return {
    width: Math.ceil(Math.max(...blocks.map((block) => block.width))) + 2 * MARGIN,
    height: blocks.reduce((above, block) => above + Math.ceil(block.height) + MARGIN / 2, 1.5 * MARGIN),
  };
}

export function stretched({ node, width, height }: Block, to: number): Block {
  return {
    node: shape("g", { transform: `scale(${(to / width).toFixed(4)})` }, node),
    width: to,
    height: (height * to) / width,
  };
}

/** Names come from users' files, and may hold characters that XML cannot. */
export function wellFormed(xml: string): string {
  return xml.replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

/** Text that wraps at `width`. */
export function paragraph(spans: Span[], size: number, width: number, style: CSSStyleDeclaration): Block {
  const lines: Span[][] = [[]];
  let used = 0;
  for (const span of spans) {
    for (const word of words(span.text)) {
      const length = measure(word, `${span.isBold ? 700 : 400} ${size}px ${style.fontFamily}`);
      if (used > 0 && used + length > width && /[\p{L}\p{N}]/u.test(word)) {
        lines.push([]);
        used = 0;
      }
      const line = lines.at(-1) ?? [];
      const last = line.at(-1);
      if (last?.fill === span.fill && last.isBold === span.isBold) last.text += word;
      else line.push({ ...span, text: word });
      used += length;
    }
  }
  const tspan = ({ text, fill, isBold }: Span) => shape("tspan", { fill, "font-weight": isBold ? 700 : 400 }, text);
  const texts = lines.map((line, row) => shape("text", { y: size * (1 + row * LINE_HEIGHT) }, ...line.map(tspan)));
  return { node: shape("g", { "font-size": size }, ...texts), width, height: lines.length * size * LINE_HEIGHT };
}

/** Chinese can break after any character, and other text at spaces. */
function words(text: string): string[] {
  return text.match(/\p{Script=Han}|[^\s\p{Script=Han}，。；：、]+\s*|[^]/gu) ?? [];
}

let scratch: CanvasRenderingContext2D | undefined;

function pen(): CanvasRenderingContext2D {
  return (scratch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true })!);
}

export function measure(text: string, font: string): number {
  pen().font = font;
  return pen().measureText(text).width;
}

const colours = new Map<string, [string, number]>();

/** Any CSS colour as `#rrggbb` and its opacity. Few programs besides browsers know `oklch` or `color-mix`. */
export function plainColour(css: string): [string, number] {
  let known = colours.get(css);
  if (!known) {
    pen().clearRect(0, 0, 1, 1);
    pen().fillStyle = css;
    pen().fillRect(0, 0, 1, 1);
    const pixel = [...pen().getImageData(0, 0, 1, 1).data];
    const digits = pixel.slice(0, 3).map((channel) => channel.toString(16).padStart(2, "0"));
    known = [`#${digits.join("")}`, (pixel[3] ?? 0) / 255];
    colours.set(css, known);
  }
  return known;
}

export function variable(style: CSSStyleDeclaration, name: string): string {
  return plainColour(style.getPropertyValue(name))[0];
}
