// Small pieces that several pages show.

import { face } from "../board/art.js";
import { h } from "../lib/dom.js";
import { choose, settings } from "../lib/storage.js";
import { variantOf, variants } from "../net/api.js";
import { choice, toggle } from "./controls.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {number} done @param {string} variant whose whole deck fills the bar */
export function progress(done, variant) {
  const all = variants.find(({ id }) => id === variant)?.cards ?? Math.max(done, 1);
  const name = {
    role: "progressbar",
    "aria-label": "Progress",
    "aria-valuenow": done,
    "aria-valuemax": all,
  };
  return h(
    "span",
    { class: "progress", ...name },
    h("span", { style: `width:${(100 * done) / all}%` }),
  );
}

/** Labelled numbers in a row. @param {Record<string, Child>} values */
export function figures(values) {
  return h(
    "dl",
    "figures",
    Object.entries(values).map(([label, value]) =>
      h("div", "", h("dt", "", label), h("dd", "", value)),
    ),
  );
}

/** The parts that are there, with dots between. @param {Child[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).flatMap((part, index) => [index > 0 && " · ", part]);
}

/** @param {string} title @param {(Child | Child[])[]} content */
export function panel(title, ...content) {
  return h("section", "panel", h("h2", "", title), ...content);
}

export function appearance() {
  const { theme, fourColour } = settings.value;
  return [
    choice("Theme", { auto: "Automatic", light: "Light", dark: "Dark" }, theme, (value) =>
      choose({ theme: value }),
    ),
    toggle("Four-colour deck", "Orange diamonds and blue clubs", fourColour, (value) =>
      choose({ fourColour: value }),
    ),
  ];
}

/** Three cards that stand for a variant's game, picked by its name. @param {string} variant @param {"compact" | "full"} size */
export function fan(variant, size) {
  const { family } = variantOf(variant);
  const seed = [...family].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  const cards = [0, 1, 2].map((n) => "KQJT98765432A"[(seed % 11) + n] + "SHCD"[(seed + n) % 4]);
  return h(
    "span",
    `fan ${size}`,
    cards.map((card) => h("span", "skin", face(card, size === "compact"))),
  );
}
