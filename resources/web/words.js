// The page's own words. The computer words everything else, in the same language.

import catalogue from "./catalogue.js";

const plurals = new Intl.PluralRules(catalogue.language);
document.documentElement.lang = catalogue.language;

/**
 * @param {string} text
 * @param {Record<string, string | number>} fields
 */
function filled(text, fields) {
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(fields[name] ?? whole));
}

/**
 * @param {string} text
 * @param {Record<string, string | number>} [fields]
 */
export function _(text, fields = {}) {
  return filled(catalogue.words[text]?.[0] ?? text, fields);
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count It is also the field `count`.
 * @param {Record<string, string | number>} [fields]
 */
export function ngettext(singular, plural, count, fields = {}) {
  const forms = catalogue.words[singular] ?? [singular, plural];
  const form = ["one", "few"].indexOf(plurals.select(count));
  return filled(forms.at(form) ?? plural, { count, ...fields });
}
