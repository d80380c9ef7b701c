// A race game whose cards this visitor may not see yet.

import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { sleep } from "../lib/signals.js";
import { get } from "../net/api.js";
import { ask } from "../net/link.js";
import { assistance, isDuel, raceAddress, raceName, resultOf } from "../race/words.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { playerLink } from "../ui/names.js";
import { progress } from "../ui/parts.js";
import { go, refresh, setTitle } from "../ui/router.js";

const POLL_MS = 3000;

/** The server pushes nothing about a sealed game, so this page polls. @param {import("../ui/router.js").Visit} visit */
export async function sealedPage({ root, id, signal }) {
  const view = h("section", "panel centred whole-names");
  /** @type {Race | undefined} */
  let race;
  /** @type {Standing | undefined} */
  let standing;
  setTitle("A sealed game");
  do {
    /** @type {Splits} */
    const pace = await get(`/games/${id}/splits`, signal);
    const { player, splits, outcome, elapsed_ms } = pace;
    // Only the standings tell a player who hasn't moved from one with no card home.
    if (!race || standing?.moves === 0)
      race = /** @type {RacePage} */ (await get(`/races/${pace.race}`, signal)).race;
    // A duel's page shows both players, and knows who may see how a run ended.
    if (isDuel(race)) return go(`/race/${race.id}`, "replace");
    standing = race.standings.find(({ game }) => game === id);
    const daily = race.kind === "daily";
    const home = splits.at(-1)?.home ?? 0;
    const result = resultOf({ outcome, elapsed_ms, moves: standing?.moves });
    const state = outcome === "won" ? `Won in ${result}` : result;
    render(
      view,
      h("span", "emblem", icon("lock")),
      h("p", "eyebrow", h("bdi", "", raceName(race))),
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
          playerLink(player, standing),
          h("span", "muted", `${state} · ${count(home, "card")} home`),
        ),
        progress(home, race.variant),
        standing && assistance(standing, race),
      ),
      h(
        "div",
        "buttons",
        daily && button("Play today's deal", `/daily/${race.variant}`, { kind: "primary" }),
        button("Standings", raceAddress(race), { kind: daily ? "" : "primary" }),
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
