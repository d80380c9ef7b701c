// Tells the player that their race is starting, by a sound and by a system notification if they have
// chosen those. It acts on what the server pushes, since a hidden tab's timers may be a minute late.

import { t } from "../lib/language.js";
import { notify, notifying } from "../lib/notifications.js";
import { audible, pitch, tone, wake } from "../lib/sound.js";
import { settings } from "../lib/storage.js";
import { anyTabInFront, claim } from "../lib/tabs.js";
import { races } from "../net/contests.js";
import { now, pushes } from "../net/link.js";
import { hasOwnClocks, raceName } from "../race/words.js";
import { raceOnShow } from "../ui/race-on-show.js";
import { go } from "../ui/router.js";

/** A short countdown may pass between two updates, or while the link is down. So a race that began no longer ago than this is still news. */
const JUST_BEGUN_MS = 10_000;
const CHIME = [7, 12, 7, 12];
const BEAT_SECONDS = 0.16;

/** @type {Notification | null} */
let shown = null;

/** @param {RaceView} view */
function isStarting({ race, you }) {
  if (!you || you.outcome || you.moves || hasOwnClocks(race)) return false;
  const justBegun = race.state === "running" && now() - (race.starts_at ?? 0) < JUST_BEGUN_MS;
  return race.state === "countdown" || justBegun;
}

/** @param {ListedRace} race */
function headline({ kind, state, tournament }) {
  const soon = state === "countdown";
  if (kind === "duel") return soon ? t("Your duel is about to start") : t("Your duel has begun");
  if (tournament) return soon ? t("Your round is about to start") : t("Your round has begun");
  return soon ? t("Your race is about to start") : t("Your race has begun");
}

/** A tab that can't be heard leaves it to one that can. @param {ListedRace} race */
async function chime({ id }) {
  if (!audible() || !(await claim(`chime.${id}`))) return;
  for (const [beat, step] of CHIME.entries())
    tone(pitch(step), 0.4, { after: beat * BEAT_SECONDS });
}

/** @param {ListedRace} race */
async function showNotification(race) {
  // Pressing it leads to the player's cards, which a big screen must never show.
  if (!notifying() || location.pathname.endsWith("/screen")) return;
  // It is claimed even if it isn't shown, so that looking away during the countdown brings none.
  if (!(await claim(`notify.${race.id}`)) || (await anyTabInFront())) return;
  shown?.close();
  shown = notify(headline(race), { body: raceName(race), tag: race.id });
  shown?.addEventListener("click", () => {
    window.focus();
    shown?.close();
    if (raceOnShow.value !== race.id) go(`/race/${race.id}`);
  });
}

/** @param {ListedRace} race */
function report(race) {
  chime(race);
  showNotification(race);
}

races.views.listen((view) => {
  if (isStarting(view)) report(view.race);
  else if (shown?.tag === view.race.id && (!view.you || view.you.outcome || view.you.moves))
    shown.close();
});
pushes.listen((push) => push.type === "duel" && report(push.race));
addEventListener("focus", () => shown?.close());
// The tap that this needs may have come already: on the setting itself, or on the way to this page.
settings.follow(wake);
