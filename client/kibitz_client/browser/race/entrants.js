// Who has joined a race that isn't dealt yet, who of them is here, and who is missing.

import { chip } from "../contest/standings.js";
import { playerCount } from "../contest/words.js";
import { h } from "../lib/dom.js";
import { t, tContext, tPlural } from "../lib/language.js";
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
      entrants ? playerCount(entrants) : t("Nobody has joined yet"),
      locked && h("span", "tag", tContext("a race that nobody new can join", "Locked")),
    ),
    h(
      "ul",
      { class: "chips", "aria-label": t("Entrants") },
      standings.map((one) => chip(one, race, presence(one), removeEntrantButton(race, one))),
    ),
    unlisted > 0 &&
      h("p", "muted", tPlural({ one: "And {n} more.", other: "And {n} more." }, unlisted)),
    missing.length > 0 &&
      h("h3", "", race.tournament ? t("Sitting out") : t("Missing from last time")),
    missing.length > 0 &&
      h(
        "ul",
        { class: "chips missing", "aria-label": tContext("players who haven't joined", "Missing") },
        missing.map((player) => h("li", "", playerLink(player, numbered(player, missing)))),
      ),
  ];
}
