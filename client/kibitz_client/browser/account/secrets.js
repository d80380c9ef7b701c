// Telling a pairing code, a recovery key and a token apart, however each was typed or pasted.

import { count } from "../lib/format.js";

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
    `That has ${count(letters.length, "character")}, but a pairing code has ${CODE_LENGTH} and a recovery key ${KEY_LENGTH}, not counting dashes.`,
  );
}
