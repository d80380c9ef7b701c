// What a page says while it has nothing to show.

import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { later } from "../lib/signals.js";

const QUIET_MS = 400;
const PATIENCE_MS = 3000;

/** Lasts until something else fills `root`. @param {HTMLElement} root @param {string} fetching says what is being fetched @param {AbortSignal} signal */
export function showWaiting(root, fetching, signal) {
  const words = h("p", { role: "status" });
  const panel = h("section", { class: "panel centred", hidden: true }, words);
  root.replaceChildren(h("div", "page narrow", panel));
  const say = (/** @type {string} */ text) => () => {
    panel.hidden = false;
    render(words, text);
  };
  later(QUIET_MS, say(fetching), signal);
  later(PATIENCE_MS, say(t("It can't be fetched just now. Still trying…")), signal);
}
