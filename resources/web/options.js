// Choosing a game and its options. The computer says which rows there are after each change.

import { el, field, fill, gameIcon, setText } from "./dom.js";
import { reasonOf } from "./link.js";
import { _ } from "./words.js";

/** @import { Link } from "./link.js" */
/** @import { Game } from "./types.js" */

/**
 * @typedef {object} Row
 * @property {"choice" | "switch" | "number"} kind
 * @property {string} title
 * @property {string} [about]
 * @property {string} name
 * @property {any} value
 * @property {{title: string, changes: object}[]} choices
 * @property {number} least
 * @property {number | null} most
 * @property {boolean} enabled
 * @property {boolean} front If not, it is behind More.
 */

export class OptionsForm {
  /**
   * @param {Link} link
   * @param {string} game Empty for the table's own.
   */
  constructor(link, game) {
    this.link = link;
    this.game = game;
    this.values = {};
    this.front = el("div", { class: "rows" });
    this.rest = el("div", { class: "rows" });
    this.more = el("details", { hidden: true }, el("summary", {}, _("More")), this.rest);
    this.problem = el("p", { class: "refusal", role: "alert" });
    this.element = el("div", {}, this.front, this.more, this.problem);
    this.settled = Promise.resolve();
    this.change({});
  }

  async chosen() {
    await this.settled;
    return { values: this.values };
  }

  /** @param {object} changes */
  change(changes) {
    this.settled = this.settled.then(async () => {
      try {
        const { game, values } = this;
        this.show(await this.link.ask({ do: "options", game, values, changes }));
        setText(this.problem, "");
      } catch (error) {
        setText(this.problem, reasonOf(error));
        this.draw();
      }
    });
  }

  /** @param {{values: object, rows: Row[]}} form */
  show({ values, rows }) {
    this.values = values;
    this.rows = rows;
    this.draw();
  }

  draw() {
    const rows = this.rows ?? [];
    const focused = document.activeElement?.getAttribute("aria-label");
    fill(this.front, ...rows.filter((row) => row.front).map((row) => this.field(row)));
    fill(this.rest, ...rows.filter((row) => !row.front).map((row) => this.field(row)));
    this.more.hidden = this.rest.childElementCount === 0;
    for (const control of this.element.querySelectorAll("input, select")) {
      if (control.getAttribute("aria-label") === focused)
        /** @type {HTMLElement} */ (control).focus();
    }
  }

  /** @param {Row} row */
  field(row) {
    const control = row.kind === "choice" ? this.select(row) : this.input(row);
    control.disabled = !row.enabled;
    control.title = row.about ?? "";
    return field(row.title, control);
  }

  /** @param {Row} row */
  select({ choices, value }) {
    const select = el("select", {}, ...choices.map(({ title }) => el("option", {}, title)));
    select.selectedIndex = value;
    select.onchange = () => this.change(choices[select.selectedIndex]?.changes ?? {});
    return select;
  }

  /** @param {Row} row */
  input({ kind, name, value, least, most }) {
    const number = { type: "number", inputmode: "numeric", min: least, max: most, value };
    const input = el("input", kind === "number" ? number : { type: "checkbox", checked: value });
    input.onchange = () =>
      this.change({ [name]: kind === "number" ? Number(input.value) : input.checked });
    return input;
  }
}

export class GameChooser {
  /**
   * @param {Link} link
   * @param {Game[]} games
   * @param {string} first
   * @param {(game: Game) => void} [onChoice]
   */
  constructor(link, games, first, onChoice = () => {}) {
    const blurb = el("p", { class: "muted" });
    const holder = el("div");
    this.options = new OptionsForm(link, first);
    const pick = (/** @type {Game} */ game) => {
      if (game.id !== this.options.game) this.options = new OptionsForm(link, game.id);
      setText(blurb, game.blurb);
      fill(holder, this.options.element);
      onChoice(game);
    };
    const cards = games.map((game) => {
      const checked = game.id === first;
      const radio = { type: "radio", name: "game", checked, onchange: () => pick(game) };
      if (checked) pick(game);
      return el("label", {}, el("input", radio), gameIcon(game.id), game.title);
    });
    const group = { class: "games", role: "radiogroup", "aria-label": _("Game") };
    this.element = el("div", { class: "rows" }, el("div", group, ...cards), blurb, holder);
  }

  async chosen() {
    return { game: this.options.game, ...(await this.options.chosen()) };
  }
}
