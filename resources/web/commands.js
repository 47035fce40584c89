// The table's commands: a few as buttons, and all of them in the menu.

import { choose, form, sheet } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { reasonOf } from "./link.js";
import { GameChooser, OptionsForm } from "./options.js";
import { _ } from "./words.js";

/** @import { TableScreen } from "./table.js" */
/** @import { Offer } from "./types.js" */

const IN_THE_BAR = ["sit", "start", "end_game"];
const AFTER_A_GAME = ["rematch", "another_game"];

export class Commands {
  /** @param {TableScreen} table */
  constructor(table) {
    this.table = table;
    this.bar = el("span", { class: "buttons" });
  }

  /** @returns {Record<string, [string, () => unknown]>} In the order of the menu. */
  all() {
    const order = (/** @type {string} */ command) => () => this.order(command);
    const stop = () => this.confirmed(_("End this game for everyone?"), _("Stop"), "stop");
    const resign = () => this.confirmed(_("Resign this game?"), _("Resign"), "resign");
    const { pause, allow_chat: chat } = this.table.parts.commands;
    return {
      sit: [_("Sit Down"), order("sit")],
      start: [_("Start"), order("start")],
      rematch: [_("Rematch"), order("rematch")],
      hint: [_("Hint"), () => this.hint()],
      take_back: [_("Take Back"), order("take_back")],
      resign: [_("Resign"), resign],
      pause: [pause ? _("Resume") : _("Pause"), order("pause")],
      stop: [_("Stop Game"), stop],
      end_game: [_("End Game"), stop],
      another_game: [_("Another Game"), () => this.anotherGame()],
      choose_bot: [_("Add Bot"), () => this.addBot()],
      options: [_("Options"), () => this.options()],
      stand: [_("Stand Up to Watch"), order("stand")],
      allow_chat: [chat ? _("Turn Chat Off") : _("Turn Chat On"), order("allow_chat")],
      kick: [_("Remove a Player"), () => this.kick()],
    };
  }

  /** @param {string[]} names */
  buttons(names) {
    const { commands, games } = this.table.parts;
    const offered = (/** @type {string} */ name) =>
      name in commands && names.includes(name) && (name !== "another_game" || games);
    return Object.entries(this.all())
      .filter(([name]) => offered(name))
      .map(([name, [label, action]]) => button(label, action, { "data-command": name }));
  }

  show() {
    const { ending, players } = this.table.parts;
    const alone = !ending && players.filter((one) => one.seated).length < 2;
    const names = ending ? ["sit"] : [...IN_THE_BAR, ...(alone ? ["choose_bot"] : [])];
    fill(this.bar, ...this.buttons(names));
  }

  afterGame() {
    return this.buttons(AFTER_A_GAME);
  }

  openMenu() {
    const { ending, table } = this.table.parts;
    const names = Object.keys(this.all()).filter((name) => name !== "start" || !ending);
    const own = (this.table.board?.commands?.() ?? []).map((one) => button(...one));
    const buttons = [...own, ...this.buttons(names), button(_("Leave"), () => this.leave())];
    const close = button(_("Close"), Boolean, { class: "quiet" });
    const menu = sheet(table.name, el("div", { class: "choices" }, ...buttons, close));
    for (const one of [...buttons, close]) one.addEventListener("click", () => menu.close());
  }

  /**
   * @param {string} command
   * @param {object} [more]
   */
  order(command, more = {}) {
    return this.table.attempt({ do: "command", command, ...more });
  }

  /**
   * @param {string} question
   * @param {string} answer
   */
  async confirm(question, answer) {
    const separately = _("You are cut off from the table, so you would be going on separately.");
    const text = this.table.parts.table.cutOff ? `${question} ${separately}` : question;
    return (await choose(text, answer)) !== null;
  }

  /**
   * @param {string} question
   * @param {string} answer
   * @param {string} command
   */
  async confirmed(question, answer, command) {
    if (await this.confirm(question, answer)) await this.order(command);
  }

  /** @param {Offer} offer */
  async accept({ label, move, request, confirm }) {
    if (confirm && !(await this.confirm(confirm, label))) return;
    if (move) await this.table.play(move);
    else if (request) await this.table.attempt(request);
  }

  async hint() {
    const { table } = this;
    const position = String(table.parts.at.slice(0, 2));
    table.remark(_("Thinking…"));
    try {
      const hints = await table.link.ask({ do: "command", command: "hint" });
      if (position === String(table.parts.at.slice(0, 2))) table.showHints(hints);
    } catch (error) {
      table.remark(reasonOf(error), { refusal: true });
    }
  }

  async addBot() {
    const chosen = await choose(_("Add Bot"), _("Easy"), _("Medium"), _("Hard"));
    if (chosen !== null) await this.order("add_bot", { level: ["easy", "medium", "hard"][chosen] });
  }

  async kick() {
    const names = this.table.parts.players.filter((one) => !one.at_this_screen).map((p) => p.name);
    const name = names[(await choose(_("Remove a Player"), ...names)) ?? -1];
    if (name && (await this.confirm(_("Remove {name} from the session?", { name }), _("Remove")))) {
      await this.order("kick", { name });
    }
  }

  options() {
    const options = new OptionsForm(this.table.link, "");
    const submit = async () =>
      this.table.link.ask({ do: "configure", ...(await options.chosen()) });
    form(_("Options"), _("OK"), submit, options.element);
  }

  anotherGame() {
    const { link, parts } = this.table;
    const chooser = new GameChooser(link, parts.games ?? [], parts.table.game);
    const submit = async () => link.ask({ do: "another_game", ...(await chooser.chosen()) });
    form(_("Another Game"), _("Play"), submit, chooser.element);
  }

  async leave() {
    const { playing, live } = this.table.parts.table;
    if (playing && live) {
      const question = _("This game is not over. Keep your seat, to continue it later?");
      const chosen = await choose(question, _("Keep Seat"), _("Resign"));
      if (chosen === null || (chosen === 1 && !(await this.order("resign")))) return;
    }
    await this.table.attempt({ do: "leave" });
  }
}
