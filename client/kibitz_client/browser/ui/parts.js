// Small pieces that several pages show.

import { face } from "../board/art.js";
import { h } from "../lib/dom.js";
import { choose, settings } from "../lib/storage.js";
import { variants } from "../net/api.js";
import { choice, toggle } from "./controls.js";

/** @import { Child } from "../lib/dom.js" */

/** Progress is drawn against a full deck, since lists don't say how many cards a game has. */
const DECK = 52;
const EMBLEMS = [
  ["JS", "QH", "KS"],
  ["AC", "AD", "AH"],
  ["9C", "8D", "QS"],
];

/** @param {number} home */
export function progress(home) {
  const name = {
    role: "progressbar",
    "aria-label": "Cards home",
    "aria-valuenow": home,
    "aria-valuemax": Math.max(home, DECK),
  };
  return h(
    "span",
    { class: "progress", ...name },
    h("span", { style: `width:${Math.min(100, (100 * home) / DECK)}%` }),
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

/** @param {string} title @param {(Child | Child[])[]} content */
export function panel(title, ...content) {
  return h("section", "panel", h("h2", "", title), ...content);
}

/** The variant last chosen, if the server still has it. */
export function favourite() {
  return (variants.find(({ id }) => id === settings.value.variant) ?? variants[0]).id;
}

/** @param {string} chosen @param {(variant: string) => void} changed */
export function variantChoice(chosen, changed) {
  return choice(
    "Game",
    Object.fromEntries(variants.map(({ id, name }) => [id, name])),
    chosen,
    changed,
  );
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

/** Three cards that stand for a variant. @param {string} variant @param {"compact" | "full"} size */
export function fan(variant, size) {
  const cards = EMBLEMS[variants.findIndex(({ id }) => id === variant) % EMBLEMS.length] ?? [];
  return h(
    "span",
    `fan ${size}`,
    cards.map((card) => h("span", "skin", face(card, size === "compact"))),
  );
}
