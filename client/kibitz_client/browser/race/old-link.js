// Leads somebody who follows an old link to the rematch that is now being played.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { get } from "../net/api.js";
import { isOver } from "./words.js";

let asked = false;

/**
 * Whether the page on show was reached by a link from outside. It wasn't if the player came from
 * another of our pages, by Back or by reloading, and then they want this very race.
 */
export function cameByLink() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const first = !asked;
  asked = true;
  return first && entry?.type === "navigate" && entry.name === location.href;
}

/** The id of the last in a race's series of rematches. @param {string} id @param {AbortSignal} signal */
export async function latestRematch(id, signal) {
  /** @type {RacePage} */
  const page = await get(`/races/${id}?limit=1`, signal);
  return page.latest_rematch;
}

/** The address of a race's latest rematch, unless that is over too. @param {string} id @param {AbortSignal} signal */
export async function currentRematchAddress(id, signal) {
  const latest = await latestRematch(id, signal);
  if (!latest) return null;
  /** @type {RacePage} */
  const { race } = await get(`/races/${latest}?limit=1`, signal);
  return isOver(race) ? null : `/race/${latest}?from=${id}`;
}

/** The way back to the race that the link named, for somebody who was led on. @param {URLSearchParams} query */
export function earlierResultsNote(query) {
  const from = query.get("from");
  return (
    from &&
    h(
      "p",
      "inset spread wrap",
      t("Your link was to an earlier race, and this is its latest rematch."),
      h("a", { href: `/race/${encodeURIComponent(from)}?standings` }, t("See the earlier results")),
    )
  );
}
