// The stage at several steps, as frames of one size. www/src/share/animation/ goes through the steps and encodes them.

import { atRest, painted } from "./index.js";
import { stageBlocks } from "./stage.js";
import { sheet, sheetSize, type Block } from "./svg.js";

/** Sharp on a slide, and small enough to send. */
const LONGEST_SIDE = 1600;

export class Frames {
  readonly #root: Element;
  readonly #frames: Block[][] = [];

  constructor(root: Element) {
    this.#root = root;
  }

  /** Adds the step that is on the screen. */
  add(): void {
    const blocks = atRest(this.#root, stageBlocks);
    if (!blocks) throw new Error("the stage is not showing");
    this.#frames.push(blocks);
  }

  size(): [number, number] {
    const { width, height } = sheetSize(this.#padded(0));
    const scale = LONGEST_SIDE / Math.max(width, height);
    return [Math.round(width * scale), Math.round(height * scale)];
  }

  /** Red, green, blue and alpha. */
  async pixels(index: number): Promise<Uint8ClampedArray> {
    const [width, height] = this.size();
    const svg = atRest(this.#root, (app) => sheet(this.#padded(index), getComputedStyle(app), "--page"));
    const pen = await painted(svg, () => [width, height]);
    return pen.getImageData(0, 0, width, height).data;
  }

  /** Each block has the room of its largest, so that the stage stays put under a longer sentence. */
  #padded(index: number): Block[] {
    const most = (row: number, side: "width" | "height") =>
      Math.max(...this.#frames.map((blocks) => blocks[row]?.[side] ?? 0));
    return (this.#frames[index] ?? []).map(({ node }, row) => ({
      node,
      width: most(row, "width"),
      height: most(row, "height"),
    }));
  }
}
