// A race game whose cards this visitor may not see yet.

import { h, render } from "../lib/dom.js";
import { count, outcomeName, raceTime } from "../lib/format.js";
import { sleep } from "../lib/signals.js";
import { get } from "../net/api.js";
import { ask } from "../net/link.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { playerLink, progress } from "../ui/parts.js";
import { entitle, refresh } from "../ui/router.js";

const POLL_MS = 3000;

/** No push tells of a sealed game, so this asks. @param {import("../ui/router.js").Visit} visit */
export async function sealedPage({ root, id, query, signal }) {
  const view = h("section", "panel centred");
  const race = query.get("race");
  entitle("A sealed game");
  do {
    /** @type {Splits} */
    const { player, splits, outcome, elapsed_ms } = await get(`/games/${id}/splits`, signal);
    const home = splits.at(-1)?.home ?? 0;
    const state = outcome === "won" ? `Won in ${raceTime(elapsed_ms ?? 0)}` : outcomeName(outcome);
    render(
      view,
      h("span", "emblem", icon("lock")),
      h("h1", "", "This game is sealed"),
      h(
        "p",
        "",
        "Everyone in its race plays the same deal, so seeing these cards would give it away. They open when the race is over, or once you have won your own game in it.",
      ),
      h(
        "div",
        "inset stack",
        h(
          "div",
          "spread wrap",
          playerLink(player),
          h("span", "muted", `${state} · ${count(home, "card")} home`),
        ),
        progress(home),
      ),
      h(
        "div",
        "buttons",
        race &&
          button("Standings", `/race/${encodeURIComponent(race)}?standings`, { kind: "primary" }),
        button("Lobby", "/"),
      ),
    );
    if (!view.isConnected) root.replaceChildren(h("div", "page narrow", view));
    await sleep(POLL_MS, signal);
  } while (
    await ask("watch", { game: id }, signal).then(
      () => false,
      ({ code }) => code === "sealed",
    )
  );
  refresh();
}
