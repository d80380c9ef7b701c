// Who has joined a race that isn't dealt yet, who of them is here, and who is missing.

import { chip } from "../contest/standings.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { numbered, playerLink } from "../ui/names.js";
import { headingRow } from "../ui/parts.js";
import { removeEntrantButton } from "./host.js";

/** @param {Race} race @param {Gathering} gathering */
export function entrantList(race, { away, missing }) {
  const { entrants, standings, locked } = race;
  const unlisted = entrants - standings.length;
  /** A round doesn't show who is here: members watch only their next round, so only the tournament knows. @param {Standing} standing */
  const presence = ({ player }) =>
    race.tournament ? "" : away.includes(player.id) ? "away" : "here";
  return [
    headingRow(
      entrants ? count(entrants, "player") : "Nobody has joined yet",
      locked && h("span", "tag", "Locked"),
    ),
    h(
      "ul",
      { class: "chips", "aria-label": "Entrants" },
      standings.map((one) => chip(one, race, presence(one), removeEntrantButton(race, one))),
    ),
    unlisted > 0 && h("p", "muted", `And ${unlisted} more.`),
    missing.length > 0 && h("h3", "", race.tournament ? "Sitting out" : "Missing from last time"),
    missing.length > 0 &&
      h(
        "ul",
        { class: "chips missing", "aria-label": "Missing" },
        missing.map((player) => h("li", "", playerLink(player, numbered(player, missing)))),
      ),
  ];
}
