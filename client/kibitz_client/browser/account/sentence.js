// Sentences that have elements in them, written whole.

import { h } from "../lib/dom.js";

/** A text in which each `{name}` is replaced. A string stands for a user's own words. @param {string} text @param {Record<string, Node | string>} parts */
export function sentence(text, parts) {
  return text.split(/\{(\w+)\}/).map((piece, at) => {
    if (at % 2 === 0) return piece;
    const part = parts[piece];
    return typeof part === "string" ? h("bdi", "strong", part) : part;
  });
}
