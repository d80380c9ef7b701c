// A player's games, races or tournaments, newest first and a page at a time.

import { h, render } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { later } from "../lib/signals.js";
import { get } from "../net/api.js";
import { pageButton } from "../ui/controls.js";

/** @typedef {{games: GameSummary[], races: PlayedRace[], tournaments: PlayedTournament[]}} Lists */

/** Changes come in a burst as a page opens, so a reload waits this long to cover them all. */
const SETTLE_MS = 300;

/**
 * Gives the function that reads the page again.
 * @template {keyof Lists} Subject
 * @param {HTMLElement} parent
 * @param {string} player
 * @param {Subject} subject
 * @param {number} size of a page
 * @param {(page: Lists[Subject][number][], none: boolean, first: boolean) => HTMLElement[]} draw gives its rows
 * @param {AbortSignal} signal
 * @param {string} [filter] more of the query
 */
export function pagedList(parent, player, subject, size, draw, signal, filter = "") {
  const [rows, pager] = [h("div", "rows"), h("div", "buttons")];
  parent.append(rows, pager);
  let [offset, due] = [0, false];

  /** One more than a page is asked for, to tell if there is another. @param {number} from */
  async function turn(from, asked = true) {
    offset = from;
    /** @type {Lists} */
    const answer = await get(
      `/players/${player}/${subject}?offset=${from}&limit=${size + 1}${filter}`,
      signal,
    );
    if (from !== offset) return;
    const found = answer[subject];
    render(rows, draw(found.slice(0, size), !found.length && !from, !from));
    if (asked && parent.getBoundingClientRect().top < 0) parent.scrollIntoView();
    render(
      pager,
      from > 0 &&
        pageButton(tContext("a button that turns a list's page", "Newer"), "back", () =>
          turn(from - size),
        ),
      found.length > size &&
        pageButton(tContext("a button that turns a list's page", "Older"), "forward", () =>
          turn(from + size),
        ),
    );
  }

  function load() {
    due = false;
    turn(offset, false).catch(() => {}); // A failure here is the profile's too, which reports it.
  }
  load();
  return () => {
    if (!due) later(SETTLE_MS, load, signal);
    due = true;
  };
}
