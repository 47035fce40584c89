// Typing a word. The computer says which tile a key means, as it does for a window.

import { reasonOf } from "../../link.js";
import { step } from "./draft.js";

/** @import ScrabbleBoard from "../scrabble.js" */
/** @import { Caret } from "./types.js" */

const TYPED = /^[\p{L}']$/u;
/** @type {Record<string, [boolean, number]>} */
const ARROWS = {
  ArrowLeft: [true, -1],
  ArrowRight: [true, 1],
  ArrowUp: [false, -1],
  ArrowDown: [false, 1],
};
const EDITING = ["Backspace", "Delete", "Escape"];
const PRESSING = ["Enter", " "];

export class Keys {
  /**
   * @param {ScrabbleBoard} board
   * @param {AbortSignal} signal
   */
  constructor(board, signal) {
    this.board = board;
    /** Each key waits for the answer to the one before it. */
    this.done = Promise.resolve();
    document.addEventListener("keydown", (event) => this.hear(event), { capture: true, signal });
  }

  /** @param {KeyboardEvent} event */
  hear(event) {
    const { key, altKey, shiftKey } = event;
    const target = /** @type {Element} */ (event.target);
    if (!this.board.position?.may.draft || document.querySelector("dialog")) return;
    if (target.closest("input, select, textarea")) return;
    // Ł is typed with AltGr, which Windows reports as Ctrl and Alt, and on macOS with Option.
    const composed = altKey && key.length === 1 && key > "~";
    if ((event.ctrlKey || event.metaKey || altKey) && !composed) return;
    const onBoard = target === document.body || this.board.squares.element.contains(target);
    const steers = onBoard && (key in ARROWS || PRESSING.includes(key));
    if (!(steers || TYPED.test(key) || EDITING.includes(key))) return;
    event.preventDefault();
    if (event.repeat && key === "Enter") return;
    this.done = this.done.then(() => this.press(key, shiftKey)).catch(reportError);
  }

  /**
   * @param {string} key
   * @param {boolean} shift Shift itself, not the letter's case, so that Caps Lock spends no blank.
   */
  async press(key, shift) {
    const { board } = this;
    const { draft, squares } = board;
    if (!board.mayDraft) return;
    if (PRESSING.includes(key)) {
      const playing = key === "Enter" && draft.placed.size > 0 && !draft.chosen;
      if (playing) return board.play();
      if (draft.chosen || !draft.caret) return board.chooseSquare(squares.cursor, false);
    }
    /** @type {Caret} */
    const caret = draft.caret ?? [squares.cursor, true];
    const [square, across] = caret;
    const arrow = ARROWS[key];
    if (arrow) {
      draft.caret = [step([square, arrow[0]], arrow[1]) ?? square, across];
    } else if (PRESSING.includes(key)) {
      draft.caret = [square, !across];
    } else if (key === "Escape") {
      draft.takeUp();
    } else if (EDITING.includes(key)) {
      const tile = key === "Delete" ? draft.tileOn(square) : [...draft.placed.keys()].at(-1);
      if (tile) draft.takeBack(tile);
    } else if (!(await this.type(key, caret, shift))) {
      return;
    }
    board.edited(true);
  }

  /**
   * @param {string} key
   * @param {Caret} caret
   * @param {boolean} blank
   */
  async type(key, caret, blank) {
    const { draft, host } = this.board;
    try {
      const after = await host.ask({ ask: "type", draft: draft.laid, caret, key, blank });
      draft.layOut(after.draft);
      draft.caret = after.caret;
      return true;
    } catch (error) {
      host.remark(reasonOf(error), { refusal: true });
      return false;
    }
  }
}
