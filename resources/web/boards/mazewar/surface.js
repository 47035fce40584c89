// A canvas with one of its pixels for each of the screen's, which is drawn on in CSS pixels.

import { el } from "../../dom.js";

/** @import { Pen } from "./types.js" */

export class Surface {
  /**
   * @param {string} label
   * @param {() => void} redraw Called when its size has changed.
   */
  constructor(label, redraw) {
    this.canvas = el("canvas", { role: "img", "aria-label": label });
    this.pen = /** @type {Pen} */ (this.canvas.getContext("2d"));
    this.width = this.height = 0;
    this.ratio = 1;
    /** @type {unknown[]} */
    this.causes = [];
    // A phone that is short of memory wipes the canvases of a page in the background.
    this.canvas.addEventListener("contextrestored", () => {
      this.causes = [];
      redraw();
    });
    this.observer = new ResizeObserver(([entry]) => {
      this.width = entry?.contentRect.width ?? 0;
      this.height = entry?.contentRect.height ?? 0;
      redraw();
    });
    try {
      this.observer.observe(this.canvas, { box: "device-pixel-content-box" });
    } catch {
      this.observer.observe(this.canvas); // Safari has no such box.
    }
  }

  /** Whether there is any room to draw in. */
  prepare() {
    const { canvas, pen } = this;
    this.ratio = devicePixelRatio;
    const [width, height] = [this.width * this.ratio, this.height * this.ratio];
    if (canvas.width !== Math.round(width)) canvas.width = Math.round(width);
    if (canvas.height !== Math.round(height)) canvas.height = Math.round(height);
    pen.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    return width >= 1 && height >= 1;
  }

  /**
   * Whether its size or any of these differs from when this was last asked.
   * @param {unknown[]} more
   */
  changed(...more) {
    const before = this.causes;
    this.causes = [this.width, this.height, this.ratio, ...more];
    return this.causes.some((one, at) => one !== before[at]);
  }
}
