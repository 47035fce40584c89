// The buttons of a turn. A phone has room for one row, so a draft changes which are there.

import { button, el } from "../../dom.js";
import { _ } from "../../words.js";
import { confirmChallenge, confirmPass } from "./choosers.js";

/** @import ScrabbleBoard from "../scrabble.js" */
/** @import { Position } from "./types.js" */

export class Buttons {
  /** @param {ScrabbleBoard} board */
  constructor(board) {
    const edit = (/** @type {() => void} */ change) => () => {
      change();
      board.edited();
    };
    this.board = board;
    this.challenge = button(_("Challenge"), () => board.askThenSend(confirmChallenge));
    this.shuffle = button(
      _("Shuffle"),
      edit(() => board.draft.shuffle()),
    );
    this.recall = button(
      _("Recall"),
      edit(() => board.draft.takeUp()),
    );
    this.swap = button(_("Swap"), () => board.swap());
    this.pass = button(_("Pass"), () => board.askThenSend(confirmPass));
    this.play = button(_("Play"), () => board.play(), { class: "primary" });
    const { challenge, shuffle, recall, swap, pass, play } = this;
    const all = [challenge, board.squares.grid.zoom.button, shuffle, recall, swap, pass, play];
    this.element = el("div", { class: "turn-buttons" }, ...all);
  }

  /** @param {Position} position */
  show({ may }) {
    const { draft, sending, mayDraft } = this.board;
    const [drafting, mayMove] = [draft.placed.size > 0, may.move && !sending];
    /** @type {[HTMLButtonElement, boolean, boolean][]} */
    const states = [
      [this.challenge, Boolean(may.challenge), !sending],
      [this.shuffle, true, true],
      [this.recall, drafting, mayDraft],
      [this.swap, !drafting, mayMove && may.swap > 0],
      [this.pass, !drafting, mayMove],
      [this.play, drafting, mayMove],
    ];
    for (const [one, visible, enabled] of states) {
      one.hidden = !(visible && may.arrange);
      one.disabled = !enabled;
    }
  }
}
