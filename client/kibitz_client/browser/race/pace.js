// A finished race as a chart: how far its leaders, and you, had got as time went by.

import { chartTitle, longProgress } from "../game/progress.js";
import { h } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { t } from "../lib/language.js";
import { get, variantOf } from "../net/api.js";
import { nameOf, spokenName } from "../ui/names.js";
import { lasted, progressOverTime } from "../ui/pace-chart.js";

/** How many leaders are charted. Each costs a request. */
const LEADERS = 4;

/** Gives null if nobody made any progress. @param {RaceView} view @param {AbortSignal} signal */
export async function paceChart({ race, you }, signal) {
  const leaders = race.standings.filter(({ game }) => game).slice(0, LEADERS);
  const shown =
    you?.game && !leaders.some(({ game }) => game === you.game) ? [...leaders, you] : leaders;
  const runners = await Promise.all(
    shown.map(async (standing, place) => ({
      standing,
      kind: standing.game === you?.game ? "runner own" : `runner runner-${place + 1}`,
      pace: /** @type {Splits} */ (await get(`/games/${standing.game}/splits`, signal)),
    })),
  );
  const variant = variantOf(race.variant);
  const described = runners.map(({ standing, pace }) =>
    // Translators: {progress} is an amount such as "22 cards home".
    t("{player}: {progress} in {time}.", {
      player: spokenName(standing),
      progress: longProgress(standing.progress, variant),
      time: clock(lasted(pace)),
    }),
  );
  const chart = progressOverTime(runners, variant.cards, described.join(" "));
  if (!chart) return null;
  return h(
    "figure",
    "pace",
    h("figcaption", "strong", chartTitle(variant)),
    chart,
    h(
      "ul",
      "",
      runners.map(({ kind, standing }) =>
        h("li", kind, nameOf(standing.player, standing), standing.game === you?.game && t("(you)")),
      ),
    ),
  );
}
