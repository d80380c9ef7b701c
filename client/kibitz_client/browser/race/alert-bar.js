// Tells a player on any other page that their race needs them: in a bar under the masthead, and in
// the title.

import { byId, h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { announce } from "../lib/toasts.js";
import { icon } from "../ui/icons.js";
import { raceOnShow } from "../ui/race-on-show.js";
import { setTitlePrefix } from "../ui/router.js";
import { sayCountdowns } from "./countdown.js";
import { ownRaces } from "./own.js";
import { raceName, secondsToGo, wordedFor } from "./words.js";

/** Leave a race out of the bar, and out of the count of notices, while its own page or table is on show. @param {string} id @param {AbortSignal} signal */
export function hideAlertFor(id, signal) {
  raceOnShow.set(id);
  signal.addEventListener("abort", () => raceOnShow.set(null));
  draw();
}

/** What a race wants of the player, if anything. The lowest `order` is the most pressing. @param {RaceView | null} view */
function alertFor(view) {
  if (!view) return [];
  const { race, you, gathering } = view;
  const verb = wordedFor(race, {
    race: t("Go to the race"),
    round: t("Go to the round"),
    duel: t("Go to the duel"),
  });
  const page = { race, href: `/race/${race.id}`, verb };
  if (race.state === "countdown")
    return { ...page, order: 0, words: t("Starts in {seconds}", { seconds: secondsToGo(race) }) };
  if (you?.game && !you.outcome)
    return {
      race,
      href: `/game/${you.game}`,
      verb: tContext("a button that goes to your game", "Play"),
      order: 1,
      words: t("Your clock is running"),
    };
  if (you && gathering?.host_gone) return { ...page, order: 2, words: t("The host has gone") };
  return [];
}

function draw() {
  sayCountdowns();
  const alerts = [...ownRaces.latest.values()].flatMap(alertFor).sort((a, b) => a.order - b.order);
  const away = alerts.find(
    ({ race, href }) => race.id !== raceOnShow.value && href !== location.pathname,
  );
  const [first] = alerts;
  setTitlePrefix((document.hidden || first?.order === 0 ? first : away)?.words ?? "");
  render(
    byId("race-alert"),
    away &&
      h(
        "a",
        { href: away.href },
        h("span", "what", away.words, h("small", "", h("bdi", "", raceName(away.race)))),
        h("span", "button small", away.verb, icon("forward")),
      ),
  );
}

/** @param {[RaceView, RaceView | null]} change */
function reportChange([{ race, you }, before]) {
  draw();
  if (!before || race.state === before.race.state) return;
  // A race's own page and its table speak for themselves, and the table may open before this news.
  const onShow = race.id === raceOnShow.value || location.pathname === `/game/${you?.game}`;
  if (race.state === "running" && you && !onShow)
    announce(t("{race} has begun, and your clock is running.", { race: raceName(race) }));
}

ownRaces.changed.listen(reportChange);
every(250, draw, new AbortController().signal);
