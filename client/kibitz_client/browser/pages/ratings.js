// /ratings/{variant}: the table of a variant's ratings, with the visitor's own place marked.

import { PAGE, standingRow, standingsTable, withOwn } from "../contest/standings.js";
import { variantChoice } from "../deal/variants.js";
import { PROVISIONAL, stillNeeded } from "../duel/words.js";
import { h, render } from "../lib/dom.js";
import { count, ordinal } from "../lib/format.js";
import { restartable } from "../lib/signals.js";
import { get, variantOf } from "../net/api.js";
import { button, choice, pageButton } from "../ui/controls.js";
import { headingRow } from "../ui/parts.js";
import { setTitle, styled } from "../ui/router.js";

/** @typedef {{variant: string, bots: boolean, offset: number}} Selection */

/** @param {RatingPage} page @param {boolean} bots whether the page is of the bots' table */
function ownPlace({ you, your_rating: rating, total }, bots) {
  if (!rating) return "You have no rating in this game yet. Your first rated duel gives you one.";
  if (!you) return `Your rating is ${rating.rating}. ${stillNeeded(rating)}`;
  return you.player.bot === bots
    ? `You are ${ordinal(you.rank)} of ${total}, with a rating of ${you.rating}.`
    : `You are ${ordinal(you.rank)}, with a rating of ${you.rating}.`;
}

/** @param {RatingPage} page @param {boolean} bots */
function ratingsTable({ standings, you }, bots) {
  if (!standings.length)
    return h("p", "empty", bots ? "No bot is on this table yet." : "Nobody is on this table yet.");
  const shown = you && you.player.bot === bots ? withOwn(standings, you) : standings;
  const rows = shown.map((one) =>
    standingRow(
      one,
      { rank: one.rank, scored: true, note: one === you && h("small", "you", "You") },
      h("td", "number muted", one.duels),
      h("td", "number strong", one.rating),
    ),
  );
  return standingsTable(
    "standings",
    [
      ["number", "Duels"],
      ["number", "Rating"],
    ],
    rows,
  );
}

/** @param {Selection} selection */
function addressOf({ variant, bots, offset }) {
  const query = new URLSearchParams();
  if (bots) query.set("bots", "true");
  if (offset) query.set("page", String(offset / PAGE + 1));
  return [`/ratings/${variant}`, String(query)].filter(Boolean).join("?");
}

/** @param {import("../ui/router.js").Visit} visit */
export async function ratingsPage({ root, id, query, signal, failed }) {
  const pageNumber = Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
  /** @type {Selection} */
  let selected = {
    variant: variantOf(id).id,
    bots: query.get("bots") === "true",
    offset: PAGE * (pageNumber - 1),
  };
  const [banner, listing, title] = [h("section", "banner felt"), h("div", "stack"), h("span")];
  const nextLoad = restartable(signal);

  /** @param {Partial<Selection>} changes @returns {Promise<void>} */
  async function show(changes) {
    selected = { ...selected, ...changes };
    const { variant, bots, offset } = selected;
    /** @type {RatingPage} */
    const page = await get(
      `/ratings/${variant}?offset=${offset}&limit=${PAGE}&bots=${bots}`,
      nextLoad(),
    );
    if (offset && !page.standings.length) return show({ offset: 0 });
    const { name } = variantOf(variant);
    const seek = async () =>
      (await styled("duel", import("../duel/wait.js"))).waitForRival(variant);
    history.replaceState(null, "", addressOf(selected));
    setTitle(`${name} ratings`);
    render(
      banner,
      h("p", "eyebrow", "Ratings"),
      h("h1", "", name),
      h("p", "", ownPlace(page, bots)),
      h("div", "buttons", button("Race", seek, { kind: "primary large", icon: "flag" })),
    );
    render(title, count(page.total, bots ? "bot" : "player"));
    render(
      listing,
      ratingsTable(page, bots),
      h(
        "div",
        "buttons",
        offset > 0 && pageButton("Higher", "back", () => show({ offset: offset - PAGE })),
        offset + PAGE < page.total &&
          pageButton("Lower", "forward", () => show({ offset: offset + PAGE })),
      ),
    );
  }

  const select = (/** @type {Partial<Selection>} */ changes) =>
    show({ ...changes, offset: 0 }).catch(failed);
  await show({});
  const tables = { people: "People", bots: "Bots" };
  const who = choice("Table", tables, selected.bots ? "bots" : "people", (table) =>
    select({ bots: table === "bots" }),
  );
  root.replaceChildren(
    h(
      "div",
      "page ratings",
      banner,
      h(
        "section",
        "panel",
        variantChoice(selected.variant, (variant) => select({ variant })),
      ),
      h(
        "section",
        "panel ladder whole-names",
        headingRow(title, who),
        listing,
        h("p", "muted", "Provisional ratings are left out. ", PROVISIONAL),
      ),
    ),
  );
}
