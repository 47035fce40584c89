// Dragging a tile, by finger, pen or mouse.

import { el } from "../../dom.js";

/** @import { Tile } from "./draft.js" */

const SLOP_PX = 8;
/** A finger that only crosses the edge of the board, on its way from the rack, moves nothing. */
const REST_MS = 250;

/**
 * @typedef {object} Surface
 * @property {(target: EventTarget | null) => Tile | undefined} tileOf One that may be lifted.
 * @property {(x: number, y: number, resting: boolean) => void} hover Called for each frame.
 * @property {(tile: Tile, x: number, y: number, byTouch: boolean) => boolean} drop Returns
 *   whether the tile went anywhere.
 * @property {() => void} end
 */

export class Drag {
  /**
   * @param {HTMLElement} area
   * @param {Surface} surface
   * @param {AbortSignal} signal
   */
  constructor(area, surface, signal) {
    this.area = area;
    this.surface = surface;
    /** @type {{tile: Tile, face: Element, from: PointerEvent} | null} */
    this.held = null;
    /** @type {HTMLElement | null} The tile in the air. */
    this.ghost = null;
    this.point = { x: 0, y: 0 };
    this.rest = { x: 0, y: 0, sinceMs: 0 };
    this.frame = 0;
    this.dropped = false;
    area.addEventListener("pointerdown", (event) => this.press(event));
    area.addEventListener("contextmenu", (event) => this.held && event.preventDefault());
    // A short drag also ends in a click, which must not then choose the tile.
    const swallow = (/** @type {MouseEvent} */ event) => {
      if (this.dropped && event.detail > 0) event.stopPropagation();
    };
    area.addEventListener("click", swallow, { capture: true });
    window.addEventListener("pointermove", (event) => this.move(event), { signal });
    window.addEventListener("pointerup", (event) => this.release(event), { signal });
    window.addEventListener("pointercancel", () => this.cancel(), { signal });
    signal.addEventListener("abort", () => this.cancel());
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.cancel(); // A second finger means a pinch.
    this.dropped = false;
    const tile = this.surface.tileOf(event.target);
    const place = /** @type {Element} */ (event.target).closest(".slot, [role=gridcell]");
    const face = place?.querySelector(".tile");
    if (tile && face && event.isPrimary && event.button === 0) {
      this.held = { tile, face, from: event };
    }
  }

  /** @param {PointerEvent} event */
  move({ pointerId, clientX: x, clientY: y }) {
    if (pointerId !== this.held?.from.pointerId) return;
    const { face, from } = this.held;
    this.point = { x, y };
    if (Math.hypot(x - this.rest.x, y - this.rest.y) > SLOP_PX * 3) {
      this.rest = { x, y, sinceMs: performance.now() };
    }
    if (this.ghost || Math.hypot(x - from.clientX, y - from.clientY) < SLOP_PX) return;
    this.rest.sinceMs = performance.now();
    this.ghost = el("div", { class: `ghost ${from.pointerType}` }, face.cloneNode(true));
    face.classList.add("lifted");
    this.area.append(this.ghost);
    this.fly();
  }

  fly() {
    const { x, y } = this.point;
    this.ghost?.style.setProperty("translate", `${x}px ${y}px`);
    this.surface.hover(x, y, performance.now() - this.rest.sinceMs > REST_MS);
    this.frame = requestAnimationFrame(() => this.fly());
  }

  /** @param {PointerEvent} event */
  release({ pointerId, pointerType, clientX, clientY }) {
    if (pointerId !== this.held?.from.pointerId) return;
    const [{ tile }, flown] = [this.held, this.ghost !== null];
    this.cancel();
    this.dropped = flown && this.surface.drop(tile, clientX, clientY, pointerType === "touch");
  }

  cancel() {
    cancelAnimationFrame(this.frame);
    this.held?.face.classList.remove("lifted");
    this.ghost?.remove();
    this.held = this.ghost = null;
    this.surface.end();
  }
}
