// The page's own words. The computer words everything else.

/**
 * @param {string} text
 * @param {Record<string, string | number>} [fields]
 */
export function _(text, fields = {}) {
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(fields[name] ?? whole));
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count It is also the field `count`.
 * @param {Record<string, string | number>} [fields]
 */
export function ngettext(singular, plural, count, fields = {}) {
  return _(count === 1 ? singular : plural, { count, ...fields });
}
