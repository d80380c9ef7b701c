// Which key does what at the table.

import { capital } from "../lib/format.js";
import { tContext } from "../lib/language.js";

/** The keys for the piles of each role, from the left. @type {Record<string, string>} */
const PILE_KEYS = { tableau: "1234567890", waste: "w", cell: "qwer" };
const COMMANDS = [
  ["U", "Undo"],
  ["Y", tContext("play an undone move again", "Redo")],
  ["H", "Hint"],
  ["F", "Finish"],
  ["N", "New game"],
  ["S", "Same deal again, at a dead end or a result"],
  ["?", "Rules and keys"],
];

/** @param {Layout} layout @param {string} role */
function keysOfRole(layout, role) {
  return layout.piles
    .filter((place) => place.role === role)
    .slice(0, PILE_KEYS[role].length)
    .map((place, index) => ({ ...place, key: PILE_KEYS[role][index] }));
}

/** Every pile that has a key, with that key. @param {Layout} layout */
export function pileKeys(layout) {
  return Object.keys(PILE_KEYS).flatMap((role) => keysOfRole(layout, role));
}

/** A move that names no cards has its initial for a key, unless a command has that. @param {Variant} variant */
export function moveKeys({ layout, buttons }) {
  const taps = layout.piles.flatMap(({ tap }) => (tap ? { move: tap, label: capital(tap) } : []));
  return [...taps, ...buttons]
    .map((one) => ({ ...one, key: one.move[0] }))
    .filter(({ key }) => !COMMANDS.some(([taken]) => taken === key.toUpperCase()));
}

/** The keys that choose a move, and what each does. @param {Variant} variant @param {"Make" | "Call"} verb */
export function boardKeys(variant, verb) {
  const piles = Object.keys(PILE_KEYS).flatMap((role) => {
    const keys = keysOfRole(variant.layout, role).map(({ key }) => key.toUpperCase());
    const shown = keys.join(" ").replace(/^1 .* ([3-9])/, "1–$1");
    const which = keys.length > 1 ? `that ${role} pile` : `the ${role}`;
    return keys.length ? [[shown, `Pick up from, or put down on, ${which}`]] : [];
  });
  return [
    ["← → ↑ ↓", "Go to another pile"],
    ["Enter", "Pick up, then put down"],
    ["Space", `${verb} the obvious move`],
    ...piles,
    ["-", "Hold fewer cards"],
    ["Esc", "Put back"],
    ...moveKeys(variant).map(({ key, label }) => [key.toUpperCase(), label]),
  ];
}

/** A player's keys. @param {Variant} variant @param {boolean} hints whether there are any */
export function keysOf(variant, hints) {
  return [...boardKeys(variant, "Make"), ...COMMANDS.filter(([key]) => hints || key !== "H")];
}
