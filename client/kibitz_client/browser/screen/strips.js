// The strips under the heading, for the rounds that an open window would otherwise hide.

import { h } from "../lib/dom.js";
import { variantName } from "../net/api.js";
import { now } from "../net/link.js";
import { hasOwnClocks, roundName, timetable } from "../race/words.js";
import { dotted } from "../ui/parts.js";
import { clockTo, SOON_MS } from "./heading.js";

/** @import { Scene } from "./scenes.js" */

/** @param {ListedRace} round */
function when(round) {
  const { state, starts_at: starts } = round;
  const soon = state === "open" && starts && starts - now() < SOON_MS;
  if (!soon) return timetable(round);
  return hasOwnClocks(round) ? `Opens in ${clockTo(starts)}` : `Starts in ${clockTo(starts)}`;
}

/** @param {ListedRace} round */
function otherRound(round) {
  const name = roundName(round);
  const what = h("bdi", "", round.state === "open" ? `Next: ${name}` : `Also open: ${name}`);
  return h(
    "p",
    "screen-other",
    h("span", "", dotted(what, variantName(round.variant))),
    h("strong", "", when(round)),
  );
}

/** @param {Scene} scene */
export function otherRounds({ others = [] }) {
  return others.map(otherRound);
}
