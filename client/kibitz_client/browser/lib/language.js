// The page's language, and the functions that mark a message for translation.
//
// The server replaces each message with its translation as it sends a script. So a message must be
// a plain string, written in the call. All that is left to do here is to fill in its `{names}`.

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string | number>} Values */
/** A message's forms, by plural category. @typedef {Record<string, string>} Forms */

export const language = globalThis.document?.documentElement?.lang || "en";

/** What `Intl` is given: the browser's regional form of the language, if it has one. */
export const locale =
  globalThis.navigator?.languages?.find((tag) => tag.startsWith(`${language}-`)) ??
  (language === "en" ? "en-GB" : language);

const plurals = new Intl.PluralRules(locale);
const numbers = new Intl.NumberFormat(locale);

/** The message's words, with each value in its place. @template T @param {string} message @param {Record<string, T>} values */
function parts(message, values) {
  return message.split(/\{(\w+)\}/).map((part, at) => {
    if (at % 2 && !Object.hasOwn(values, part)) return `{${part}}`;
    const value = at % 2 ? values[part] : part;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** For a message that the server has translated as data, such as one of a variant's. @param {string} message @param {Values} [values] a number is written as the language writes it */
export function fill(message, values = {}) {
  return parts(message, values).join("");
}

/** @param {Forms} forms @param {number} n */
export function formFor(forms, n) {
  return forms[plurals.select(n)] ?? forms.other;
}

/** A message. */
export const t = fill;

/** A message whose English means several things. @param {string} _context tells the translator which @param {string} message @param {Values} [values] */
export function tContext(_context, message, values) {
  return fill(message, values);
}

/** A message that depends on a count, which is its `{n}`. @param {Forms} forms `one` and `other` @param {number} n @param {Values} [values] */
export function tPlural(forms, n, values) {
  return fill(formFor(forms, n), { n, ...values });
}

/** A message with elements among its values. @param {string} message @param {Record<string, Child | Child[]>} values @returns {Child[]} */
export function tNodes(message, values) {
  return parts(message, values).flat();
}

/** @param {Forms} forms @param {number} n @param {Record<string, Child | Child[]>} values */
export function tPluralNodes(forms, n, values) {
  return parts(formFor(forms, n), { n, ...values }).flat();
}
