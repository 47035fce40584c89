// Scrabble: it joins the draft to what shows it, and to the computer, which has the rules.

import { el } from "../dom.js";
import { reasonOf } from "../link.js";
import { _ } from "../words.js";
import { Buttons } from "./scrabble/buttons.js";
import { JudgingCard, ScoreCard } from "./scrabble/cards.js";
import { chooseHint, chooseLetter, chooseSwap, confirmPass } from "./scrabble/choosers.js";
import { BLANK, Draft, EMPTY } from "./scrabble/draft.js";
import { Drag } from "./scrabble/drag.js";
import { Keys } from "./scrabble/keys.js";
import { Rack } from "./scrabble/rack.js";
import { Squares } from "./scrabble/squares.js";
import { TilesTab } from "./scrabble/tiles_tab.js";

/** @import { BoardHost, Hint, Parts } from "../types.js" */
/** @import { Tile } from "./scrabble/draft.js" */
/** @import { Position, Scored, Suggestion } from "./scrabble/types.js" */

export default class ScrabbleBoard {
  /** @param {BoardHost} host */
  constructor(host) {
    this.host = host;
    /** @type {Position | null} */
    this.position = null;
    this.at = "";
    this.draft = new Draft();
    /** @type {Scored | null} It may be a moment behind the draft. */
    this.scored = null;
    /** The draft and the position that were last asked about. */
    this.asked = "";
    this.sending = false;
    this.closing = new AbortController();
    this.squares = new Squares((square, byTouch) => this.chooseSquare(square, byTouch));
    this.rack = new Rack((tile) => this.chooseTile(tile));
    this.card = new ScoreCard();
    this.judging = new JudgingCard((move) => host.play(move));
    this.bar = new Buttons(this);
    this.tilesTab = new TilesTab(host);
    this.element = el("div", { class: "board scrabble" }, this.squares.element, this.rack.element);
    const below = [this.card, this.judging, this.bar].map(({ element }) => element);
    this.buttons = el("div", { class: "turn" }, ...below);
    this.tabs = [this.tilesTab];
    this.keys = new Keys(this, this.closing.signal);
    this.drag = new Drag(this.element, this.surface(), this.closing.signal);
  }

  get mayDraft() {
    return Boolean(this.position?.may.draft) && !this.sending;
  }

  close() {
    this.closing.abort();
  }

  // From the computer

  /**
   * @param {Position} position
   * @param {Parts} parts
   */
  show(position, { table, at }) {
    const { draft } = this;
    const drafted = draft.placed.size > 0;
    this.position = position;
    this.at = String(at);
    draft.follow(position, `${table.instance} ${position.number} ${table.me}`);
    if (!position.may.draft) draft.caret = draft.chosen = null;
    if (drafted && draft.placed.size === 0) this.squares.showAll();
    this.tilesTab.show(position);
    this.judging.show(position.toJudge);
    this.draw();
  }

  /** @param {Hint[]} hints */
  async showHints(hints) {
    if (hints.length === 0) return;
    /** @type {Suggestion[] | null} */
    const all = await this.ask({ ask: "hints", moves: hints.map(({ move }) => move) });
    if (!all) return;
    const rows = all.map((one, index) => ({
      ...one,
      label: one.label || (hints[index]?.text ?? ""),
    }));
    const chosen = all[(await chooseHint(rows)) ?? -1];
    if (!chosen || !this.mayDraft) return;
    this.draft.takeUp();
    this.draft.layOut(chosen.draft);
    this.squares.showAll();
    this.edited();
    if (chosen.swap) await this.swap(chosen.swap);
    else if (chosen.draft.length === 0) await this.askThenSend(confirmPass);
  }

  draw() {
    const { position, draft } = this;
    if (!position) return;
    const drafting = draft.placed.size > 0 && position.may.draft;
    this.keepScored(drafting);
    this.squares.show(position, draft, this.scored);
    this.rack.show(position, draft);
    this.card.show(this.scored?.card ?? position.card, this.scored !== null);
    this.bar.show(position);
    draft.save();
  }

  /** @param {boolean} drafting */
  async keepScored(drafting) {
    const asked = drafting ? `${this.at} ${this.draft.laid}` : "";
    if (!drafting) this.scored = null;
    if (asked === this.asked) return;
    this.asked = asked;
    if (!drafting) return;
    /** @type {Scored} */
    const scored = await this.host.ask({ ask: "score", draft: this.draft.laid }).catch((error) => {
      const card = { title: _("Your play"), total: "", items: [], note: reasonOf(error) };
      return { card, move: "", end: null, failed: true };
    });
    if (asked !== this.asked) return;
    this.scored = scored;
    this.draw();
    if ("failed" in scored) this.asked = ""; // It is asked again once the link is back.
  }

  // From the person

  /** @returns {[string, () => void][]} */
  commands() {
    const sort = () => {
      this.draft.sort(Object.keys(this.position?.kinds ?? {}));
      this.edited();
    };
    return this.position?.may.arrange ? [[_("Sort Rack"), sort]] : [];
  }

  /** Shows a change in the draft. */
  edited(focus = false) {
    const { caret, placed } = this.draft;
    this.host.remark("");
    this.draw();
    if (caret) this.squares.visit(caret[0], focus);
    else if (placed.size === 0 && !this.draft.chosen) this.squares.showAll();
    this.nameBlank();
  }

  async nameBlank() {
    const { draft, position } = this;
    const blank = draft.order.find((tile) => draft.placed.get(tile)?.[1] === BLANK);
    if (!blank || !position) return;
    const letter = await chooseLetter(position.kinds);
    const [square] = draft.placed.get(blank) ?? [];
    if (letter && square !== undefined) draft.lay(blank, square, letter.toLowerCase());
    else draft.takeBack(blank);
    this.edited(true);
  }

  /** @param {Tile} tile */
  chooseTile(tile) {
    const { draft } = this;
    if (!this.mayDraft) return;
    if (!draft.caret) {
      draft.chosen = tile === draft.chosen ? null : tile;
    } else if (!draft.layAt(tile, draft.caret)) {
      this.host.remark(_("The word runs off the board."), { refusal: true });
      return;
    }
    this.edited(true);
  }

  /**
   * @param {number} square
   * @param {boolean} byTouch
   */
  chooseSquare(square, byTouch) {
    const { draft } = this;
    if (!this.mayDraft) return;
    const there = draft.tileOn(square);
    if (draft.chosen && draft.letters[square] === EMPTY) {
      draft.lay(draft.chosen, square);
      draft.caret = null;
    } else if (there) {
      draft.takeBack(there);
    } else if (!draft.chosen) {
      draft.pointAt(square);
    }
    if (byTouch && !there) this.squares.magnify(square);
    this.edited();
  }

  /** @returns {import("./scrabble/drag.js").Surface} */
  surface() {
    const { draft, rack, squares } = this;
    const landing = (/** @type {number | null} */ square) =>
      square !== null && this.mayDraft && draft.letters[square] === EMPTY ? square : null;
    return {
      tileOf: (target) => {
        const cell = this.mayDraft && squares.grid.cellOf(target);
        return cell ? draft.tileOn(squares.grid.cells.indexOf(cell)) : rack.tileOf(target);
      },
      hover: (x, y, resting) => {
        if (resting) squares.scrollTowards(x, y);
        squares.aim(landing(squares.squareAt(x, y)));
      },
      drop: (tile, x, y, byTouch) => {
        const [under, [from] = []] = [squares.squareAt(x, y), draft.placed.get(tile)];
        const [square, slot] = [landing(under), rack.slotAt(x, y)];
        if (!draft.order.includes(tile) || square === from) return false;
        if (square !== null) {
          draft.lay(tile, square);
          draft.caret = null;
          if (byTouch) squares.magnify(square);
          squares.visit(square, false);
        } else if (rack.isAt(x, y)) {
          if (from === undefined && draft.order[slot] === tile) return false;
          draft.dropInRack(tile, slot);
        } else if (under === null) {
          draft.takeBack(tile);
        }
        this.edited();
        return true;
      },
      end: () => squares.aim(null),
    };
  }

  // Moves

  /**
   * Null if it was refused, and then the reason is on show.
   * @param {Record<string, unknown>} question
   */
  ask(question) {
    return this.host.ask(question).catch((error) => {
      this.host.remark(reasonOf(error), { refusal: true });
      return null;
    });
  }

  /** A refused play stays on the board, to be mended. */
  play() {
    return this.send(async () => {
      /** @type {Scored | null} */
      const scored = await this.ask({ ask: "score", draft: this.draft.laid });
      if (scored && !scored.move) this.host.remark(scored.card.note, { refusal: true });
      return scored?.move ?? null;
    });
  }

  swap(suggested = "") {
    const rack = this.draft.order.map(({ kind }) => kind);
    return this.askThenSend((position) => chooseSwap(position, rack, suggested));
  }

  /**
   * The game goes on behind a question, and the answer holds only for the position it was about.
   * @param {(position: Position) => Promise<string | null>} question
   */
  async askThenSend(question) {
    const before = this.position;
    const move = before && (await question(before));
    if (!move) return;
    if (before.letters === this.position?.letters) await this.send(async () => move);
    else this.host.remark(_("The board has changed, so that was not sent."), { refusal: true });
  }

  /** @param {() => Promise<string | null>} make */
  async send(make) {
    if (this.sending) return;
    this.sending = true;
    this.draw();
    try {
      const move = await make();
      if (move && (await this.host.play(move))) this.squares.showAll();
    } finally {
      this.sending = false;
      this.draw();
    }
  }
}
