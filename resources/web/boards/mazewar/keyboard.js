// The keys, which are those of the window. They work wherever the focus is, except in a field.

/** @import { Repeater } from "./repeat.js" */
/** @import { Move } from "./types.js" */

/** @type {Record<string, Move>} */
const MOVES = {
  arrowup: "forward",
  w: "forward",
  arrowdown: "back",
  s: "back",
  arrowleft: "left",
  a: "left",
  arrowright: "right",
  d: "right",
  " ": "fire",
};

/**
 * @param {HTMLElement} board
 * @param {Repeater} repeater
 * @param {Record<string, () => void>} commands By key.
 * @param {AbortSignal} signal
 */
export function listenToKeys(board, repeater, commands, signal) {
  // A button that was only clicked keeps the focus too, but should not take the space bar.
  let tabbed = false;

  /** @param {KeyboardEvent} event */
  function down(event) {
    const [key, target] = [event.key?.toLowerCase(), /** @type {Element} */ (event.target)];
    tabbed ||= key === "tab";
    if (event.metaKey) repeater.releaseAll(); // A Mac reports no release while that is down.
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (target.matches("input, select, textarea")) {
      const done = key === "escape" || (key === "enter" && !event.isComposing && !event.repeat);
      if (done) setTimeout(() => board.focus());
      return;
    }
    if (tabbed && target !== board && (key === " " || key === "enter")) return;
    const [move, command] = [MOVES[key], commands[key]];
    if (!move && !command) return;
    event.preventDefault();
    if (event.repeat) return;
    board.focus({ preventScroll: true });
    if (move) repeater.press(event.code, move);
    else command?.();
  }

  addEventListener("keydown", down, { signal });
  addEventListener("keyup", (event) => repeater.release(event.code), { signal });
  addEventListener(
    "pointerdown",
    () => {
      tabbed = false;
    },
    { signal },
  );
  board.addEventListener("blur", () => repeater.releaseAll());
}
