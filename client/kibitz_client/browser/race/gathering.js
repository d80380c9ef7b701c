// Who has joined a race that isn't dealt yet, who of them is here, and who is missing.

import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { isMe } from "../net/session.js";
import { numbered, playerLink } from "../ui/names.js";
import { removeButton } from "./host.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {Standing | TournamentStanding} standing
 * @param {Player | null} host
 * @param {"here" | "away" | ""} presence empty if it isn't known
 * @param {Child} action
 */
export function chip(standing, host, presence, action) {
  const { player } = standing;
  return h(
    "li",
    `${presence}${isMe(player) ? " mine" : ""}`,
    playerLink(player, standing),
    player.id === host?.id && h("span", "tag", "host"),
    presence && h("small", presence === "here" ? "unseen" : "", presence),
    action,
  );
}

/** @param {Race} race @param {Gathering} gathering */
export function roll(race, { away, missing }) {
  const { entrants, standings, locked } = race;
  const unlisted = entrants - standings.length;
  /** Members watch only their next round, so it is the tournament that knows who is here. @param {Standing} standing */
  const presence = ({ player }) =>
    race.tournament ? "" : away.includes(player.id) ? "away" : "here";
  return [
    h(
      "div",
      "spread",
      h("h2", "", entrants ? count(entrants, "player") : "Nobody has joined yet"),
      locked && h("span", "tag", "Locked"),
    ),
    h(
      "ul",
      { class: "chips", "aria-label": "Entrants" },
      standings.map((one) => chip(one, race.host, presence(one), removeButton(race, one))),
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
