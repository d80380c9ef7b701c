// A race game's splits beside the winner's and the median's, as a chart and as a table.

import { chartTitle, shortProgress, whatCounts } from "../game/progress.js";
import { h } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { get, variantOf } from "../net/api.js";
import { isMe } from "../net/session.js";
import { assistance, resultOf } from "../race/words.js";
import { dialog } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { progressOverTime } from "../ui/pace-chart.js";
import { sideBySide } from "../ui/side-by-side.js";
import { compared, middleRows, reachedAt } from "./field.js";

const QUARTERS = [1, 2, 3, 4];

/** The race, and the entrants to compare, each with their splits. @param {Game} game @param {AbortSignal} signal */
async function readField({ race: id, player }, signal) {
  /** @param {string} query @returns {Promise<RacePage>} */
  const read = (query) => get(`/races/${id}?${query}`, signal);
  let board = `player=${player.id}`;
  let top = await read(`${board}&limit=1`);
  if (player.bot && top.race.kind === "daily") {
    board += "&bots=true";
    top = await read(`${board}&limit=1`);
  }
  const { offset, limit } = middleRows(top.total);
  const middle = top.total > 1 ? await read(`${board}&offset=${offset}&limit=${limit}`) : null;
  const entrants = await Promise.all(
    compared(top, middle?.race.standings ?? []).map(async (one) => ({
      ...one,
      pace: /** @type {Splits} */ (await get(`/games/${one.standing.game}/splits`, signal)),
    })),
  );
  return { race: top.race, entrants };
}

/** The standings are read afresh each time, since the race may still be running. @param {Game} game @param {AbortSignal} signal */
export async function splitsDialog(game, signal) {
  const { race, entrants } = await readField(game, signal);
  const variant = variantOf(game.variant);
  const { cards } = variant;
  const among = entrants.map(({ standing }) => standing);
  const headings = entrants.map(({ standing, kind, role }) => [
    h("span", `swatch runner ${kind}`),
    isMe(standing.player) ? t("You") : nameOf(standing.player, standing, among),
    role && h("small", "muted", role),
  ]);
  const times = QUARTERS.map((quarter) => Math.round((quarter * cards) / QUARTERS.length)).map(
    (done) => ({
      label: shortProgress(done, variant),
      cells: entrants.map(({ pace }) => {
        const ms = reachedAt(pace, done);
        return ms === null ? "–" : clock(ms);
      }),
    }),
  );
  const results = among.map((standing) => [resultOf(standing), assistance(standing, race)]);
  const lines = entrants.map(({ kind, pace }) => ({ kind: `runner ${kind}`, pace }));
  const running = race.state !== "finished";
  dialog(tContext("times at stages of a race", "Splits"), () => [
    h(
      "figure",
      "pace splits",
      h("figcaption", "strong", chartTitle(variant)),
      progressOverTime(
        lines,
        cards,
        t("A chart of progress over time. The table gives its times."),
      ),
      sideBySide(tContext("times at stages of a race", "Splits"), headings, [
        ...times,
        { label: t("Result"), cells: results },
      ]),
    ),
    whatCounts(variant) && h("p", "muted", whatCounts(variant)),
    entrants.length < 2 && h("p", "", t("There is nobody else to compare with.")),
    running && h("p", "muted", t("The race isn't over, so the places may still change.")),
  ]);
}
