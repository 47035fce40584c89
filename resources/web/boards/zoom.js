// Fits a board into the room that there is, and lets a small screen magnify it.

import { button, el } from "../dom.js";
import { _ } from "../words.js";

const MOST = 3;
const STEP = 2;

export class Zoom {
  /**
   * @param {HTMLElement} content It is given a width and a height, and the width as `--width`.
   * @param {() => void} [onResize]
   */
  constructor(content, onResize = () => {}) {
    this.content = content;
    this.onResize = onResize;
    this.scale = 1;
    /** Its width over its height. */
    this.shape = 1;
    /** The content's width before any magnifying. */
    this.fitted = 0;
    this.element = el("div", { class: "zoom" }, content);
    this.button = button(_("Zoom"), () => this.set(this.scale > 1 ? 1 : STEP), {
      "aria-pressed": "false",
    });
    /** The place to keep in sight when the button is used, as shares of the width and height. */
    this.interest = { x: 0.5, y: 0.5 };
    this.pinch = { distance: 1, scale: 1 };
    // Sizing the content from inside the observer would set it off again in the same frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.element);
    this.element.addEventListener("touchstart", (event) => this.touch(event), { passive: false });
    this.element.addEventListener("touchmove", (event) => this.touch(event), { passive: false });
  }

  /** @param {number} [shape] */
  fit(shape = this.shape) {
    const { offsetWidth, offsetHeight } = this.element;
    this.shape = shape;
    this.fitted = Math.floor(Math.min(offsetWidth, offsetHeight * shape));
    const width = this.fitted * this.scale;
    this.content.style.setProperty("--width", `${width}px`);
    this.content.style.width = `${width}px`;
    this.content.style.height = `${Math.floor(width / shape)}px`;
    this.onResize();
  }

  /**
   * @param {number} scale
   * @param {{x: number, y: number}} [fixed] The point of the screen that is to stay where it is.
   */
  set(scale, fixed) {
    const frame = this.element.getBoundingClientRect();
    const before = this.content.getBoundingClientRect();
    const { x, y } = fixed ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const share = fixed
      ? { x: (x - before.x) / before.width, y: (y - before.y) / before.height }
      : this.interest;
    this.scale = Math.min(Math.max(scale, 1), MOST);
    this.button.setAttribute("aria-pressed", String(this.scale > 1));
    this.element.classList.toggle("zoomed", this.scale > 1);
    this.fit();
    const after = this.content.getBoundingClientRect();
    this.element.scrollBy(
      after.x + share.x * after.width - x,
      after.y + share.y * after.height - y,
    );
  }

  /** @param {TouchEvent} event */
  touch(event) {
    const [one, other] = event.touches;
    if (!one || !other) return;
    if (event.cancelable) event.preventDefault();
    const distance = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    const middle = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
    if (event.type === "touchstart") this.pinch = { distance, scale: this.scale };
    else this.set((this.pinch.scale * distance) / this.pinch.distance, middle);
  }
}
