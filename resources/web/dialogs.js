// Questions, in a sheet over the page. The game goes on behind them.

import { button, el, setText } from "./dom.js";
import { reasonOf } from "./link.js";
import { _ } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens at once. A tap beside it, or Escape, closes it.
 * @param {string} title
 * @param {Child[]} children
 */
export function sheet(title, ...children) {
  const body = el("div", { class: "sheet" }, el("h2", {}, title), ...children);
  const dialog = el("dialog", { "aria-label": title }, body);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} question
 * @param {string[]} labels
 * @returns {Promise<number | null>} Which was chosen, or null.
 */
export function choose(question, ...labels) {
  return new Promise((done) => {
    const answer = (/** @type {number | null} */ index) => () => {
      done(index);
      dialog.close();
    };
    const choices = labels.map((label, index) => button(label, answer(index)));
    const cancel = button(_("Cancel"), answer(null), { class: "quiet", autofocus: true });
    const dialog = sheet(question, el("div", { class: "choices" }, ...choices, cancel));
    dialog.addEventListener("close", () => done(null));
  });
}

/**
 * Some fields and a button. It stays open, with the reason, while `submit` is refused.
 * @param {string} title
 * @param {string} label
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} fields
 */
export function form(title, label, submit, ...fields) {
  const problem = el("p", { class: "refusal", role: "alert" });
  const send = el("button", { class: "primary" }, label);
  const cancel = button(_("Cancel"), () => dialog.close());
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      setText(problem, reasonOf(error));
    } finally {
      send.disabled = false;
    }
  };
  const buttons = el("div", { class: "buttons" }, cancel, send);
  const dialog = sheet(title, el("form", { onsubmit }, ...fields, problem, buttons));
  return dialog;
}
