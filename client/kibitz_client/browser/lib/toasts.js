// Short messages: on screen, and for screen readers alone.

import { byId, h } from "./dom.js";

const TOAST_MS = 5000;
const LINES_KEPT = 5;
let timer = 0;

/** @param {string | Node} text empty to clear it */
export function toast(text) {
  // A modal dialog covers the page and silences it, so it has a place of its own for these.
  const place = [...document.querySelectorAll("dialog[open] .toast")].at(-1) ?? byId("toast");
  byId("toast").replaceChildren();
  place.replaceChildren(text && h("span", "", text));
  clearTimeout(timer);
  timer = setTimeout(() => place.replaceChildren(), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  if (text) log.append(h("p", "", text));
  if (log.children.length > LINES_KEPT) log.firstChild?.remove();
}
