// A board of squares with a rim of coordinates, for the pointer, the keyboard and a screen reader.

import { el, fill } from "../dom.js";
import { Zoom } from "./zoom.js";

const FINGER_PX = 34;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{column: number, row: number, name: string, element: HTMLElement}} Cell */

/** @param {number} column */
const letter = (column) => String.fromCharCode(97 + column);

export class Grid {
  /**
   * @param {(cell: Cell, byTouch: boolean) => void} choose For a click, a tap, Enter or Space.
   * @param {number} [rim] Its width, as a share of the board's.
   */
  constructor(choose, rim = 0.042) {
    /** @type {Cell[]} */
    this.cells = [];
    /** @type {Cell | undefined} The one that has the keyboard. */
    this.cursor = undefined;
    this.columns = this.rows = 0;
    this.rim = rim;
    this.squares = el("div", { class: "squares", role: "grid" });
    this.letters = el("div", { class: "rim letters", "aria-hidden": "true" });
    this.numbers = el("div", { class: "rim numbers", "aria-hidden": "true" });
    this.frame = el("div", { class: "frame", "--rim-share": rim }, this.letters, this.numbers);
    this.frame.append(this.squares);
    this.zoom = new Zoom(this.frame, () => {
      this.zoom.button.hidden = !this.crowdedAt(1) && this.zoom.scale === 1;
    });
    this.element = this.zoom.element;
    let byTouch = false;
    this.squares.addEventListener("pointerdown", (event) => {
      byTouch = event.pointerType === "touch";
    });
    this.squares.addEventListener("click", (event) => {
      const cell = this.cellOf(event.target);
      if (!cell) return;
      this.moveCursor(cell, false);
      choose(cell, byTouch && event.detail > 0);
    });
    this.squares.addEventListener("keydown", (event) => {
      const [step, cursor] = [STEPS[event.key], this.cursor];
      if (event.defaultPrevented || !cursor || !(step || ["Enter", " "].includes(event.key)))
        return;
      event.preventDefault();
      if (step) this.moveCursor(this.at(cursor.column + step[0], cursor.row + step[1]) ?? cursor);
      else choose(cursor, false);
    });
  }

  /** Whether a square is now too small to be sure of with a finger. */
  get crowded() {
    return this.crowdedAt(this.zoom.scale);
  }

  /** @param {number} scale */
  crowdedAt(scale) {
    return (this.zoom.fitted * scale * (1 - 2 * this.rim)) / this.columns < FINGER_PX;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  at(column, row) {
    return column >= 0 && column < this.columns
      ? this.cells[row * this.columns + column]
      : undefined;
  }

  /** @param {EventTarget | null} target */
  cellOf(target) {
    return this.cells.find(({ element }) => target instanceof Node && element.contains(target));
  }

  /**
   * Returns whether the squares were made anew.
   * @param {number} columns
   * @param {number} rows
   * @param {string} label
   */
  shape(columns, rows, label) {
    if (columns === this.columns && rows === this.rows) return false;
    [this.columns, this.rows, this.cells] = [columns, rows, []];
    const lines = Array.from({ length: rows }, (_, row) => {
      const line = Array.from({ length: columns }, (_, column) => {
        const element = el("div", { role: "gridcell", tabindex: -1 });
        return { column, row, name: `${letter(column)}${row + 1}`, element };
      });
      this.cells.push(...line);
      return el("div", { role: "row" }, ...line.map(({ element }) => element));
    });
    fill(this.squares, ...lines);
    fill(this.letters, ...Array.from({ length: columns }, (_, n) => el("span", {}, letter(n))));
    fill(this.numbers, ...lines.map((_, row) => el("span", {}, String(row + 1))));
    this.squares.setAttribute("aria-label", label);
    this.frame.style.setProperty("--columns", String(columns));
    const middle = this.at(Math.floor(columns / 2), Math.floor(rows / 2));
    if (middle) this.moveCursor(middle, false);
    this.zoom.fit(1 / (2 * this.rim + ((1 - 2 * this.rim) * rows) / columns));
    return true;
  }

  /** @param {Cell} cell */
  moveCursor(cell, focus = true) {
    if (this.cursor) this.cursor.element.tabIndex = -1;
    this.cursor = cell;
    cell.element.tabIndex = 0;
    this.zoom.interest = { x: (cell.column + 0.5) / this.columns, y: (cell.row + 0.5) / this.rows };
    if (focus) cell.element.focus();
  }

  /**
   * Names a square for a screen reader, and sets its classes.
   * @param {Cell} cell
   * @param {string} what
   * @param {(string | false | null | undefined)[]} classes
   */
  describe({ element, name }, what, classes) {
    const [label, className] = [`${name}, ${what}`, classes.filter(Boolean).join(" ")];
    if (element.getAttribute("aria-label") !== label) element.setAttribute("aria-label", label);
    if (element.className !== className) element.className = className;
  }
}
