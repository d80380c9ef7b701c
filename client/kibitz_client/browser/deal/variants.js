// Choosing among the server's variants: first a game, then its level.

import { h } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { choose, settings } from "../lib/storage.js";
import { variantOf, variants } from "../net/api.js";
import { choice } from "../ui/controls.js";

const LEVEL = tContext("how hard a game is", "Level");

/** The games' names, in the server's order. */
export function families() {
  return [...new Set(variants.map(({ family }) => family))];
}

/** @param {string} family */
export function levelsOf(family) {
  return variants.filter((variant) => variant.family === family);
}

/** The level last chosen of a game, or else its first. @param {string} family */
export function usualLevel(family) {
  const levels = levelsOf(family);
  return (levels.find(({ id }) => id === settings.value.levels[family]) ?? levels[0]).id;
}

/** @param {string} variant */
export function rememberLevel(variant) {
  choose({ levels: { ...settings.value.levels, [variantOf(variant).family]: variant } });
}

/** The variant last played, if the server still has it. */
export function favourite() {
  return (variants.find(({ id }) => id === settings.value.variant) ?? variants[0]).id;
}

/** The field for a game's level, in a list that is empty if the game has only one. @param {string} label @param {string} chosen @param {(variant: string) => void} changed */
export function levelChoice(label, chosen, changed) {
  const levels = levelsOf(variantOf(chosen).family).map(({ id, name, level }) => [
    id,
    level ?? name,
  ]);
  return levels.length > 1 ? [choice(label, Object.fromEntries(levels), chosen, changed)] : [];
}

/** @param {string} chosen @param {(variant: string) => void} changed */
export function variantChoice(chosen, changed) {
  const level = h("div", "level", levelChoice(LEVEL, chosen, changed));
  const names = Object.fromEntries(families().map((family) => [family, family]));
  const game = choice(
    tContext("a kind of solitaire", "Game"),
    names,
    variantOf(chosen).family,
    (family) => {
      level.replaceChildren(...levelChoice(LEVEL, usualLevel(family), changed));
      changed(usualLevel(family));
    },
  );
  return h("div", "stack", game, level);
}
