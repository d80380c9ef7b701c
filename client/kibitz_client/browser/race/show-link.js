// The ways into a race's show.

import { t } from "../lib/language.js";
import { button } from "../ui/controls.js";

/** @param {string} race @param {string[]} [players] with fewer than two, the leaders make up the number */
export function showAddress(race, players = []) {
  const address = `/race/${race}/show`;
  return players.length ? `${address}?players=${players.join(",")}` : address;
}

/** For the page of a race in which two or more have been dealt a game. @param {Race} race */
export function showButton({ id, state, ranked }) {
  const label = { running: t("Watch side by side"), finished: t("Replay side by side") }[state];
  return label && ranked > 1 && button(label, showAddress(id), { icon: "play" });
}

/** For the table of a game, if it is in a race. @param {Game} game @param {string} kind */
export function compareButton({ race, player }, kind) {
  const name = t("Compare");
  return race && button(name, showAddress(race, [player.id]), { icon: "screen", kind, name });
}
