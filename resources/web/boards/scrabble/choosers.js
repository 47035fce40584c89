// The questions of a turn, each in a sheet: a blank's letter, a swap, a pass and the hints.

import { choose, sheet } from "../../dialogs.js";
import { button, el } from "../../dom.js";
import { _, ngettext } from "../../words.js";
import { BLANK } from "./draft.js";
import { tileButton } from "./tiles.js";

/** @import { Kinds, Position } from "./types.js" */

/**
 * @template T
 * @param {string} title
 * @param {(answer: (value: T | null) => void) => HTMLElement[]} content
 * @returns {Promise<T | null>} Null if it was closed with no answer.
 */
function ask(title, content) {
  return new Promise((done) => {
    const answer = (/** @type {T | null} */ value) => {
      dialog.close();
      done(value);
    };
    const dialog = sheet(title, ...content(answer));
    dialog.classList.add("scrabble-sheet");
    dialog.addEventListener("close", () => done(null));
  });
}

/** @param {(value: null) => void} answer */
const cancel = (answer) => button(_("Cancel"), () => answer(null));

/**
 * @param {Kinds} kinds
 * @returns {Promise<string | null>}
 */
export function chooseLetter(kinds) {
  return ask(_("Which letter is the blank?"), (answer) => {
    const letters = Object.keys(kinds).filter((kind) => kind !== BLANK);
    const tiles = letters.map((letter) => tileButton(kinds, letter, () => answer(letter)));
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      if (letters.includes(key.toUpperCase())) answer(key.toUpperCase());
    };
    return [el("div", { class: "tile-choice alphabet", onkeydown }, ...tiles), cancel(answer)];
  });
}

/**
 * @param {Position} position
 * @param {string[]} rack In the player's order.
 * @param {string} suggested The tiles that are chosen to begin with.
 * @returns {Promise<string | null>} The move.
 */
export function chooseSwap({ kinds, bag, may }, rack, suggested) {
  return ask(_("Choose tiles to swap"), (answer) => {
    /** @type {Set<number>} */
    const picked = new Set();
    const move = () => [...picked].map((slot) => kinds[rack[slot] ?? ""]?.notation).join("");
    const swap = button(_("Swap"), () => answer(`swap ${move()}`), { class: "primary" });
    const show = () => {
      swap.disabled = picked.size === 0;
      tiles.forEach((tile, slot) => {
        tile.setAttribute("aria-pressed", String(picked.has(slot)));
        tile.disabled = !picked.has(slot) && picked.size >= may.swap;
      });
    };
    const tiles = rack.map((kind, slot) =>
      tileButton(kinds, kind, () => {
        if (!picked.delete(slot)) picked.add(slot);
        show();
      }),
    );
    for (const kind of suggested) {
      picked.add(rack.findIndex((one, slot) => one === kind && !picked.has(slot)));
    }
    show();
    const left = ngettext("{count} tile is in the bag.", "{count} tiles are in the bag.", bag);
    return [
      el("div", { class: "tile-choice" }, ...tiles),
      el("p", { class: "muted" }, left),
      el("div", { class: "buttons" }, cancel(answer), swap),
    ];
  });
}

/**
 * @param {Position} position
 * @returns {Promise<string | null>} The move.
 */
export async function confirmPass({ passWarning }) {
  const chosen = passWarning
    ? await choose(passWarning, _("Keep Tiles"), _("Change Tiles"))
    : await choose(_("Give up this turn?"), _("Pass"));
  if (chosen === null) return null;
  return passWarning && chosen === 0 ? "pass keep" : "pass";
}

/**
 * @param {Position} position
 * @returns {Promise<string | null>} The move.
 */
export async function confirmChallenge({ may }) {
  const question = _("Challenge {words}?", { words: may.challenge });
  return (await choose(question, _("Challenge"))) === null ? null : "challenge";
}

/**
 * @param {{label: string, points: number | null}[]} hints
 * @returns {Promise<number | null>}
 */
export function chooseHint(hints) {
  return ask(_("Best plays"), (answer) => {
    const rows = hints.map(({ label, points }, index) => {
      const row = button(label, () => answer(index), { class: "hint" });
      row.append(" ", el("b", {}, String(points ?? "")));
      return row;
    });
    return [el("div", { class: "choices" }, ...rows), cancel(answer)];
  });
}
