// Short messages: on screen, and for screen readers alone.

import { byId, h } from "./dom.js";

const TOAST_MS = 5000;
const LINES_KEPT = 12;
let timer = 0;

/** A modal dialog covers the page and silences it, so it has a place of its own for messages. */
function placeInDialog() {
  return [...document.querySelectorAll("dialog[open] .toast")].at(-1);
}

/** @param {string | Node} text empty to clear it */
export function toast(text) {
  const place = placeInDialog() ?? byId("toast");
  byId("toast").replaceChildren();
  place.replaceChildren(text && h("span", "", text));
  clearTimeout(timer);
  timer = setTimeout(() => place.replaceChildren(), TOAST_MS);
}

/** Each text is a new line of a log, so one that is repeated is heard again. @param {string} text */
export function announce(text) {
  if (!text) return;
  const log = byId("announcer");
  log.append(h("p", "", text));
  if (log.children.length > LINES_KEPT) log.firstChild?.remove();
  const place = placeInDialog();
  place?.querySelector(".unseen")?.remove();
  place?.append(h("p", "unseen", text));
}
