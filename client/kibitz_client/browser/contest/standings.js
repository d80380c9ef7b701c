// What the standings of every contest are drawn with.

import { playerMenu } from "../following/menu.js";
import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { playerLink } from "../ui/names.js";
import { roleIn } from "./roles.js";
import { awayWord, roleName } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

export const PAGE = 25;

/**
 * These rows with the player's live one among them. It replaces their row on a fetched page, which
 * may be out of date.
 * @template {{player: Player, rank: number}} Row
 * @param {Row[]} rows
 * @param {Row} mine
 */
export function withOwn(rows, mine) {
  const listed = rows.some(({ player }) => isMe(player));
  const all = listed ? rows.map((row) => (isMe(row.player) ? mine : row)) : [...rows, mine];
  return all.sort((a, b) => a.rank - b.rank);
}

/**
 * @param {string} kind the class
 * @param {([kind: string, content: Child] | false)[]} headings of the columns after the rank and the name
 * @param {HTMLElement[]} rows
 */
export function standingsTable(kind, headings, rows) {
  const cells = [
    h(
      "th",
      { scope: "col", class: "rank", "aria-label": tContext("a place in the standings", "Rank") },
      "#",
    ),
    h("th", { scope: "col" }, t("Player")),
    ...headings.map((one) => one && h("th", { scope: "col", class: one[0] }, one[1])),
  ];
  return h("table", kind, h("thead", "", h("tr", "", cells)), h("tbody", "", rows));
}

/**
 * @param {{rank: number, player: Player, namesake?: number | null}} standing
 * @param {{rank: Child, scored: boolean, note: Child | Child[]}} shown only somebody who has `scored` gets a medal
 * @param {(Child | Child[])[]} cells those after the name
 */
export function standingRow(standing, { rank, scored, note }, ...cells) {
  const medal = scored && standing.rank <= 3 ? `medal place-${standing.rank}` : "";
  return h(
    "tr",
    isMe(standing.player) ? { class: "mine", "aria-current": "true" } : "",
    h("td", "rank", h("span", medal, rank)),
    h("th", { scope: "row" }, playerMenu(standing), note),
    ...cells,
  );
}

/** @param {string} address */
export function csvButton(address) {
  return button("CSV", address, { icon: "download", kind: "small", download: "standings.csv" });
}

/**
 * One name in the list of who has joined, which stands in for the standings until there is a
 * result.
 * @param {Standing | TournamentStanding} standing
 * @param {Race | Tournament} contest
 * @param {"here" | "away" | ""} presence empty if it isn't known
 * @param {Child} action
 */
export function chip(standing, contest, presence, action) {
  const { player } = standing;
  const role = roleIn(contest, player.id);
  return h(
    "li",
    isMe(player) ? { class: `${presence} mine`, "aria-current": "true" } : presence,
    playerLink(player, standing),
    role && h("span", "tag", roleName(role)),
    presence === "here" && h("small", "unseen", tContext("a player who is on the page", "here")),
    presence === "away" && h("small", "", awayWord()),
    action,
  );
}
