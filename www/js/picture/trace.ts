// A part of the page as SVG: its drawings, and the boxes, words and sliders of its HTML. Buttons are left out.

import { copies } from "./drawing.js";
import { plainColour, shape, variable, type Block } from "./svg.js";

const HATCHING_OPACITY = 0.35;

/** From the window's coordinates to the picture's. */
type Place = (box: DOMRect) => DOMRect;

export function traced(root: HTMLElement): Block {
  const whole = root.getBoundingClientRect();
  // The stage is magnified to fill the window, and the picture is not.
  const scale = whole.width / root.offsetWidth;
  const place: Place = ({ x, y, width, height }) =>
    new DOMRect((x - whole.x) / scale, (y - whole.y) / scale, width / scale, height / scale);
  const { width, height } = place(whole);
  return { node: shape("g", {}, ...parts(root, place, place(whole))), width, height };
}

function parts(element: Element, place: Place, clip: DOMRect): SVGElement[] {
  const [style, box] = [getComputedStyle(element), place(element.getBoundingClientRect())];
  if (style.display === "none" || style.visibility === "hidden" || element.matches("button, .chart-twin, .schedulers"))
    return [];
  if (element instanceof HTMLInputElement) return [slider(element, box)];
  if (element instanceof SVGSVGElement) {
    const { x, y, width, height } = box;
    const viewBox = element.getAttribute("viewBox") ?? `0 0 ${element.clientWidth} ${element.clientHeight}`;
    return [shape("svg", { x, y, width, height, viewBox, overflow: "visible" }, ...copies(element))];
  }
  const shown = within(box, clip);
  const inner = style.overflow === "visible" ? clip : shown;
  const children = [...element.childNodes].flatMap((child) => {
    if (child instanceof Element) return parts(child, place, inner);
    return child instanceof Text ? lines(child, style, place, inner) : [];
  });
  return [
    ...background(style, shown),
    ...rule(element, style, shown),
    ...children,
    ...overlay(getComputedStyle(element, "::after"), box),
  ];
}

/** The line under a cell of a table. */
function rule(element: Element, style: CSSStyleDeclaration, { x, bottom, width }: DOMRect): SVGElement[] {
  const height = element instanceof HTMLTableCellElement ? parseFloat(style.borderBottomWidth) : 0;
  const fill = plainColour(style.borderBottomColor)[0];
  return height > 0 ? [shape("rect", { x, y: bottom - height, width, height, fill })] : [];
}

/** A pseudo-element that lies over its element, with a line at its left. */
function overlay(style: CSSStyleDeclaration, { x, y, width, height }: DOMRect): SVGElement[] {
  if (style.content === "none" || style.position !== "absolute") return [];
  const [left, right] = [parseFloat(style.left), parseFloat(style.right)];
  const line = {
    x: x + left,
    y,
    width: parseFloat(style.borderLeftWidth),
    height,
    fill: plainColour(style.borderLeftColor)[0],
  };
  return [
    ...background(style, new DOMRect(x + left, y, Math.max(width - left - right, 0), height)),
    shape("rect", line),
  ];
}

function within(box: DOMRect, clip: DOMRect): DOMRect {
  const [x, y] = [Math.max(box.x, clip.x), Math.max(box.y, clip.y)];
  return new DOMRect(
    x,
    y,
    Math.max(Math.min(box.right, clip.right) - x, 0),
    Math.max(Math.min(box.bottom, clip.bottom) - y, 0),
  );
}

/** Hatching, as of a reservation, becomes a tint of its colour. */
function backgroundColour(style: CSSStyleDeclaration): [string, number] {
  const stripe = /^repeating-linear-gradient\(.*?(rgb\(.*?\))/.exec(style.backgroundImage)?.[1];
  const plain = plainColour(style.backgroundColor);
  return stripe && plain[1] === 0 ? [plainColour(stripe)[0], HATCHING_OPACITY] : plain;
}

function background(style: CSSStyleDeclaration, { x, y, width, height }: DOMRect): SVGElement[] {
  const [fill, alpha] = backgroundColour(style);
  if (alpha === 0 || width * height === 0) return [];
  const edge = parseFloat(style.borderRightWidth) > 0 ? plainColour(style.borderRightColor)[0] : "none";
  const rx = parseFloat(style.borderTopLeftRadius);
  return [shape("rect", { x, y, width, height, rx, fill, "fill-opacity": alpha, stroke: edge })];
}

/** The browser has broken the lines, and tells where each character went. */
function lines(node: Text, style: CSSStyleDeclaration, place: Place, clip: DOMRect): SVGElement[] {
  const [range, found] = [new Range(), [] as { first: DOMRect; text: string }[]];
  for (const { 0: character, index } of node.data.matchAll(/[^]/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const [box, line] = [place(range.getBoundingClientRect()), found.at(-1)];
    if (box.width === 0 || within(box, clip).width < box.width - 1) continue;
    if (line && Math.abs(line.first.y - box.y) < 2) line.text += character;
    else if (character.trim()) found.push({ first: box, text: character });
  }
  const size = parseFloat(style.fontSize);
  const look = { fill: plainColour(style.color)[0], "font-size": size, "font-weight": style.fontWeight };
  return found.map(({ first, text }) =>
    shape("text", { x: first.x, y: first.y + first.height / 2 + size * 0.35, ...look }, text),
  );
}

function slider(input: HTMLInputElement, { x, y, width, height }: DOMRect): SVGElement {
  const style = getComputedStyle(input);
  const [middle, radius, fill] = [y + height / 2, 8.5, variable(style, "--fill")];
  const filled = radius + ((width - 2 * radius) * input.valueAsNumber) / Number(input.max);
  const track = (width: number, fill: string) => shape("rect", { x, y: middle - 2.5, width, height: 5, fill });
  const thumb = { cx: x + filled, cy: middle, r: radius, fill: variable(style, "--surface"), stroke: fill };
  const parts = [track(width, variable(style, "--line")), track(filled, fill)];
  return shape("g", {}, ...parts, shape("circle", { ...thumb, "stroke-width": 3 }));
}
