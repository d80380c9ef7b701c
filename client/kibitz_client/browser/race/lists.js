// Races as rows: the lobby's, and a player's own.

import { h, render } from "../lib/dom.js";
import { count, moment, span, verdict } from "../lib/format.js";
import { later } from "../lib/signals.js";
import { get, variantName } from "../net/api.js";
import { button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { panel } from "../ui/parts.js";
import { news } from "./own.js";
import { isOver, raceName } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

/** News of several races comes together as a page opens, and one reading does for all. */
const SETTLE_MS = 300;

/** @param {ListedRace} race */
function stateTag({ state, locked }) {
  if (state !== "open") return h("span", "tag watch", "Live");
  return locked ? h("span", "tag", "Locked") : h("span", "tag open", "Open");
}

/** @param {ListedRace} race @param {Child[]} notes @param {Child} end */
function row(race, notes, end) {
  const parts = [race.title && variantName(race.variant), ...notes].filter(Boolean);
  const dotted = parts.flatMap((part, index) => [index > 0 && " · ", part]);
  return h(
    "a",
    { class: "row", href: `/race/${race.id}` },
    h("span", "what", h("span", "name", h("bdi", "", raceName(race))), h("small", "", dotted)),
    end,
  );
}

/** @param {ListedRace} race */
export function lobbyRow(race) {
  const { host, time_limit_ms, entrants, late, locked } = race;
  const notes = [
    host && nameOf(host),
    span(time_limit_ms),
    count(entrants, "player"),
    late && !locked && "late entry",
  ];
  return row(race, notes, stateTag(race));
}

/** @param {PlayedRace} played @param {string} player */
function playedRow(played, player) {
  const { race, outcome, assisted } = played;
  const notes = [
    race.starts_at ? moment(race.starts_at) : null,
    count(race.entrants, "player"),
    race.host?.id === player && "host",
    race.audience === "link" && "link only",
    assisted && "assisted",
  ];
  const unplayed = race.state === "cancelled" ? "Cancelled" : "Finished";
  const result = h(
    "span",
    outcome === "won" ? "verdict strong" : "verdict muted",
    outcome ? verdict(played) : unplayed,
  );
  return row(race, notes, isOver(race) ? result : stateTag(race));
}

/**
 * The races that a player has hosted or entered, a page at a time. Hidden if there are none.
 * @param {string} title
 * @param {string} player
 * @param {number} size of a page
 * @param {AbortSignal} signal
 */
export function playedRaces(title, player, size, signal) {
  const [rows, pager] = [h("div", "rows"), h("div", "buttons")];
  const element = panel(title, rows, pager);
  element.hidden = true;
  let offset = 0;

  /** One more than a page is asked for, to tell if there is another. @param {number} from */
  async function turn(from) {
    offset = from;
    /** @type {{races: PlayedRace[]}} */
    const { races } = await get(
      `/players/${player}/races?offset=${from}&limit=${size + 1}`,
      signal,
    );
    if (from !== offset) return;
    element.hidden = !races.length && !from;
    render(
      rows,
      races.slice(0, size).map((one) => playedRow(one, player)),
    );
    render(
      pager,
      from > 0 && button("Newer", () => turn(from - size), { icon: "back", kind: "small" }),
      races.length > size &&
        button("Older", () => turn(from + size), { icon: "forward", kind: "small" }),
    );
  }

  let due = false;
  function load() {
    due = false;
    turn(offset).catch(() => {}); // A failure here is the profile's too, which reports it.
  }
  news.listen(([{ race, you }, before]) => {
    const changed = race.state !== before?.race.state || !you !== !before.you;
    if (race.kind !== "live" || !changed || due) return;
    due = true;
    later(SETTLE_MS, load, signal);
  }, signal);
  load();
  return element;
}
