// Beside a race game: everyone's progress, and in a daily the ghost of the leader.

import { h, render } from "../lib/dom.js";
import { count, raceTime } from "../lib/format.js";
import { every } from "../lib/signals.js";
import { get } from "../net/api.js";
import { followRace } from "../net/feeds.js";
import { isMe } from "../net/session.js";
import { nameOf, progress } from "../ui/parts.js";
import { raceAddress, resultOf } from "../ui/standings.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Stage } from "./stage.js" */

const RIVALS_SHOWN = 7;
/** Beside somebody else's game, more rows than are shown, so that its own rank is usually known. */
const WATCHING_ROWS = 16;

/** @param {string} kind @param {Child} rank @param {Player} player @param {number} home @param {Child} figure */
function lane(kind, rank, player, home, figure) {
  return h(
    "li",
    kind,
    h("span", "rank", rank),
    nameOf(player),
    h("span", "number", figure),
    progress(home),
  );
}

/** @param {Stage} stage @param {string} id of the race @param {(race: Race, standing: Standing | null) => void} changed */
export function showRivals(stage, id, changed) {
  const { signal } = stage;
  stage.side.classList.add("rivals");
  /** @type {Race | null} */
  let race = null;
  /** @type {Standing | null} */
  let own = null;
  /** @type {{game: string, pace?: Splits} | null} */
  let ghost = null;

  /** @param {string} game */
  async function summon(game) {
    /** @type {NonNullable<typeof ghost>} */
    const summoned = { game };
    ghost = summoned;
    summoned.pace = await get(`/games/${game}/splits`, signal).catch(() => undefined);
  }

  function draw() {
    if (!race) return;
    const { game } = stage;
    const pace = game.outcome ? null : ghost?.pace;
    const paceHome =
      pace?.splits.findLast(({ elapsed_ms }) => elapsed_ms <= stage.elapsed)?.home ?? 0;
    const rivals = race.standings
      .filter((one) => one.game !== game.id && !(pace && one.game === ghost?.game))
      .slice(0, RIVALS_SHOWN);
    const lanes = rivals.map((one) =>
      lane("", one.rank, one.player, one.home, one.outcome ? resultOf(one) : one.home),
    );
    const ahead = rivals.filter(({ rank }) => rank < (own?.rank ?? Infinity)).length;
    lanes.splice(
      ahead,
      0,
      lane("mine", own?.rank, game.player, game.home, own?.outcome ? resultOf(own) : game.home),
    );
    render(
      stage.side,
      h(
        "a",
        { href: raceAddress(race) },
        race.kind === "daily" ? "Daily race" : "Race",
        ` · ${count(race.entrants, "player")}`,
      ),
      h("ol", "", pace && lane("ghost", "", pace.player, paceHome, paceHome), lanes),
      pace &&
        h(
          "p",
          "",
          `The striped bar is the leader's ghost: their cards home at this point of a win in ${raceTime(pace.elapsed_ms ?? 0)}.`,
        ),
    );
  }

  followRace(
    id,
    isMe(stage.game.player) ? RIVALS_SHOWN + 1 : WATCHING_ROWS,
    {
      changed(latest, mine) {
        race = latest;
        own = [...latest.standings, mine].find((one) => one?.game === stage.game.id) ?? null;
        const leader = latest.standings[0];
        if (
          latest.kind === "daily" &&
          leader?.outcome === "won" &&
          leader.game &&
          leader.game !== ghost?.game
        )
          summon(leader.game);
        draw();
        changed(latest, own);
      },
      failed: () => render(stage.side),
    },
    signal,
  );
  every(250, draw, signal);
}
