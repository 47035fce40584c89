// The page: it keeps the parts that the computer has sent, and shows the screen that they name.

import { closeDialogs } from "./dialogs.js";
import { el } from "./dom.js";
import { Link } from "./link.js";
import { LobbyScreen } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { TableScreen } from "./table.js";
import { codeScreen, NameScreen, noticeScreen } from "./welcome.js";
import { _ } from "./words.js";

/** @import { Parts, Screen } from "./types.js" */

const BLIP_MS = 700;

const root = el("main");
const trouble = el("p", { class: "trouble", role: "alert", hidden: true });
const device = crypto.getRandomValues(new Uint32Array(5)).join("-");
let key = location.hash.slice(1) || location.pathname.replaceAll("/", "");
/** @type {Record<string, unknown>} */
let parts = {};
/** @type {Screen | null} */
let screen = null;
let shown = "";
let blip = 0;

const link = new Link({
  hello: () => ({ key, device, name: recall("name"), table: recall("table") }),

  frame(frame, first) {
    const changed = new Set(Object.keys(frame.show ?? {}));
    const merged = Object.entries({ ...(first ? {} : parts), ...frame.show });
    parts = Object.fromEntries(merged.filter(([, part]) => part !== null));
    if (first) showTrouble("");
    if (changed.size > 0) draw(/** @type {Parts} */ (parts), changed);
    if (screen instanceof TableScreen) screen.hear(frame);
  },

  lost(refusal) {
    if (refusal === null || refusal.kind === "Recognised") {
      blip ||= setTimeout(unreachable, BLIP_MS);
      return true;
    }
    showTrouble("");
    if (refusal.kind === "WrongCode") {
      change(`code ${performance.now()}`, () => codeScreen(refusal.message, tryCode));
      return false;
    }
    change(`notice ${refusal.message}`, () => noticeScreen(refusal.message));
    return refusal.kind !== "TooManyPages";
  },
});

/**
 * @param {Parts} parts
 * @param {Set<string>} changed
 */
function draw(parts, changed) {
  if (parts.key && location.hash !== `#${parts.key}`) {
    key = parts.key; // From now on the short code, with its limit on tries, is not needed.
    history.replaceState(null, "", `/#${key}`);
  }
  if (parts.screen === "table") {
    change(`table ${parts.table.instance}`, () => new TableScreen(link, parts));
    if (changed.has("table")) remember("table", parts.table.instance);
  } else if (parts.screen === "lobby") {
    change("lobby", () => new LobbyScreen(link, parts));
  } else if (parts.screen === "name") {
    change("name", () => new NameScreen(link));
  } else {
    change("joining", () => noticeScreen(_("Joining…")));
  }
  screen?.show(parts, changed);
}

/**
 * @param {string} name
 * @param {() => Screen} make
 */
function change(name, make) {
  if (name === shown) return;
  closeDialogs();
  screen?.close?.();
  document.title = "qtgames";
  shown = name;
  screen = make();
  root.replaceChildren(screen.element);
  (screen instanceof TableScreen ? screen.element : document.body).prepend(trouble);
  /** @type {HTMLElement | null} */ (root.querySelector("[autofocus]"))?.focus();
}

function unreachable() {
  if (!shown.startsWith("notice")) showTrouble(_("Reconnecting… Check the Wi-Fi if this stays."));
}

/** @param {string} text */
function showTrouble(text) {
  if (!text) {
    clearTimeout(blip);
    blip = 0;
  }
  trouble.textContent = text;
  trouble.hidden = !text;
}

/** @param {string} code */
function tryCode(code) {
  key = code;
  link.call();
}

// Scanning another table's code may change only what follows the #.
window.addEventListener("hashchange", () => location.reload());
document.body.append(trouble, root);
link.call();
