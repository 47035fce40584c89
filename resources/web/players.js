// A card for each person at the table.

import { el, fill } from "./dom.js";
import { _, ngettext } from "./words.js";

/** @import { Clock, Player } from "./types.js" */

const WATCHERS_NAMED = 4;

export class Players {
  constructor() {
    this.cards = el("ul", { "aria-label": _("Players") });
    this.watchers = el("p", { class: "watchers" });
    this.element = el("section", { class: "players" }, this.cards, this.watchers);
  }

  /** @param {Player[]} players */
  show(players) {
    const seated = players.filter((one) => one.seated);
    const names = players.filter((one) => !one.seated).map((one) => one.name);
    this.cards.classList.toggle("many", seated.length > 2);
    fill(this.cards, ...seated.map(card));
    fill(this.watchers, names.length > 0 && watching(names));
  }
}

/** @param {string[]} names */
function watching(names) {
  return names.length > WATCHERS_NAMED
    ? ngettext("{count} watching", "{count} watching", names.length)
    : _("Watching: {names}", { names: names.join(", ") });
}

/** @param {Player} player */
function card(player) {
  const notes = [
    player.at_this_screen && _("you"),
    player.host && _("host"),
    player.level && _("bot"),
    !player.present && _("away"),
    player.out && _("resigned"),
  ].filter(Boolean);
  const score = player.score ?? (player.wins || null);
  const classes = [
    "player",
    player.to_move && "to-move",
    player.winner && "winner",
    (!player.present || player.out) && "absent",
  ];
  return el(
    "li",
    {
      class: classes.filter(Boolean).join(" "),
      "--colour": player.colour,
      "aria-current": player.to_move && "true",
    },
    el("span", { class: "avatar", "aria-hidden": "true" }, player.initial),
    el(
      "span",
      { class: "who" },
      el("bdi", {}, player.winner && "★ ", player.name),
      el(
        "small",
        {},
        player.piece && el("i", { class: "piece", "data-piece": player.piece }),
        ...player.clocks.map(clock).reverse(),
        el("span", { class: "notes" }, notes.join(", ")),
      ),
    ),
    score !== null && el("b", { class: "score" }, String(score)),
  );
}

/** @param {Clock} clock */
function clock({ seconds, running, low, penalty }) {
  const whole = Math.abs(seconds);
  const two = (/** @type {number} */ number) => String(Math.floor(number)).padStart(2, "0");
  const minutes = whole >= 3600 ? `${Math.floor(whole / 3600)}:${two((whole / 60) % 60)}` : null;
  const text = `${seconds < 0 ? "−" : ""}${minutes ?? Math.floor(whole / 60)}:${two(whole % 60)}`;
  const classes = `clock${running ? " running" : ""}${low ? " low" : ""}${penalty ? " late" : ""}`;
  return el("span", { class: classes, role: "timer" }, penalty ? `${text} (−${penalty})` : text);
}
