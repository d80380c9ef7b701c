// The home page's panel of the followed players who are playing now.

import { h, render } from "../lib/dom.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { nameOf } from "../ui/names.js";
import { headingRow, linkRow } from "../ui/parts.js";
import { toldApart } from "./namesakes.js";
import { channelAddress, playingNote, watchEveryFollowed } from "./playing.js";

const ROWS = 8;

/** It is hidden from somebody who follows nobody. @param {AbortSignal} signal */
export function followingPanel(signal) {
  const rows = h("div", "rows");
  const rest = h("p", "muted");
  const heading = headingRow(
    tContext("the players whom you follow", "Following"),
    h("a", { href: "/players" }, t("See all")),
  );
  const element = h("section", { class: "panel following", hidden: true }, heading, rows, rest);
  watchEveryFollowed((all) => {
    const players = all.map(({ player }) => player);
    const live = all.filter(({ game }) => game);
    /** @param {Playing} playing */
    function row(playing) {
      const { player } = playing;
      const name = nameOf(player, toldApart(player, players));
      const watch = h(
        "span",
        "button small",
        tContext("a button that leads to a live game", "Watch"),
      );
      return linkRow(channelAddress(player), name, [playingNote(playing)], watch);
    }
    element.hidden = !all.length;
    render(rows, live.slice(0, ROWS).map(row));
    rest.hidden = live.length > 0 && live.length <= ROWS;
    render(
      rest,
      live.length
        ? tPlural(
            {
              one: "In all, {n} of those you follow is playing.",
              other: "In all, {n} of those you follow are playing.",
            },
            live.length,
          )
        : t("Nobody that you follow is playing just now."),
    );
  }, signal);
  return element;
}
