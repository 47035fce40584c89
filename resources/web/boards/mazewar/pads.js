// The pads for two thumbs. A thumb holds whichever pad it is on, and none once it has slid off.

import { el, svg } from "../../dom.js";
import { _ } from "../../words.js";

/** @import { Repeater } from "./repeat.js" */
/** @import { Move } from "./types.js" */

/** @type {Record<Move, string>} */
const PICTURES = {
  forward: "M12 20V5M5 11l7-7 7 7",
  back: "M12 4v15M5 13l7 7 7-7",
  left: "M19 20v-5a6 6 0 0 0-6-6H5M10 3.5 4.5 9l5.5 5.5",
  right: "M5 20v-5a6 6 0 0 1 6-6h8M14 3.5 19.5 9 14 14.5",
  fire: "M12 5a7 7 0 1 0 .01 0M12 2v6m0 8v6M2 12h6m8 0h6",
};

export class Pads {
  /** @param {Repeater} repeater */
  constructor(repeater) {
    this.repeater = repeater;
    /** @type {Map<number, Move | undefined>} The pad under each finger that is down. */
    this.fingers = new Map();
    /** @type {Map<Move, HTMLElement>} */
    this.pads = new Map();
    this.steering = this.group("steering", ["forward", "left", "right", "back"]);
    this.trigger = this.group("trigger", ["fire"]);
  }

  /** @param {boolean} seated A watcher's left and right go round the players. */
  label(seated) {
    const names = {
      forward: _("Step forward"),
      back: _("Step back"),
      left: seated ? _("Turn left") : _("Follow the previous player"),
      right: seated ? _("Turn right") : _("Follow the next player"),
      fire: _("Fire"),
    };
    for (const [move, pad] of this.pads) {
      pad.setAttribute("aria-label", names[move]);
      pad.hidden = !seated && move !== "left" && move !== "right";
    }
  }

  releaseAll() {
    for (const finger of this.fingers.keys()) this.lift(finger);
  }

  /**
   * @param {string} name
   * @param {Move[]} moves
   */
  group(name, moves) {
    const pads = moves.map((move) => {
      const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: PICTURES[move] }));
      // A screen reader or a keyboard presses a button with no pointer.
      const onclick = (/** @type {PointerEvent} */ event) => {
        if (event.detail > 0 || event.pointerType) return;
        this.repeater.press("click", move);
        this.repeater.release("click");
      };
      const pad = el("button", { type: "button", "data-move": move, onclick }, picture);
      this.pads.set(move, pad);
      return pad;
    });
    const group = el("div", { class: `pads ${name}` }, ...pads);
    group.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      group.setPointerCapture(event.pointerId);
      this.slide(event);
    });
    group.addEventListener("pointermove", (event) => {
      if (this.fingers.has(event.pointerId)) this.slide(event);
    });
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
      group.addEventListener(end, (event) => this.lift(event.pointerId));
    }
    // No long press, double tap or pinch means anything here.
    group.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    group.addEventListener("contextmenu", (event) => event.preventDefault());
    return group;
  }

  /** @param {PointerEvent} event */
  slide({ pointerId, clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    const move = [...this.pads].find(([, pad]) => pad.contains(under))?.[0];
    const was = this.fingers.get(pointerId);
    this.fingers.set(pointerId, move);
    if (move === was) return;
    if (move) this.repeater.press(pointerId, move);
    else this.repeater.release(pointerId);
    this.light();
  }

  /** @param {number} finger */
  lift(finger) {
    this.fingers.delete(finger);
    this.repeater.release(finger);
    this.light();
  }

  light() {
    const held = [...this.fingers.values()];
    for (const [move, pad] of this.pads) pad.classList.toggle("held", held.includes(move));
  }
}
