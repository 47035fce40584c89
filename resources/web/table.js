// A table: the board, and around it the players, the status, the banners and the tabs.

import { Commands } from "./commands.js";
import { button, el, fill, setText, useStyle } from "./dom.js";
import { reasonOf } from "./link.js";
import { Players } from "./players.js";
import { Tabs } from "./tabs.js";
import { _ } from "./words.js";

/** @import { Frame, Link } from "./link.js" */
/** @import { Board, Hint, Line, Parts, Request } from "./types.js" */

const REMARK_MS = 6000;
const SLOW_MS = 700;
const WORDY = 30;
const BOARD = "board.";

/** @type {Record<string, Promise<unknown>>} */
const styles = {};

export class TableScreen {
  /**
   * @param {Link} link
   * @param {Parts} parts
   */
  constructor(link, parts) {
    this.link = link;
    this.parts = parts;
    /** @type {Board | null} */
    this.board = null;
    this.closed = false;
    this.drawn = false;
    this.wasMine = false;
    this.remarkTimer = 0;
    /** @type {string[]} */
    this.unread = [];
    /** @type {Line[] | null} The last line so far, if there is one. Null until the log has come. */
    this.heard = null;
    this.commands = new Commands(this);
    this.players = new Players();
    this.tabs = new Tabs((text, to) => this.attempt({ do: "say", text, to }));
    this.stage = el("div", { class: "stage" });
    this.status = el("p", { class: "status", role: "status" });
    this.remarked = el("p", { class: "remark", role: "alert" });
    this.banner = el("div", { class: "banner", role: "alert", hidden: true });
    this.notice = el("div", { class: "banner", role: "alert", hidden: true });
    this.ending = el("div", { class: "ending", hidden: true });
    this.buttons = el("div", { class: "buttons" }, this.commands.bar);
    const { name, title: game } = parts.table;
    const title = el("h1", {}, name, !name.includes(game) && el("small", {}, game));
    const menu = button(_("Menu"), () => this.commands.openMenu(), { class: "quiet" });
    const words = el("div", { class: "words" }, this.status, this.remarked);
    this.element = el(
      "div",
      { class: "table", "data-game": parts.table.game },
      el("header", {}, title, menu),
      this.players.element,
      this.stage,
      el("div", { class: "actions" }, words, this.buttons),
      el("div", { class: "banners" }, this.notice, this.banner, this.ending),
      this.tabs.element,
    );
    this.loadBoard(parts.table.script);
  }

  /** @param {string} script */
  async loadBoard(script) {
    styles[script] ??= useStyle(`/boards/${script}.css`);
    const loading = Promise.all([import(`./boards/${script}.js`), styles[script]]);
    // A browser never asks twice for a module that failed, so only a reload can bring it.
    const [module] = await loading.catch(() => this.reloadWhenLinked());
    if (this.closed) return;
    /** @type {Board} */
    const board = new module.default({
      play: this.play.bind(this),
      ask: (/** @type {object} */ question) => this.link.ask({ do: "ask", question }),
      remark: this.remark.bind(this),
      chat: () => {
        this.tabs.select(this.tabs.chat);
        this.tabs.entry.focus();
      },
      leave: () => this.commands.leave(),
    });
    this.board = board;
    this.stage.append(board.element);
    if (board.buttons) this.buttons.append(board.buttons);
    for (const { title, element } of board.tabs ?? []) this.tabs.add(title, element);
    this.showBoard();
  }

  /** @returns {Promise<never>} */
  reloadWhenLinked() {
    return new Promise(() => setInterval(() => this.link.linked && location.reload(), 3000));
  }

  close() {
    this.closed = true;
    this.board?.close?.();
  }

  /**
   * @param {Parts} parts
   * @param {Set<string>} changed
   */
  show(parts, changed) {
    const has = (/** @type {string} */ name) => !this.drawn || changed.has(name);
    const moved = this.parts.status.text !== parts.status.text;
    this.parts = parts;
    if (moved) this.remark("");
    this.showBoard();
    if (has("status") || has("table")) this.showStatus();
    if (has("players")) this.players.show(parts.players);
    if (has("moves")) this.tabs.showMoves(parts.moves);
    if (has("chat")) this.tabs.showChat(parts.chat, parts.table.me);
    if (has("banner")) this.showBanner();
    if (has("commands") || has("ending")) this.showOffers();
    this.drawn = true;
  }

  /** @param {Frame} frame */
  hear({ log, lines }) {
    if (!log && !lines) return;
    const all = log ?? lines ?? [];
    const news = log ? this.newsIn(log) : all;
    if (log) this.tabs.clearLines();
    this.tabs.addLines(all);
    this.tabs.countUnread(news);
    for (const line of this.heard ? news : all.slice(-1)) this.takeNotice(line);
    this.heard = all.slice(-1);
  }

  /**
   * The whole log comes again each time that the phone wakes. Only what it missed is news.
   * @param {Line[]} log
   */
  newsIn(log) {
    if (!this.heard) return [];
    const [last] = this.heard;
    const at = log.findIndex(({ number, text }) => number === last?.number && text === last?.text);
    return log.slice(at + 1);
  }

  // From the person

  /** @param {string} move */
  play(move, { quiet = false } = {}) {
    if (!quiet) this.remark("");
    return this.attempt({ do: "play", move, at: this.parts.at }, quiet);
  }

  /**
   * Whether it was done. The reason why not goes in the status line.
   * @param {Request} request
   */
  async attempt(request, quiet = false) {
    // A dead network takes seconds to be sure of, and a tap must not seem to be ignored meanwhile.
    const sending = _("Sending…");
    const slow = quiet ? 0 : setTimeout(() => this.remark(sending), SLOW_MS);
    try {
      await this.link.ask(request);
      if (this.remarked.textContent === sending) this.remark("");
      return true;
    } catch (error) {
      if (!quiet) this.remark(reasonOf(error), { refusal: true });
      return false;
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {string} text */
  remark(text, { refusal = false } = {}) {
    setText(this.remarked, text);
    this.remarked.classList.toggle("refusal", refusal);
    clearTimeout(this.remarkTimer);
    if (refusal) this.remarkTimer = setTimeout(() => this.remark(""), REMARK_MS);
  }

  /** @param {Hint[]} hints */
  showHints(hints) {
    const [best] = hints;
    this.remark(best ? _("Hint: {move}", { move: best.text }) : _("There is no move to suggest."));
    this.board?.showHints?.(hints);
  }

  // From the computer

  showBoard() {
    const own = Object.entries(this.parts).filter(([name]) => name.startsWith(BOARD));
    const board = Object.fromEntries(own.map(([name, part]) => [name.slice(BOARD.length), part]));
    this.board?.show(board, this.parts);
  }

  showStatus() {
    const { status, table } = this.parts;
    setText(this.status, status.text);
    this.status.classList.toggle("mine", status.mine);
    this.element.classList.toggle("wordy", status.text.length > WORDY);
    document.title = `${status.mine ? "● " : ""}${table.name} — ${table.me} — ${table.title}`;
    const touched = navigator.userActivation?.hasBeenActive;
    if (status.mine && !this.wasMine && touched) navigator.vibrate?.(40);
    this.wasMine = status.mine;
  }

  showBanner() {
    const { text, offers } = this.parts.banner;
    const buttons = offers.map((offer) => button(offer.label, () => this.commands.accept(offer)));
    fill(this.banner, el("p", {}, text), el("div", { class: "buttons" }, ...buttons));
    this.banner.hidden = !text;
    this.element.classList.toggle("asking", offers.length > 0);
  }

  showOffers() {
    const { ending } = this.parts;
    this.commands.show();
    this.ending.hidden = !ending;
    this.element.classList.toggle("over", Boolean(ending));
    if (!ending) return;
    const lines = [ending.scores, ending.tally, ending.rematch].filter(Boolean);
    const words = [el("h2", {}, ending.result), ...lines.map((line) => el("p", {}, line))];
    fill(this.ending, el("div", {}, ...words), ...this.commands.afterGame());
  }

  /** @param {Line} line */
  takeNotice({ text, important, ends }) {
    this.unread = this.unread.filter((other) => other !== ends && other !== text);
    if (important) this.unread.push(text);
    const latest = this.unread.at(-1) ?? "";
    const dismiss = button(_("Dismiss"), () => this.takeNotice({ text: latest }));
    fill(this.notice, el("p", {}, latest), dismiss);
    this.notice.hidden = !latest;
  }
}
