// The face of a tile, and its name for a screen reader.

import { el } from "../../dom.js";
import { _ } from "../../words.js";
import { BLANK, kindOf } from "./draft.js";

/** @import { Kinds } from "./types.js" */

/**
 * @param {Kinds} kinds
 * @param {string} letter
 */
export function tileFace(kinds, letter) {
  const blank = kindOf(letter) === BLANK;
  const face = letter === BLANK ? "" : (kinds[letter.toUpperCase()]?.face ?? "");
  const value = kinds[kindOf(letter)]?.value ?? 0;
  const classes = ["tile", blank && "blank", face.length > 1 && "long"];
  return el(
    "span",
    { class: classes.filter(Boolean).join(" "), "aria-hidden": "true" },
    el("b", {}, face),
    (!blank || value > 0) && el("small", {}, String(value)),
  );
}

/**
 * @param {Kinds} kinds
 * @param {string} letter
 */
export function tileName(kinds, letter) {
  if (letter === BLANK) return _("blank");
  const face = kinds[letter.toUpperCase()]?.face ?? "";
  return kindOf(letter) === BLANK ? _("blank {letter}", { letter: face }) : face;
}

/**
 * @param {Kinds} kinds
 * @param {string} letter
 * @param {() => unknown} onclick
 */
export function tileButton(kinds, letter, onclick) {
  const attributes = { type: "button", class: "slot", "aria-label": tileName(kinds, letter) };
  return el("button", { ...attributes, onclick }, tileFace(kinds, letter));
}
