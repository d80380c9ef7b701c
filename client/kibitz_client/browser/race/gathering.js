// Who has joined a race that isn't dealt yet, who of them is here, and who is missing.

import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { isMe } from "../net/session.js";
import { numbered, playerLink } from "../ui/names.js";
import { removeButton } from "./host.js";

/** @param {Race} race @param {Standing} standing @param {boolean} away */
function chip(race, standing, away) {
  const { player } = standing;
  return h(
    "li",
    `${away ? "away" : "here"}${isMe(player) ? " mine" : ""}`,
    playerLink(player, standing),
    player.id === race.host?.id && h("span", "tag", "host"),
    h("small", away ? "" : "unseen", away ? "away" : "here"),
    removeButton(race, standing),
  );
}

/** @param {Race} race @param {Gathering} gathering */
export function roll(race, { away, missing }) {
  const { entrants, standings, locked } = race;
  const unlisted = entrants - standings.length;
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
      standings.map((one) => chip(race, one, away.includes(one.player.id))),
    ),
    unlisted > 0 && h("p", "muted", `And ${unlisted} more.`),
    missing.length > 0 && h("h3", "", "Missing from last time"),
    missing.length > 0 &&
      h(
        "ul",
        { class: "chips missing", "aria-label": "Missing" },
        missing.map((player) => h("li", "", playerLink(player, numbered(player, missing)))),
      ),
  ];
}
