// The board's words: the feed of hits, the line after one, the dashboard, and what is spoken.

import { el, fill, setText } from "../../dom.js";
import { _ } from "../../words.js";
import { colourOf, css } from "./paint.js";

/** @import { Hit, Sent } from "./types.js" */

const NEWS_MS = 1800;

export class Readouts {
  constructor() {
    this.feed = el("ol", { class: "feed", "aria-label": _("Latest hits") });
    this.news = el("div", { class: "news", "aria-hidden": "true" });
    this.result = el("p", { class: "result", "aria-hidden": "true" });
    this.spoken = el("p", { class: "spoken", role: "status" });
    this.gauge = el("span", { class: "gauge" });
    this.readiness = el("bdi", { class: "readiness" });
    this.goal = el("span");
    this.legend = el("span", { class: "legend" });
    this.dashboard = el(
      "p",
      { class: "dashboard" },
      this.gauge,
      this.readiness,
      this.goal,
      this.legend,
    );
    this.newsTimer = 0;
  }

  /**
   * @param {Sent} sent
   * @param {Sent | null} before
   * @param {Hit[]} hits Those that are new.
   * @param {boolean} seated
   */
  show(sent, before, hits, seated) {
    const { reload, maze } = sent;
    if (sent.hits !== before?.hits)
      fill(this.feed, ...sent.hits.map((hit) => line(sent, hit)).reverse());
    if (reload !== before?.reload) {
      const bar = (/** @type {unknown} */ _none, /** @type {number} */ n) =>
        el("i", { class: n < maze.reloadTicks - reload && "full" });
      fill(this.gauge, ...Array.from({ length: maze.reloadTicks }, bar));
      this.dashboard.classList.toggle("ready", reload === 0);
    }
    const readiness = reload ? _("Reloading") : _("Ready to fire");
    setText(this.readiness, seated ? readiness : sent.viewer);
    setText(this.goal, sent.goal);
    setText(this.result, sent.result);
    const mine = hits.filter((hit) => hit.news).at(-1);
    if (mine) this.tell(mine.news, mine.victim === sent.viewer);
    if (hits.length > 0 || sent.spoken !== before?.spoken) {
      // A hit between two others is the least urgent, and so comes last.
      const overheard = hits.filter((hit) => !hit.news).at(-1);
      const sentences = [mine?.news, sent.spoken, overheard?.pieces.map(([text]) => text).join("")];
      setText(this.spoken, sentences.filter(Boolean).join(" "));
    }
  }

  /** @param {boolean} seated */
  showKeys(seated) {
    const own = [
      [_("Step"), "↑", "↓"],
      [_("Turn"), "←", "→"],
      [_("Fire"), _("Space")],
    ];
    const keys = [
      ...(seated ? own : [[_("Follow another player"), "←", "→"]]),
      [_("Chat"), _("Enter")],
      [_("Swap views"), "V"],
      [_("Leave"), "Q"],
    ];
    const entry = (/** @type {string[]} */ [meaning, ...caps]) =>
      el("span", {}, ...caps.map((cap) => el("kbd", {}, cap)), meaning);
    fill(this.legend, ...keys.map(entry));
  }

  /**
   * @param {string} text
   * @param {boolean} bad
   */
  tell(text, bad) {
    fill(this.news, el("p", { class: bad && "bad" }, el("span", {}, text)));
    if (bad && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    clearTimeout(this.newsTimer);
    this.newsTimer = setTimeout(() => fill(this.news), NEWS_MS);
  }
}

/**
 * @param {Sent} sent
 * @param {Hit} hit
 */
function line(sent, { pieces }) {
  const named = (/** @type {string} */ name) =>
    el("bdi", { "--colour": css(colourOf(sent, name), 1.25) }, name);
  return el("li", {}, ...pieces.map(([text, isName]) => (isName ? named(text) : text)));
}
