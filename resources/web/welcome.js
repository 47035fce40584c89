// What comes before a table: the code, the name, or a reason to wait.

import { el, field, fill, gameIcon, setText } from "./dom.js";
import { reasonOf } from "./link.js";
import { recall, remember } from "./memory.js";
import { _ } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Link } from "./link.js" */
/** @import { Parts, Screen } from "./types.js" */

/**
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
function card(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return el("div", { class: "welcome" }, el("form", { class: "card", onsubmit }, ...children));
}

/**
 * @param {string} text
 * @returns {Screen}
 */
export function noticeScreen(text) {
  const notice = el("p", { role: "status" }, text);
  return { element: card(Boolean, gameIcon("qtgames"), notice), show() {} };
}

/**
 * @param {string} problem
 * @param {(code: string) => void} tryCode
 * @returns {Screen}
 */
export function codeScreen(problem, tryCode) {
  const code = el("input", { inputmode: "numeric", autocomplete: "off", autofocus: true });
  const element = card(
    () => tryCode(code.value.replace(/\D/g, "").slice(0, 6)),
    gameIcon("qtgames"),
    el("h1", {}, "qtgames"),
    el(
      "p",
      { class: "muted" },
      _("Type the six digits at the end of the address on the computer."),
    ),
    field(_("Code"), code),
    el("p", { class: "refusal", role: "alert" }, problem),
    el("button", { class: "primary" }, _("Continue")),
  );
  return { element, show() {} };
}

export class NameScreen {
  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    this.heading = el("header");
    this.name = el("input", { autocomplete: "nickname", enterkeyhint: "go", autofocus: true });
    this.name.value = recall("name");
    this.password = el("input", { type: "password", autocomplete: "off" });
    this.passwordField = field(_("Class password"), this.password);
    this.note = el("p", { class: "muted", role: "status" });
    this.problem = el("p", { class: "refusal", role: "alert" });
    this.join = el("button", { class: "primary" }, _("Join"));
    const fields = [field(_("Your name"), this.name), this.passwordField];
    const rest = [this.problem, this.join, this.note];
    this.element = card(() => this.send(), this.heading, ...fields, ...rest);
  }

  /** @param {Parts} parts */
  show({ welcome }) {
    const title = el("p", { class: "muted" }, welcome.title);
    fill(this.heading, gameIcon(welcome.game), el("h1", {}, welcome.name), title);
    this.passwordField.hidden = !welcome.password;
    setText(this.note, welcome.note);
    if (welcome.problem) setText(this.problem, welcome.problem);
  }

  async send() {
    const [name, password] = [this.name.value, this.password.value];
    this.join.disabled = true;
    setText(this.problem, "");
    try {
      await this.link.ask({ do: "name", name, password });
      remember("name", name.trim());
    } catch (error) {
      setText(this.problem, reasonOf(error));
    } finally {
      this.join.disabled = false;
    }
  }
}
