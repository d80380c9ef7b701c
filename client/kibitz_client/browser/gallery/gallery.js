// The strip under a live game: its odds, the calls and the reactions.

import { watchPlayer } from "../following/playing.js";
import { h, render } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { t, tNodes } from "../lib/language.js";
import { followGallery } from "../net/feeds.js";
import { callsAt } from "./calls.js";
import { moveNews, oddsNews } from "./commentary.js";
import { reactionButtons } from "./reactions.js";

/** @import { Table } from "../table/table.js" */

/** @param {number} odds */
function meter(odds) {
  const attributes = {
    role: "meter",
    "aria-label": t("Chance of a win"),
    "aria-valuenow": Math.round(100 * odds),
    "aria-valuetext": percent(odds),
    title: t("The chance that following hints wins from here, going by the cards seen"),
    style: `--odds:${odds}`,
  };
  return h(
    "div",
    attributes,
    h("p", "", tNodes("{chance} to win", { chance: h("strong", "", percent(odds)) })),
    h("span", "", h("span")),
  );
}

/** @param {Table} table @param {HTMLElement} strip */
export function showGallery(table, strip) {
  const { game, prompt, variant, signal } = table;
  if (signal.aborted) return;
  // Outside a race, only their channel says when the player is renamed or banned.
  const named = (/** @type {Playing} */ { player }) => table.seePlayer(player);
  if (!table.game.race)
    watchPlayer(table.game.player.id, { changed: named, failed() {} }, table.signal);
  const place = h("div", "odds");
  const calls = callsAt(table);
  const reactions = reactionButtons(game.id, signal);
  strip.append(place, calls.element, reactions.element);
  /** @type {number | null} */
  let odds = null;
  /** The last event that had a comment of its own, which a comment on the odds mustn't replace. */
  let toldAt = 0;

  table.moved.listen(({ before, game: after, event }) => {
    const news = event?.kind === "moved" && moveNews(before, after, variant.layout);
    if (!news) return;
    prompt.sayUninterrupted(news);
    toldAt = after.seq;
  }, signal);

  /** @param {Gallery} gallery */
  function changed(gallery) {
    const news = odds !== null && gallery.seq > toldAt && oddsNews(odds, gallery.odds);
    if (news) prompt.sayUninterrupted(news);
    odds = gallery.odds;
    render(place, meter(odds));
    calls.show(gallery);
    reactions.show(gallery.reactions);
  }

  const failed = () => render(place, h("p", "muted", t("No odds just now")));
  followGallery(game.id, { changed, failed }, signal);
}
