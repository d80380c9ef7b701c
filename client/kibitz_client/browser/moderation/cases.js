// The open reports, as a card for each player and reason.

import { h } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { get } from "../net/api.js";
import { Refusal } from "../net/refusal.js";
import { isMe } from "../net/session.js";
import { button, pageButton } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { dotted } from "../ui/parts.js";
import { banDialog, dismissDialog, renameDialog, retitleDialog } from "./forms.js";
import { contestLink, deletedNote, fileAddress } from "./parts.js";
import { resultItem, resultList } from "./results.js";
import { REASONS } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Reloading } from "./fresh.js" */

const PAGE = 10;

/** @param {number} n */
function reporterCount(n) {
  // Translators: A reporter is somebody who has reported a player to the moderators.
  return tPlural({ one: "{n} reporter", other: "{n} reporters" }, n);
}

/** @param {Reported} thing @param {Case} within */
function reportedItem(thing, { player, reason, banned }) {
  const { words, game } = thing;
  const reporters = reporterCount(thing.reporters);
  if (game) return resultItem(game, player, reporters);
  const unnamed = reason === "cheating" ? t("Their results in general") : t("No title");
  const changed = reason === "name" && words !== player.name;
  return h(
    "li",
    "",
    h(
      "div",
      "what",
      words ? h("bdi", "words", words) : unnamed,
      h("small", "", dotted(contestLink(thing), reporters)),
      changed && h("small", "", t("They no longer use this name.")),
    ),
    reason === "title" &&
      words &&
      h(
        "div",
        "buttons",
        button(tContext("give a race another title", "Retitle"), () =>
          retitleDialog(thing, banned),
        ),
      ),
  );
}

/** @param {Case} one @param {Child[]} more evidence */
function card(one, more) {
  const { player, reason, banned, deleted, reported } = one;
  const own = isMe(player);
  const headingSaysAll = reason === "name" && reported.every(({ words }) => words === player.name);
  return h(
    "section",
    "panel case",
    h(
      "div",
      "",
      h(
        "p",
        "eyebrow",
        dotted(REASONS[reason] ?? reason, reporterCount(one.reporters), moment(one.latest_at)),
      ),
      h(
        "h2",
        "",
        nameOf(player),
        " ",
        banned && h("span", "tag watch", tContext("a player", "Banned")),
      ),
    ),
    !headingSaysAll &&
      h(
        "ul",
        "items",
        reported.map((thing) => reportedItem(thing, one)),
      ),
    h("div", "stack", more),
    deleted && deletedNote(),
    own && h("p", "muted", t("This is about you, so only another moderator can dismiss it.")),
    h(
      "div",
      "buttons",
      reason === "name" && button(t("Rename"), () => renameDialog(player)),
      !banned &&
        !deleted &&
        !own &&
        button(tContext("a verb: a player", "Ban"), () => banDialog(player)),
      !own && button(tContext("reject reports", "Dismiss"), () => dismissDialog(one)),
      h("a", { href: fileAddress(player) }, t("Player's file")),
    ),
  );
}

/** @param {Reloading} page */
export function casesView({ reload, turned }) {
  let offset = 0;
  /** The player whose other results are open. @type {string | null} */
  let opened = null;

  /** @param {Case} one @param {PlayerFile | null} file */
  function otherResults({ player, reason, reported }, file) {
    if (reason !== "cheating") return [];
    const open = file?.player.id === player.id;
    const toggle = () => {
      opened = open ? null : player.id;
      reload();
    };
    const control = button(t("Their other results"), toggle, { icon: "chart", kind: "quiet" });
    control.setAttribute("aria-expanded", String(open));
    const others = file?.games.filter(({ id }) => !reported.some(({ game }) => game?.id === id));
    return [
      control,
      open && resultList(others ?? [], player, t("They have no other public results.")),
    ];
  }

  /** @param {number} to */
  function turn(to) {
    offset = to;
    turned();
  }

  /** @param {AbortSignal} signal @returns {Promise<Child[]>} */
  async function read(signal) {
    /** @type {Cases} */
    const { cases, total } = await get(`/mod/reports?offset=${offset}&limit=${PAGE}`, signal);
    if (offset && !cases.length) {
      offset = Math.max(0, offset - PAGE);
      return read(signal);
    }
    const wanted = cases.some(({ player }) => player.id === opened);
    /** @type {PlayerFile | null} */
    const file = wanted ? await get(`/mod/players/${opened}`, signal).catch(unlessGone) : null;
    if (!total) return [h("p", "panel empty", t("No reports are waiting."))];
    return [
      h(
        "p",
        "muted",
        tPlural(
          {
            one: "{n} open case, the most reported first.",
            other: "{n} open cases, the most reported first.",
          },
          total,
        ),
      ),
      ...cases.map((one) => card(one, otherResults(one, file))),
      h(
        "div",
        "buttons",
        offset > 0 &&
          pageButton(tContext("the previous page of cases", "More reported"), "back", () =>
            turn(offset - PAGE),
          ),
        offset + PAGE < total &&
          pageButton(tContext("the next page of cases", "Less reported"), "forward", () =>
            turn(offset + PAGE),
          ),
      ),
    ];
  }
  return read;
}

/** A player may be deleted between the two requests. @param {unknown} error */
function unlessGone(error) {
  if (error instanceof Refusal && error.code === "not_found") return null;
  throw error;
}
