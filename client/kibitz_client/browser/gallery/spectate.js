// The table of a live game that somebody else is playing. Its gallery is fetched after the cards.

import { h } from "../lib/dom.js";
import { tContext } from "../lib/language.js";
import { isMe } from "../net/session.js";
import { compareButton } from "../race/show-link.js";
import { watchAt } from "../table/watching.js";
import { styled } from "../ui/router.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "../table/table.js" */

/** As `watchAt`, for a live game, with its gallery. @param {Table} table @param {Child[]} tools */
export function spectate(table, ...tools) {
  // TV may show a player their own game, whose odds and calls aren't for them.
  if (isMe(table.game.player)) return watchAt(table, tools, []);
  // The strip takes its room at once, so that the cards don't shift when it is filled.
  const strip = h("section", {
    class: "gallery",
    "aria-label": tContext("the spectators", "Gallery"),
  });
  table.element.append(strip);
  styled("gallery", import("./gallery.js")).then(
    ({ showGallery }) => showGallery(table, strip),
    () => strip.remove(),
  );
  return watchAt(table, [...tools, compareButton(table.game, "tool")], [], true);
}
