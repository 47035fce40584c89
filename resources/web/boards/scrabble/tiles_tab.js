// The Tiles tab: looking a word up, the bag, the unseen tiles and the keys.

import { button, el, fill, setText } from "../../dom.js";
import { reasonOf } from "../../link.js";
import { _ } from "../../words.js";

/** @import { BoardHost } from "../../types.js" */
/** @import { Position } from "./types.js" */

export class TilesTab {
  /** @param {BoardHost} host */
  constructor(host) {
    this.host = host;
    this.title = _("Tiles");
    this.shown = "";
    this.figures = el("p", { class: "figures" });
    this.counts = el("ul", { class: "unseen", "aria-label": _("Unseen tiles") });
    this.query = el("input", {
      "aria-label": _("Look up a word"),
      maxlength: 45,
      autocomplete: "off",
      autocorrect: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      oninput: () => this.lookUp(),
    });
    this.answer = el("div", { class: "found", role: "status" });
    this.inForce = el("p", { class: "muted" });
    const keys = _(
      "Click a square and type. Space turns the arrow, Shift uses a blank, ' adds an accent, Esc takes tiles back and Enter plays the word.",
    );
    this.keys = el("p", { class: "muted keys" }, keys);
    const parts = [this.figures, this.counts, this.query, this.answer, this.inForce, this.keys];
    this.element = el("div", { class: "scroll tiles-tab" }, ...parts);
  }

  /** @param {Position} position */
  show({ bag, unseen, kinds, words, may }) {
    this.keys.hidden = !may.arrange;
    const shown = JSON.stringify([bag, unseen, words]);
    if (shown === this.shown) return;
    this.shown = shown;
    const total = Object.values(unseen).reduce((sum, count) => sum + count, 0);
    fill(
      this.figures,
      el("span", {}, _("In the bag: {count}", { count: bag })),
      el("span", {}, _("Unseen: {count}", { count: total })),
    );
    const counts = Object.entries(kinds).map(([kind, { face }]) =>
      el("li", { class: !unseen[kind] && "gone" }, `${face} `, el("b", {}, `${unseen[kind] ?? 0}`)),
    );
    fill(this.counts, ...counts);
    setText(this.inForce, words.inForce);
    this.query.disabled = words.secret;
    this.query.placeholder = words.secret
      ? _("No look-up until the game ends")
      : _("Look up a word");
    if (words.secret) this.query.value = "";
    this.lookUp();
  }

  async lookUp({ overrule = false } = {}) {
    const word = this.query.value;
    if (!word) return fill(this.answer);
    try {
      if (overrule) await this.host.ask({ ask: "overrule", word });
      const { text, good, definition, offer } = await this.host.ask({ ask: "look_up", word });
      if (word !== this.query.value) return;
      fill(
        this.answer,
        el("p", { class: !good && "refusal" }, text),
        offer && button(offer, () => this.lookUp({ overrule: true })),
        definition && el("p", { class: "muted" }, definition),
      );
    } catch (error) {
      fill(this.answer, el("p", { class: "refusal" }, reasonOf(error)));
    }
    if (document.activeElement === this.query) this.answer.scrollIntoView({ block: "nearest" });
  }
}
