// Everyone's progress, beside a race game. Where entrants have their own clocks it also shows a
// ghost, which replays the pace of the best clean win.

import { shortProgress, whatCounts } from "../game/progress.js";
import { h, render } from "../lib/dom.js";
import { number, raceTime } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { get, variantOf } from "../net/api.js";
import { whoStarted } from "../race/absence.js";
import { tieBreak } from "../race/ranking.js";
import {
  assistance,
  cleanLeader,
  hasOwnClocks,
  raceAddress,
  raceName,
  rankOf,
  resultOf,
  standingOf,
} from "../race/words.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";
import { progress } from "../ui/parts.js";
import { sayRaceNews } from "./race-voice.js";

/** @import { Table } from "./table.js" */

/** @param {string} kind @param {Partial<Standing> & {player: Player, progress: number}} runner @param {Standing[]} among @param {RaceView} view */
function lane(kind, runner, among, { race, absent }) {
  const { player, progress: done, outcome, moves, elapsed_ms = null } = runner;
  const idle = outcome || (kind !== "mine" && absent.includes(player.id));
  // The player's own figure may be ahead of their standing, whose tie is then out of date.
  const standing = among.find((one) => one.game === runner.game && one.progress === done);
  const tie = standing && tieBreak(standing, race, among);
  // A phone shows the figure without the words around it.
  const [before, after] = shortProgress(done, variantOf(race.variant))
    .split(number(done))
    .map((words) => words && h("small", "unit", words));
  return h(
    "li",
    kind,
    h("span", { class: "rank", "data-ghost": t("Ghost") }, rankOf(runner)),
    nameOf(player, runner, among),
    h(
      "span",
      "number",
      idle
        ? resultOf({ outcome: outcome ?? null, elapsed_ms, moves, player }, absent)
        : [before, number(done), after],
    ),
    progress(done, race.variant),
    assistance(runner, race),
    tie &&
      h(
        "small",
        "tie",
        h("span", "wide", t("Tie-break: {reason}", { reason: tie.whole })),
        !idle && h("span", "brief", tie.brief),
      ),
  );
}

/** The cards home are fresher than the standing, but in some games progress counts more than those. @param {Game} game @param {Standing | null} standing */
export function ownProgress({ home }, standing) {
  return Math.max(home, standing && standing.progress > standing.home ? standing.progress : 0);
}

/** @param {Table} table @param {number} most how many to show */
export function showRivals(table, most) {
  const { signal } = table;
  const meaning = whatCounts(table.variant);
  /** @type {{game: string, pace?: Splits} | null} */
  let ghost = null;

  /** The leader's splits, once they have come. @param {string} game */
  function paceOf(game) {
    if (game !== ghost?.game) {
      const requested = { game };
      ghost = requested;
      get(`/games/${game}/splits`, signal).then(
        (pace) => Object.assign(requested, { pace }),
        () => {},
      );
    }
    return ghost.pace;
  }

  function draw() {
    const { game, view } = table;
    if (!view) return;
    const { race } = view;
    const own = standingOf(view, game.id);
    const leader = hasOwnClocks(race) && !game.outcome ? cleanLeader(race) : null;
    const pace = leader?.game ? paceOf(leader.game) : undefined;
    const rivals = race.standings
      .filter((one) => one.game !== game.id && !(pace && one === leader))
      .slice(0, most);
    const among = own ? [...race.standings, own] : race.standings;
    const lanes = rivals.map((one) => lane("", one, among, view));
    // Ranks may be shared, so the server's order places this player. If their row wasn't sent, it
    // is last.
    const at = own ? among.indexOf(own) : Infinity;
    const ahead = rivals.filter((one) => among.indexOf(one) < at).length;
    const done = ownProgress(game, own);
    lanes.splice(
      ahead,
      0,
      lane("mine", { player: game.player, ...own, progress: done }, among, view),
    );
    if (pace && leader) {
      const then = pace.progress.findLast(({ elapsed_ms }) => elapsed_ms <= table.elapsed);
      const runner = {
        player: leader.player,
        namesake: leader.namesake,
        progress: then?.progress ?? 0,
      };
      lanes.unshift(lane("ghost", runner, among, view));
      sayRaceNews(table, done, [{ ...runner, ghost: true }]);
    } else sayRaceNews(table, done, hasOwnClocks(race) ? [] : rivals);
    render(
      table.side,
      h(
        "a",
        { href: raceAddress(race) },
        h(
          "span",
          "wide",
          h("bdi", "", raceName(race)),
          " · ",
          tPlural({ one: "{n} player", other: "{n} players" }, race.ranked),
        ),
        h("span", "slim", icon("trophy"), t("Standings")),
      ),
      h("ol", "", lanes),
      meaning && h("p", "", meaning),
      pace &&
        h(
          "p",
          "",
          t(
            "The striped bar is the leader's ghost: how far they had got at this point of a win in {time}.",
            { time: raceTime(pace.elapsed_ms ?? 0) },
          ),
        ),
    );
  }

  /** A host who comes back to a game that they didn't start is told so, until they move. */
  function explainStart() {
    const { game, view, mode } = table;
    const words = mode === "play" && view ? whoStarted(view.race) : "";
    if (words) table.prompt.advise(game.moves || game.outcome ? "" : words);
  }

  explainStart();
  table.raceChanged.listen(explainStart, signal);
  table.moved.listen(explainStart, signal);
  table.raceChanged.listen(draw, signal);
  every(250, draw, signal);
  // A phone has no room for this beside the cards, so it is said in passing before the first move.
  if (meaning && !table.game.moves && !table.side.querySelector("p")?.offsetParent)
    table.prompt.sayUninterrupted(meaning);
}
