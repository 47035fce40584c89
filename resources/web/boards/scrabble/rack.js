// The rack. Each tile keeps its element, so that it can slide to a new place and keep the focus.

import { el } from "../../dom.js";
import { _ } from "../../words.js";
import { tileButton } from "./tiles.js";

/** @import { Draft, Tile } from "./draft.js" */
/** @import { Position } from "./types.js" */

const SLOTS = 7;

export class Rack {
  /** @param {(tile: Tile) => void} choose */
  constructor(choose) {
    this.choose = choose;
    /** @type {Map<Tile, HTMLElement>} */
    this.buttons = new Map();
    this.element = el("div", { class: "rack", role: "group", "aria-label": _("Your rack") });
  }

  /**
   * @param {Position} position
   * @param {Draft} draft
   */
  show({ kinds, may }, draft) {
    this.element.hidden = !may.arrange;
    for (const [tile, made] of this.buttons) {
      if (draft.order.includes(tile)) continue;
      made.remove();
      this.buttons.delete(tile);
    }
    draft.order.forEach((tile, slot) => {
      const made = this.buttons.get(tile) ?? tileButton(kinds, tile.kind, () => this.choose(tile));
      this.buttons.set(tile, made);
      made.hidden = draft.placed.has(tile);
      made.setAttribute("aria-pressed", String(tile === draft.chosen));
      const there = this.element.children[slot] ?? null;
      if (there !== made) {
        this.element.insertBefore(made, there);
        if (made.style.length > 0) made.getBoundingClientRect(); // Or it would jump, not slide.
      }
      made.style.setProperty("--slot", String(slot));
    });
  }

  /** @param {EventTarget | null} target */
  tileOf(target) {
    return [...this.buttons].find(
      ([, made]) => target instanceof Node && made.contains(target),
    )?.[0];
  }

  /**
   * The nearest, wherever the point is.
   * @param {number} x
   * @param {number} y
   */
  slotAt(x, y) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const share = width > height ? (x - left) / width : (y - top) / height;
    return Math.min(Math.max(Math.floor(share * SLOTS), 0), SLOTS - 1);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isAt(x, y) {
    return this.element.contains(document.elementFromPoint(x, y));
  }
}
