// What the browser remembers between visits. Some keep nothing, and the page must still work.

/** @type {Map<string, string>} */
const meanwhile = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return meanwhile.get(name) ?? localStorage.getItem(`qtgames.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  meanwhile.set(name, value);
  try {
    localStorage.setItem(`qtgames.${name}`, value);
  } catch {
    // It lasts until the page is reloaded.
  }
}
