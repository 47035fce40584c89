// Beside the status line: what a play scores, and the words that the host has to judge.

import { button, el, fill, setText } from "../../dom.js";
import { _ } from "../../words.js";

/** @import { Card } from "./types.js" */

export class ScoreCard {
  constructor() {
    this.element = el("div", { class: "score-card", role: "status" });
    this.shown = "";
  }

  /**
   * @param {Card} card
   * @param {boolean} drafting
   */
  show(card, drafting) {
    this.element.classList.toggle("drafting", drafting);
    if (JSON.stringify(card) === this.shown) return;
    this.shown = JSON.stringify(card);
    const { title, total, items, note } = card;
    // There may be no room for them all, so those that spoil the play come first.
    const bad = items.filter(([, , tone]) => tone === "bad");
    const words = [...new Set([...bad, ...items])].flatMap(([text, points, tone], index) => [
      index > 0 && " · ",
      el("span", { class: tone === "bad" ? "refusal" : tone }, `${text}\u00a0${points}`),
    ]);
    const lines = [
      el("bdi", {}, title),
      words.length > 0 && el("p", { class: "played" }, ...words),
      note && el("p", { class: "muted" }, note),
    ];
    fill(this.element, el("div", {}, ...lines), total && el("strong", {}, total));
    this.element.hidden = !title;
  }
}

/** Every word starts ticked. It is no dialog, so the rest of the table stays live. */
export class JudgingCard {
  /** @param {(move: string) => unknown} play */
  constructor(play) {
    this.play = play;
    const label = _("Judge the words");
    this.element = el("div", { class: "banner judging", role: "group", "aria-label": label });
    this.shown = "";
  }

  /** @param {string[]} words */
  show(words) {
    this.element.hidden = words.length === 0;
    if (String(words) === this.shown) return;
    this.shown = String(words);
    const advice = el("p", { role: "alert" });
    const bad = () => words.filter((_word, index) => !boxes[index]?.checked);
    const onchange = () => {
      setText(advice, bad().length > 0 ? _("This rejects the play.") : _("Untick any bad word."));
    };
    const boxes = words.map(() => el("input", { type: "checkbox", checked: true, onchange }));
    const answer = () => this.play(bad().length > 0 ? `decline ${bad().join(" ")}` : "accept");
    const labels = words.map((word, index) => el("label", {}, boxes[index], word));
    fill(this.element, advice, ...labels, button(_("Confirm"), answer, { class: "primary" }));
    onchange();
  }
}
