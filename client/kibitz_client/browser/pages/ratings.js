// /ratings/{variant}: the table of a variant's ratings, with the visitor's own place marked.

import { PAGE, standingRow, standingsTable, withOwn } from "../contest/standings.js";
import { variantChoice } from "../deal/variants.js";
import { PROVISIONAL, stillNeeded } from "../duel/words.js";
import { h, render } from "../lib/dom.js";
import { number, ordinal } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { restartable } from "../lib/signals.js";
import { get, variantOf } from "../net/api.js";
import { button, choice, pageButton } from "../ui/controls.js";
import { headingRow } from "../ui/parts.js";
import { setTitle, styled } from "../ui/router.js";

/** @typedef {{variant: string, bots: boolean, offset: number}} Selection */

/** @param {RatingPage} page @param {boolean} bots whether the page is of the bots' table */
function ownPlace({ you, your_rating: rating, total }, bots) {
  if (!rating)
    return t("You have no rating in this game yet. Your first rated duel gives you one.");
  if (!you)
    return `${t("Your rating is {rating}.", { rating: String(rating.rating) })} ${stillNeeded(rating)}`;
  const standing = { place: ordinal(you.rank), rating: String(you.rating) };
  return you.player.bot === bots
    ? t("You are {place} of {field}, with a rating of {rating}.", { ...standing, field: total })
    : t("You are {place}, with a rating of {rating}.", standing);
}

/** @param {RatingPage} page @param {boolean} bots */
function ratingsTable({ standings, you }, bots) {
  if (!standings.length)
    return h(
      "p",
      "empty",
      bots ? t("No bot is on this table yet.") : t("Nobody is on this table yet."),
    );
  const shown = you && you.player.bot === bots ? withOwn(standings, you) : standings;
  const rows = shown.map((one) =>
    standingRow(
      one,
      { rank: one.rank, scored: true, note: one === you && h("small", "you", t("You")) },
      h("td", "number muted", number(one.duels)),
      h("td", "number strong", one.rating),
    ),
  );
  return standingsTable(
    "standings",
    [
      ["number", t("Duels")],
      ["number", t("Rating")],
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
    setTitle(t("{game} ratings", { game: name }));
    render(
      banner,
      h("p", "eyebrow", t("Ratings")),
      h("h1", "", name),
      h("p", "", ownPlace(page, bots)),
      h(
        "div",
        "buttons",
        button(tContext("a button that seeks a duel", "Race"), seek, {
          kind: "primary large",
          icon: "flag",
        }),
      ),
    );
    render(
      title,
      bots
        ? tPlural({ one: "{n} bot", other: "{n} bots" }, page.total)
        : tPlural({ one: "{n} player", other: "{n} players" }, page.total),
    );
    render(
      listing,
      ratingsTable(page, bots),
      h(
        "div",
        "buttons",
        offset > 0 &&
          pageButton(tContext("the page of better ranks", "Higher"), "back", () =>
            show({ offset: offset - PAGE }),
          ),
        offset + PAGE < page.total &&
          pageButton(tContext("the page of worse ranks", "Lower"), "forward", () =>
            show({ offset: offset + PAGE }),
          ),
      ),
    );
  }

  const select = (/** @type {Partial<Selection>} */ changes) =>
    show({ ...changes, offset: 0 }).catch(failed);
  await show({});
  const tables = { people: t("People"), bots: t("Bots") };
  const who = choice(
    tContext("a table of standings", "Table"),
    tables,
    selected.bots ? "bots" : "people",
    (table) => select({ bots: table === "bots" }),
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
        h("p", "muted", t("Provisional ratings are left out."), " ", PROVISIONAL),
      ),
    ),
  );
}
