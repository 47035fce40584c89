// A server's lobby: its tournaments, its sessions, and a way to make one.

import { choose, form, sheet } from "./dialogs.js";
import { button, el, field, gameIcon, setText } from "./dom.js";
import { reasonOf } from "./link.js";
import { remember } from "./memory.js";
import { GameChooser } from "./options.js";
import { _ } from "./words.js";

/** @import { Link } from "./link.js" */
/** @import { Lobby, Parts, Request, Session, Tournament } from "./types.js" */

export class LobbyScreen {
  /**
   * @param {Link} link
   * @param {Parts} parts
   */
  constructor(link, parts) {
    this.link = link;
    this.parts = parts;
    this.me = button("", () => this.rename(), { class: "quiet" });
    this.announcement = el("p", { class: "banner", role: "alert" });
    this.problem = el("p", { class: "refusal", role: "alert" });
    this.tournaments = el("div", { class: "list" });
    this.sessions = el("ul", { class: "list", "aria-label": _("Sessions") });
    this.empty = el("p", { class: "muted" });
    this.oversight = el("p", { class: "muted small" });
    this.create = button(_("New Session"), () => this.newSession(), { class: "primary" });
    /** @type {Map<string, {shown: string, element: HTMLElement}>} */
    this.rows = new Map();
    this.element = el(
      "div",
      { class: "lobby" },
      el("header", {}, gameIcon("qtgames"), el("h1", {}, "qtgames"), this.me),
      this.announcement,
      this.problem,
      this.tournaments,
      el("header", {}, el("h2", {}, _("Sessions")), this.create),
      this.sessions,
      this.empty,
      this.oversight,
    );
    remember("table", "");
  }

  /** @param {Parts} parts */
  show(parts) {
    const { lobby } = parts;
    if (lobby.problem || this.parts.lobby.problem) setText(this.problem, lobby.problem);
    this.parts = parts;
    setText(this.me, _("Playing as {name}", { name: lobby.me }));
    setText(this.announcement, lobby.announcement);
    setText(this.oversight, lobby.oversight);
    setText(this.empty, lobby.sessions.length > 0 ? "" : emptiness(lobby));
    this.announcement.hidden = !lobby.announcement;
    this.create.hidden = !lobby.canCreate;
    const known = this.rows;
    this.rows = new Map();
    /** A row that is the same stays, so that a change elsewhere never steals a tap or the focus. */
    const row = (
      /** @type {string} */ id,
      /** @type {object} */ data,
      /** @type {() => HTMLElement} */ make,
    ) => {
      const [shown, old] = [JSON.stringify(data), known.get(id)];
      const element = old?.shown === shown ? old.element : make();
      this.rows.set(id, { shown, element });
      return element;
    };
    place(
      this.tournaments,
      lobby.tournaments.map((one) => row(one.id, one, () => this.tournament(one))),
    );
    place(
      this.sessions,
      lobby.sessions.map((one) => row(one.instance, one, () => this.session(one))),
    );
  }

  /** @param {Request} request */
  async attempt(request) {
    setText(this.problem, "");
    try {
      await this.link.ask(request);
    } catch (error) {
      setText(this.problem, reasonOf(error));
      this.problem.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Session} session */
  session(session) {
    const about = [session.title, session.secure ? _("Secure") : session.players.join(", ")];
    const small = el("small", { class: "muted" }, about.filter(Boolean).join(" · "));
    return el(
      "li",
      { class: "row" },
      gameIcon(session.game),
      el("div", {}, el("b", {}, session.name), small),
      el(
        "span",
        { class: "ways-in" },
        button(_("Watch"), () => this.join(session, true)),
        session.canJoin && button(_("Join"), () => this.join(session, false), { class: "primary" }),
      ),
    );
  }

  /**
   * @param {Session} session
   * @param {boolean} watch
   */
  join({ instance, name, secure }, watch) {
    if (!secure) {
      this.attempt({ do: "join", instance, watch });
      return;
    }
    const password = el("input", { type: "password", autocomplete: "off" });
    const submit = () => this.link.ask({ do: "join", instance, watch, password: password.value });
    const label = watch ? _("Watch") : _("Join");
    form(name, label, submit, this.warning(), field(_("Password"), password));
  }

  warning() {
    const text = _(
      "This page is not encrypted, so someone on this network could read the password and the game. The table will be told.",
    );
    return el("p", { class: "muted small" }, this.parts.lobby.encrypted ? "" : text);
  }

  newSession() {
    const { games = [], lobby } = this.parts;
    const [name, password] = [el("input"), el("input", { type: "password", autocomplete: "off" })];
    let suggested = "";
    const chooser = new GameChooser(this.link, games, games[0]?.id ?? "", (game) => {
      if (name.value === suggested) name.value = suggested = lobby.names[game.id] ?? "";
    });
    const warning = this.warning();
    warning.hidden = true;
    password.oninput = () => {
      warning.hidden = !password.value;
    };
    const submit = async () =>
      this.link.ask({
        do: "create",
        name: name.value,
        password: password.value,
        ...(await chooser.chosen()),
      });
    const fields = [field(_("Session name"), name), field(_("Password, if any"), password)];
    const rest = el("div", { class: "rows" }, ...fields, warning);
    form(_("New Session"), _("Create"), submit, chooser.element, rest);
  }

  rename() {
    const name = el("input", { value: this.parts.lobby.me, autocomplete: "nickname" });
    const submit = async () => {
      await this.link.ask({ do: "name", name: name.value });
      remember("name", name.value.trim());
    };
    form(_("Change Name"), _("OK"), submit, field(_("Your name"), name));
  }

  /** @param {Tournament} tournament */
  tournament(tournament) {
    const { id, name, game, summary, status, table } = tournament;
    const enter = (/** @type {boolean} */ entering) =>
      this.attempt({ do: "tournament", tournament: id, entering });
    const withdraw = async () => {
      const question = _("Withdraw from {name}? A game that you are playing is lost.", { name });
      if ((await choose(question, _("Withdraw"))) !== null) await enter(false);
    };
    const go = () => this.attempt({ do: "join", instance: table });
    return el(
      "section",
      { class: "tournament", "aria-label": name },
      el(
        "div",
        { class: "row" },
        gameIcon(game),
        el("div", {}, el("b", {}, name), el("small", { class: "muted" }, summary)),
        tournament.canEnter && button(_("Sign Up"), () => enter(true), { class: "primary" }),
        tournament.entered && button(_("Withdraw"), withdraw),
      ),
      el("p", { class: "status" }, status),
      table && button(_("Go to Your Table"), go, { class: "primary" }),
      el("ul", { class: "pairings" }, ...tournament.round.map((one) => this.pairing(one))),
      tournament.standings.length > 0 && standings(tournament),
      tournament.tieBreaks && el("p", { class: "muted small" }, tournament.tieBreaks),
      tournament.faults.length > 0 && button(_("Programs' Faults"), () => this.fault(tournament)),
    );
  }

  /** @param {Tournament} tournament */
  async fault({ id, faults }) {
    const chosen = await choose(_("Programs' Faults"), ...faults.map((one) => one.title));
    const fault = chosen === null ? undefined : faults[chosen];
    if (!fault) return;
    const transcript = el("pre", { class: "transcript", tabindex: 0 });
    const close = button(_("Close"), () => dialog.close());
    const dialog = sheet(fault.title, transcript, close);
    const request = { do: "faults", tournament: id, round: fault.round, table: fault.table };
    setText(transcript, String(await this.link.ask(request).catch(reasonOf)));
  }

  /** @param {Tournament["round"][number]} pairing */
  pairing({ first, second, score, note, table }) {
    const watch = () => this.attempt({ do: "join", instance: table, watch: true });
    const names = el("span", {}, el("bdi", {}, first), second && " – ", el("bdi", {}, second));
    const outcome = el("small", { class: "muted" }, [score, note].filter(Boolean).join(" · "));
    return el("li", {}, names, table ? button(_("Watch"), watch, { class: "quiet" }) : outcome);
  }
}

/** @param {Lobby} lobby */
function emptiness(lobby) {
  return lobby.canCreate
    ? _("Nobody is playing yet. Make a session, and the others will see it here.")
    : _("Nobody is playing yet. The server's owner makes the sessions here.");
}

/** @param {Tournament} tournament */
function standings({ headings, standings, me }) {
  const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    el("tr", { class: cells[1] === me && "me" }, ...cells.map((text) => el(tag, {}, text)));
  const table = el("table", { "aria-label": _("Standings") }, line("th", headings));
  table.append(...standings.map((cells) => line("td", cells)));
  return el("div", { class: "standings", tabindex: 0 }, table);
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
function place(list, rows) {
  for (const old of [...list.children]) {
    if (!rows.some((row) => row === old)) old.remove();
  }
  rows.forEach((row, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}
