// A race game whose cards this visitor may not see yet.

import { invitation } from "../daily/confirm.js";
import { dayName, finishesAt } from "../daily/words.js";
import { longProgress, whatCounts } from "../game/progress.js";
import { h, render } from "../lib/dom.js";
import { appointment } from "../lib/format.js";
import { t } from "../lib/language.js";
import { sleep } from "../lib/signals.js";
import { reportButton } from "../moderation/report-button.js";
import { get, variantOf } from "../net/api.js";
import { races } from "../net/contests.js";
import { ask, now } from "../net/link.js";
import {
  assistance,
  isDuel,
  isOpenToJoin,
  raceAddress,
  raceName,
  resultInWords,
} from "../race/words.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { playerLink } from "../ui/names.js";
import { progress } from "../ui/parts.js";
import { go, refresh, setTitle } from "../ui/router.js";

const POLL_MS = 3000;

/** @param {ListedRace} race */
function whatUnseals(race) {
  // Translators: "They" are a sealed game's cards.
  return race.kind === "daily"
    ? t(
        "They open when the race finishes, on {when}, your time. They open sooner once you have a clean, confirmed win in it. An assisted win doesn't open them.",
        { when: appointment(finishesAt(race)) },
      )
    : t("They open when the race is over, or once you have won your own game in it.");
}

/** The way into a daily that the visitor can still enter, or else to the one that has followed it. @param {RaceView} view */
function dailyButton({ race, you, barred }) {
  const kind = "primary";
  if (!isOpenToJoin(race))
    return button(t("Today's race"), `/daily/${race.variant}`, {
      kind,
      note: t("A different deal"),
    });
  return !you && !barred && button(t("Play this deal"), raceAddress(race), { kind });
}

/** @param {Splits} pace @param {Race} race @param {Standing | null} standing */
function progressOf({ player, progress: timeline, outcome, elapsed_ms }, race, standing) {
  const [done, variant] = [timeline.at(-1)?.progress ?? 0, variantOf(race.variant)];
  const state = resultInWords({ outcome, elapsed_ms, moves: standing?.moves });
  return h(
    "div",
    "inset stack",
    h(
      "div",
      "spread wrap",
      playerLink(player, standing),
      h("span", "muted", `${state} · ${longProgress(done, variant)}`),
    ),
    progress(done, race.variant),
    whatCounts(variant) && h("small", "muted", whatCounts(variant)),
    standing && assistance(standing, race),
  );
}

/** The server pushes nothing about a sealed game, so this page polls. @param {import("../ui/router.js").Visit} visit */
export async function sealedPage({ root, id, signal }) {
  const element = h("section", "panel centred whole-names");
  /** @type {Splits} */
  let pace;
  /** @type {RacePage | undefined} */
  let page;
  /** A daily as this visitor sees it, which tells what they can do to open it. @type {RaceView | null} */
  let daily = null;

  function draw() {
    if (!page) return;
    const { race, theirs } = page;
    const onward = daily && dailyButton(daily);
    const offer =
      daily && invitation(daily, signal, t("Confirm your own win to open these cards."));
    render(
      element,
      h("span", "emblem", icon("lock")),
      h(
        "p",
        "eyebrow",
        h("bdi", "", raceName(race)),
        race.date && ` · ${dayName(race.date, now())}`,
      ),
      h("h1", "", t("This game is sealed")),
      h(
        "p",
        "",
        t("Everyone in its race plays the same deal, so seeing these cards would give it away."),
        " ",
        whatUnseals(race),
      ),
      progressOf(pace, race, theirs),
      offer,
      h(
        "div",
        "buttons",
        onward,
        button(t("Standings"), raceAddress(race), { kind: onward || offer ? "" : "primary" }),
        button(t("Lobby"), "/"),
      ),
      reportButton({ player: pace.player, game: id, result: true }),
    );
    if (!element.isConnected) root.replaceChildren(h("div", "page narrow", element));
  }

  /** @param {RaceView} view */
  function changed(view) {
    if (view.race.kind === "daily") daily = view;
    if (page) page.race.title = view.race.title; // A moderator may have taken it down.
    draw();
  }

  setTitle(t("A sealed game"));
  do {
    pace = await get(`/games/${id}/splits`, signal);
    const [first, standing] = [!page, page?.theirs];
    // Only a standing tells a player who hasn't moved from one with no progress, and how a win ranks.
    const stale = standing && (!standing.moves || standing.outcome !== pace.outcome);
    if (!page || stale || standing?.unconfirmed)
      page = /** @type {RacePage} */ (
        await get(`/races/${pace.race}?limit=0&player=${pace.player.id}`, signal)
      );
    const { race } = page;
    // A duel's page shows both players, and knows who may see how a run ended.
    if (isDuel(race)) return go(`/race/${race.id}`, "replace");
    if (first) races.follow(race.id, 0, { changed }, signal);
    draw();
    await sleep(POLL_MS, signal);
  } while (
    await ask("watch", { game: id }, signal).then(
      () => false,
      ({ code }) => code === "sealed",
    )
  );
  refresh();
}
