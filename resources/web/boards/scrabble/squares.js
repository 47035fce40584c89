// The board itself: its premiums, the tiles on it, the arrow and the score's tag.

import { el, fill, setText } from "../../dom.js";
import { _ } from "../../words.js";
import { Grid } from "../grid.js";
import { EMPTY, SIZE } from "./draft.js";
import { tileFace, tileName } from "./tiles.js";

/** @import { Draft } from "./draft.js" */
/** @import { Position, Scored } from "./types.js" */

const RIM = 0.03;
const CENTRE = (SIZE * SIZE - 1) / 2;
const MAGNIFIED = 1.9;
const EDGE_PX = 24;
const SCROLL_PX = 5;

/** @returns {Record<string, [string, string]>} On the square, and in full. */
const premiumNames = () => ({
  letter2: [_("DL"), _("double letter")],
  letter3: [_("TL"), _("triple letter")],
  word2: [_("DW"), _("double word")],
  word3: [_("TW"), _("triple word")],
});

export class Squares {
  /** @param {(square: number, byTouch: boolean) => void} choose */
  constructor(choose) {
    this.grid = new Grid((cell, byTouch) => choose(cell.row * SIZE + cell.column, byTouch), RIM);
    this.grid.shape(SIZE, SIZE, _("Scrabble board"));
    this.element = this.grid.element;
    this.tag = el("b", { class: "tag", "aria-hidden": "true" });
    this.target = el("i", { class: "target", hidden: true });
    this.grid.frame.append(this.tag, this.target);
    /** @type {string[]} What each square shows. */
    this.shown = [];
    /** The board has magnified itself for this draft, and does so only once. */
    this.magnified = false;
  }

  /**
   * @param {Position} position
   * @param {Draft} draft
   * @param {Scored | null} scored
   */
  show({ kinds, letters, last, premiums, submitted }, draft, scored) {
    const [drafted, names] = [new Map(draft.laid), premiumNames()];
    const [caret, across] = draft.caret ?? [];
    this.grid.cells.forEach((cell, square) => {
      const letter = drafted.get(square) ?? letters[square] ?? EMPTY;
      const premium = premiums[square] ?? "";
      const [label = "", spoken = ""] = names[premium] ?? [];
      this.grid.describe(cell, letter === EMPTY ? _("empty") : tileName(kinds, letter), [
        premium,
        square === CENTRE && "centre",
        drafted.has(square) && submitted.length === 0 && "drafted",
        last?.squares.includes(square) && (last.judged ? "judged" : "latest"),
        square === caret && (across ? "caret" : "caret down"),
      ]);
      const look = letter + (kinds[letter]?.value ?? "");
      if (this.shown[square] === look) return;
      this.shown[square] = look;
      cell.element.dataset.premium = letter === EMPTY ? label : "";
      cell.element.title = letter === EMPTY ? spoken : "";
      fill(cell.element, letter !== EMPTY && tileFace(kinds, letter));
    });
    const drafting = drafted.size > 0 && submitted.length === 0;
    setText(this.tag, String((drafting ? scored?.card.total : last?.points) ?? ""));
    this.tag.classList.toggle("own", drafting);
    this.put(this.tag, (drafting ? scored?.end : last?.end) ?? null);
  }

  /**
   * @param {HTMLElement} mark
   * @param {number | null} square
   */
  put(mark, square) {
    mark.hidden = square === null;
    mark.style.setProperty("--column", String((square ?? 0) % SIZE));
    mark.style.setProperty("--row", String(Math.floor((square ?? 0) / SIZE)));
  }

  /** @param {number | null} square Where a dragged tile would land. */
  aim(square) {
    this.put(this.target, square);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  squareAt(x, y) {
    const cell = this.grid.cellOf(document.elementFromPoint(x, y));
    return cell ? this.grid.cells.indexOf(cell) : null;
  }

  get cursor() {
    return this.grid.cursor ? this.grid.cells.indexOf(this.grid.cursor) : CENTRE;
  }

  /**
   * Brings it into sight with its neighbours.
   * @param {number} square
   * @param {boolean} focus
   */
  visit(square, focus) {
    const cell = this.grid.cells[square];
    if (!cell) return;
    this.grid.moveCursor(cell, focus);
    cell.element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * Where squares are too small for a finger, they grow around the one that it has touched.
   * @param {number} square
   */
  magnify(square) {
    const box = this.grid.cells[square]?.element.getBoundingClientRect();
    if (!box || this.magnified || !this.grid.crowded || this.grid.zoom.scale > 1) return;
    this.magnified = true;
    this.grid.zoom.set(MAGNIFIED, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }

  showAll() {
    if (this.magnified) this.grid.zoom.set(1);
    this.magnified = false;
  }

  /**
   * A tile that is held at the edge of a magnified board moves it along.
   * @param {number} x
   * @param {number} y
   */
  scrollTowards(x, y) {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return;
    const push = (/** @type {number} */ before, /** @type {number} */ after) =>
      before < EDGE_PX ? -SCROLL_PX : after < EDGE_PX ? SCROLL_PX : 0;
    this.element.scrollBy(push(x - left, right - x), push(y - top, bottom - y));
  }
}
