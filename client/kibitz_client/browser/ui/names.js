// Players' names. Two entrants of a race must never look alike, even when cut short.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @typedef {{namesake?: number | string | null} | null} Numbered */

/** Names that share fewer first letters than this need no splitting, since that many always fit. */
const SHARED_LETTERS = 4;
const { compare } = new Intl.Collator("en", { sensitivity: "base" });

/**
 * A name that begins like another is split where they part, so that an ellipsis takes the letters
 * that they share and spares those that tell them apart. This gives where to split it, or 0.
 * @param {string} name
 * @param {{player: Player}[]} among
 */
export function sharedLetters(name, among) {
  const letters = [...name];
  const partings = among.map(({ player }) => {
    const theirs = [...player.name];
    return letters.findIndex(
      (letter, at) => letter !== theirs[at] && compare(letter, theirs[at] ?? ""),
    );
  });
  const at = Math.max(...partings);
  return at < SHARED_LETTERS ? 0 : at;
}

/** @param {string} name @param {{player: Player}[]} among */
function parts(name, among) {
  const [letters, at] = [[...name], sharedLetters(name, among)];
  if (!at) return name;
  return [
    h("span", "shared", letters.slice(0, at).join("")),
    h("span", "", letters.slice(at).join("")),
  ];
}

/**
 * `bdi` keeps a right-to-left name from reordering the words around it.
 * @param {Player} player
 * @param {Numbered} [standing] theirs, in a race
 * @param {{player: Player}[]} [among] their rivals, where the name has only one line
 */
export function nameOf(player, standing, among = []) {
  return h(
    "span",
    "name",
    h("bdi", "", parts(player.name, among)),
    standing?.namesake && h("span", "namesake", ` #${standing.namesake}`),
    player.bot && h("span", "tag", t("bot")),
  );
}

/** @param {Player} player @param {Numbered} [standing] @param {{player: Player}[]} [among] */
export function playerLink(player, standing, among) {
  return h("a", { href: `/player/${player.id}`, class: "plain" }, nameOf(player, standing, among));
}

/** As plain text, for a label. @param {{player: Player} & Numbered} entrant */
export function spokenName({ player, namesake }) {
  return namesake ? `${player.name} #${namesake}` : player.name;
}

/** Number namesakes among players who have no standing, and so no number from the server. @param {Player} player @param {Player[]} among */
export function numbered(player, among) {
  const alike = among.filter(({ name }) => !compare(name, player.name));
  return { namesake: alike.length > 1 ? alike.indexOf(player) + 1 : null };
}

/** A contest's title, styled like a name. @param {string} title */
export function titleName(title) {
  return h("span", "name", h("bdi", "", title));
}
