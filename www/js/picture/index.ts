// The pictures of what an app shows, as SVG and PNG.

import { chartPicture } from "./chart.js";
import { comparePicture } from "./compare.js";
import { loadPictures } from "./load.js";
import { stagePicture } from "./stage.js";

/** Sharp on a projector. */
const PNG_WIDTH = 2400;
/** Browsers refuse a canvas with a longer side. */
const LONGEST_SIDE = 16_000;

export interface Picture {
  kind: "stage" | "compare" | "chart";
  /** A chart's. The program names the others. */
  name?: string;
  svg: string;
}

/** The stage or Compare, and each chart once. */
export function pictures(root: Element): Picture[] {
  return atRest(root, (app) => {
    const whole = (kind: Picture["kind"], svg?: string): Picture[] => (svg ? [{ kind, svg }] : []);
    const charts = [...app.querySelectorAll("canvas")].filter(isShown).flatMap((canvas) => chartPicture(canvas) ?? []);
    const distinct = new Map(charts.map((chart) => [chart.svg, chart]));
    return [
      ...whole("stage", stagePicture(app)),
      ...whole("compare", comparePicture(app)),
      ...[...distinct.values(), ...loadPictures(app)].map((chart): Picture => ({ kind: "chart", ...chart })),
    ];
  });
}

/** A picture shows where things come to rest. */
export function atRest<T>(root: Element, draw: (app: Element) => T): T {
  root.classList.add("still");
  try {
    return draw(root.querySelector(".app") ?? root);
  } finally {
    root.classList.remove("still");
  }
}

/** While a lesson has a question to come, the whole timeline would give its answer away. */
function isShown(canvas: Element): boolean {
  return canvas.clientWidth > 0 && !canvas.matches(":is(.veiled, .hides-future) .footer *");
}

export async function png(svg: string): Promise<Uint8Array> {
  const { canvas } = await painted(svg, ({ width, height }) => {
    const scale = Math.min(PNG_WIDTH / width, LONGEST_SIDE / height);
    return [Math.round(width * scale), Math.round(height * scale)];
  });
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

export async function painted(
  svg: string,
  size: (image: HTMLImageElement) => [number, number],
): Promise<OffscreenCanvasRenderingContext2D> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const [width, height] = size(image);
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  if (!pen) throw new Error("the browser gives no canvas");
  pen.drawImage(image, 0, 0, width, height);
  return pen;
}
