// Moves, chat and events. On a small screen they stay folded until one is tapped.

import { button, el, fill } from "./dom.js";
import { _ } from "./words.js";

/** @import { Line, Parts } from "./types.js" */

const MOST_LINES = 200;
const ROOMY = matchMedia("(min-width: 700px) and (min-height: 560px) and (orientation: landscape)");

/** @typedef {{title: string, tab: HTMLButtonElement, panel: HTMLElement, unread: number}} Tab */

export class Tabs {
  /** @param {(text: string, to: string | null) => Promise<boolean>} say */
  constructor(say) {
    /** @type {Tab[]} */
    this.all = [];
    /** @type {Tab | null} */
    this.open = null;
    this.me = "";
    this.strip = el("div", { class: "strip", role: "tablist" });
    this.element = el("section", { class: "tabs" }, this.strip);
    this.moveList = el("ol", { class: "moves scroll", tabindex: 0, "aria-label": _("Moves") });
    this.chatLog = el("div", { class: "scroll", role: "log", "aria-label": _("Messages") });
    this.eventLog = el("div", { class: "scroll muted", tabindex: 0 });
    this.entry = el("input", { "aria-label": _("Message"), maxlength: 2000, enterkeyhint: "send" });
    this.to = el("select", { "aria-label": _("Send to") });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const text = this.entry.value;
      this.entry.value = "";
      if (text.trim() && !(await say(text, this.to.value || null))) this.entry.value ||= text;
    };
    this.send = el("button", {}, _("Send"));
    const write = el("form", { onsubmit, autocomplete: "off" }, this.to, this.entry, this.send);
    this.moves = this.add(_("Moves"), this.moveList);
    this.chat = this.add(_("Chat"), el("div", { class: "chat" }, this.chatLog, write));
    this.events = this.add(_("Events"), this.eventLog);
    this.moves.tab.hidden = this.events.tab.hidden = true;
    this.select(ROOMY.matches ? this.chat : null);
  }

  /**
   * @param {string} title
   * @param {HTMLElement} content
   */
  add(title, content) {
    const toggle = () => this.select(this.open === made && !ROOMY.matches ? null : made);
    const tab = button(title, toggle, { role: "tab", "aria-selected": "false" });
    const panel = el("div", { role: "tabpanel", "aria-label": title, hidden: true }, content);
    /** @type {Tab} */
    const made = { title, tab, panel, unread: 0 };
    this.all.push(made);
    this.strip.append(tab);
    this.element.append(panel);
    return made;
  }

  /** @param {Tab | null} chosen */
  select(chosen) {
    this.open = chosen;
    this.element.classList.toggle("open", chosen !== null);
    for (const one of this.all) {
      one.tab.setAttribute("aria-selected", String(one === chosen));
      one.panel.hidden = one !== chosen;
    }
    if (!chosen) return;
    this.count(chosen, -chosen.unread);
    for (const list of [this.moveList, this.chatLog, this.eventLog]) list.scrollTo(0, 1e9);
  }

  /**
   * @param {Tab} tab
   * @param {number} more
   */
  count(tab, more) {
    tab.unread += more;
    fill(tab.tab, tab.title, tab.unread > 0 && el("b", { class: "unread" }, String(tab.unread)));
  }

  /** @param {Parts["moves"]} moves */
  showMoves(moves) {
    const rows = moves.map(([number, player, text, points]) =>
      el(
        "li",
        {},
        el("small", {}, String(number)),
        el("bdi", {}, player),
        el("span", {}, text),
        el("b", {}, points === null ? "" : String(points)),
      ),
    );
    keepToEnd(this.moveList, () => fill(this.moveList, ...rows));
    this.moves.tab.hidden = moves.length === 0;
    if (this.moves.tab.hidden && this.open === this.moves) this.select(this.chat);
  }

  /**
   * @param {Parts["chat"]} chat
   * @param {string} me
   */
  showChat({ others, closed }, me) {
    // One who has left stays chosen, so that a private line never goes to everyone by surprise.
    const chosen = this.to.value;
    const names = [...new Set([...others, chosen])].filter(Boolean);
    const options = names.map((name) => el("option", { value: name }, name));
    fill(this.to, el("option", { value: "" }, _("All")), ...options);
    this.to.value = chosen;
    this.to.hidden = names.length < 2 && !chosen;
    this.me = me;
    this.entry.placeholder = closed || _("Say something");
    this.entry.disabled = this.send.disabled = Boolean(closed);
  }

  clearLines() {
    fill(this.chatLog);
    fill(this.eventLog);
  }

  /** @param {Line[]} news */
  countUnread(news) {
    const said = news.filter(({ sender }) => sender !== undefined && sender !== this.me);
    if (this.open !== this.chat) this.count(this.chat, said.length);
  }

  /** @param {Line[]} lines */
  addLines(lines) {
    for (const { text, sender, to } of lines) {
      if (sender === undefined) {
        append(this.eventLog, el("p", {}, text));
        this.events.tab.hidden = false;
        continue;
      }
      const who = to ? _("{sender} to {reader}", { sender, reader: to }) : sender;
      const said = el("bdi", {}, text);
      append(this.chatLog, el("p", { class: to && "private" }, el("b", {}, who), " ", said));
    }
  }
}

/**
 * @param {HTMLElement} log
 * @param {HTMLElement} line
 */
function append(log, line) {
  keepToEnd(log, () => log.append(line));
  if (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
}

/**
 * Someone who has scrolled back is left where they are.
 * @param {HTMLElement} list
 * @param {() => void} change
 */
function keepToEnd(list, change) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
  change();
  if (atEnd) list.scrollTo(0, list.scrollHeight);
}
