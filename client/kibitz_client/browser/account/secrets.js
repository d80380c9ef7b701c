// Telling a pairing code, a recovery key and a token apart, however each was typed or pasted.

import { tPlural } from "../lib/language.js";

/** @import { Secret } from "../net/tokens.js" */

/** In the fragment, which no server or proxy is sent. */
export const PAIRING = "#pair=";
const [CODE_LENGTH, KEY_LENGTH, SHORTEST_TOKEN] = [10, 30, 43];

/** @param {string} text a link with a code in it */
export function linkedCode(text) {
  return /^[\w-]+/.exec(text.split(PAIRING)[1] ?? "")?.[0];
}

/** Throws if it can be none of them. @param {string} typed @returns {Secret} */
export function readSecret(typed) {
  const plain = typed.normalize("NFKC").replace(/[^!-~]/g, "");
  const token = (linkedCode(plain) ?? plain).replace(/[^\w-]/g, "");
  const letters = token.replace(/[_-]/g, "");
  if (letters.length === CODE_LENGTH) return { code: letters };
  if (letters.length === KEY_LENGTH) return { key: letters };
  if (token.length >= SHORTEST_TOKEN) return { token };
  throw new Error(
    // Translators: {code} and {key} are numbers of characters.
    tPlural(
      {
        one: "That has {n} character, but a pairing code has {code} and a recovery key {key}, not counting dashes.",
        other:
          "That has {n} characters, but a pairing code has {code} and a recovery key {key}, not counting dashes.",
      },
      letters.length,
      { code: CODE_LENGTH, key: KEY_LENGTH },
    ),
  );
}
