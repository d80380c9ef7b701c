// A decorative fan of cards.

import { h } from "../lib/dom.js";
import { variantOf } from "../net/api.js";
import { face } from "./art.js";

/** Three cards that stand for a variant's game, picked by its name. @param {string} variant @param {"compact" | "full"} size */
export function fan(variant, size) {
  const { family } = variantOf(variant);
  const seed = [...family].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  const cards = [0, 1, 2].map((n) => "KQJT98765432A"[(seed % 11) + n] + "SHCD"[(seed + n) % 4]);
  return h(
    "span",
    `fan ${size}`,
    cards.map((card) => h("span", "skin", face(card, size))),
  );
}
