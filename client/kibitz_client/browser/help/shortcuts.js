// What a key is called on any keyboard, and which keys a variant's piles and moves have.

/** The keys for the piles of each role, from the left. @type {Record<string, string>} */
export const PILE_KEYS = { tableau: "1234567890", waste: "w", cell: "qwer" };
/** The letters that commands have, so that no move may take them. */
const RESERVED = "afhlnpsuy";
/** Hebrew, Greek and Bulgarian have these signs where Q and W would be. Dvorak has other signs there, and both letters elsewhere. */
const SIGN_FOR_LETTER = /^(KeyQ[/;,]|KeyW['׳])$/;

/** @typedef {Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">} Press */

/** The character that a key stands for. A Latin letter is itself wherever it lies, and any other goes by its position. @param {Press} press */
function character({ key, code, shiftKey }) {
  const [, digit, letter] = /^Digit(\d)|^Key(\w)$/.exec(code) ?? [];
  // AZERTY's number row types signs and accented letters unless Shift is held.
  if (digit && !shiftKey) return digit;
  const foreign = /[\p{L}\p{M}]/u.test(key) && !/\p{sc=Latin}/u.test(key);
  if (letter && (foreign || SIGN_FOR_LETTER.test(code + key))) return letter.toLowerCase();
  // Not for reading.
  return foreign && shiftKey && code === "Slash" ? "?" : key.toLowerCase();
}

/**
 * Such as "u", "Enter" or "Control+Shift+z". It is empty for a key that isn't the page's to take.
 * @param {Press} press
 * @param {boolean} singles whether a character alone may be a shortcut
 */
export function keyName(press, singles) {
  const { key = "", ctrlKey, metaKey, altKey, shiftKey } = press;
  // A question mark may need AltGr, which Windows reports as Control with Alt.
  if (/^[?؟？]$/.test(key) && !metaKey && (altKey || !ctrlKey)) return singles ? "?" : "";
  if (altKey) return "";
  const name = key.length === 1 ? character(press) : key;
  // Not for reading.
  if (ctrlKey || metaKey) return `Control+${shiftKey ? "Shift+" : ""}${name}`;
  return singles || name.length > 1 || name === " " ? name : "";
}

/** Every pile that has a key, with that key. @param {Layout} layout */
export function pileKeys(layout) {
  return Object.entries(PILE_KEYS).flatMap(([role, keys]) =>
    layout.piles
      .filter((place) => place.role === role)
      .slice(0, keys.length)
      .map((place, index) => ({ ...place, key: keys[index] })),
  );
}

/** A move that names no cards has its initial for a key, unless a command has that. @param {Variant} variant */
export function moveKeys({ layout, buttons }) {
  return [...layout.piles.flatMap(({ tap }) => tap ?? []), ...buttons.map(({ move }) => move)]
    .map((move) => ({ move, key: move[0] }))
    .filter(({ key }) => !RESERVED.includes(key));
}
