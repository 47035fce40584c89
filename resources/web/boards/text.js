// The board of a game that brings none: its text, and a box to type moves in.

import { el, field, setText } from "../dom.js";
import { _ } from "../words.js";

/** @import { BoardHost, Parts } from "../types.js" */

export default class TextBoard {
  /** @param {BoardHost} host */
  constructor(host) {
    this.text = el("pre", { tabindex: 0 });
    const move = el("input", { autocapitalize: "off", autocomplete: "off", spellcheck: "false" });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      if (await host.play(move.value)) move.value = "";
    };
    const play = el("button", { class: "primary" }, _("Play"));
    this.form = el("form", { onsubmit }, field(_("Move"), move), play);
    this.element = el("div", { class: "board text" }, this.text, this.form);
  }

  /**
   * @param {{text: string}} board
   * @param {Parts} parts
   */
  show({ text }, { table }) {
    setText(this.text, text);
    this.form.hidden = !(table.live && table.buttons);
  }
}
