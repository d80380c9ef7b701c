// A game as a moderator judges it: how it ended, its pace, and its replay.

import { h } from "../lib/dom.js";
import { caveat, moment, verdict } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { variantName } from "../net/api.js";
import { button } from "../ui/controls.js";
import { dotted } from "../ui/parts.js";
import { disqualifyDialog } from "./forms.js";
import { contestLink } from "./parts.js";
import { paceOf } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

const SEALED = t(
  "Its race isn't over, so its replay may be sealed. A moderator sees no more cards than anybody else.",
);

/** @param {JudgedGame} game @param {Player} player @param {Child} [reporters] given for a reported game, which is explained at more length */
export function resultItem(game, player, reporters) {
  const { id, race, sealed, disqualified } = game;
  const pace = paceOf(game, player.bot);
  const result = `${variantName(game.variant)} · ${verdict(game)}`;
  const notes = dotted(
    moment(game.started_at),
    tPlural({ one: "{n} move", other: "{n} moves" }, game.moves),
    caveat(game),
    game.custom && t("supplied deal"),
    contestLink(game),
    reporters,
  );
  return h(
    "li",
    "",
    h(
      "div",
      "what",
      h(
        "span",
        "",
        result,
        " ",
        disqualified && h("span", "tag watch", tContext("a result", "Disqualified")),
      ),
      h("small", "", notes),
      pace && h("p", "", h("span", pace.quick ? "quick" : "", pace.figure)),
      reporters && pace && h("small", "", pace.meaning),
      reporters && sealed && h("small", "", SEALED),
    ),
    h(
      "div",
      "buttons",
      button(
        sealed ? t("Progress") : tContext("a button that plays a game back", "Replay"),
        `/game/${id}`,
        {
          icon: sealed ? "lock" : "play",
        },
      ),
      race && !disqualified && button(t("Disqualify"), () => disqualifyDialog(player, id, result)),
    ),
  );
}

/** @param {JudgedGame[]} games @param {Player} player @param {string} none what is said if there are none */
export function resultList(games, player, none) {
  const items = games.map((game) => resultItem(game, player));
  return items.length ? h("ul", "items", items) : h("p", "muted", none);
}
