// /race/{id}: gathering, the countdown, the standings and the wall of boards; or a duel; or
// either's solution.

import { fan } from "../board/fan.js";
import { invite } from "../contest/invitation.js";
import { PAGE } from "../contest/standings.js";
import { openGame } from "../deal/start.js";
import { fold } from "../game/fold.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { contestModeration } from "../moderation/contest.js";
import { races } from "../net/contests.js";
import { pushes } from "../net/link.js";
import { isMe } from "../net/session.js";
import { hideAlertFor } from "../race/alert-bar.js";
import { RaceBanner } from "../race/banner.js";
import { countdownAnnouncer } from "../race/countdown.js";
import { entrantList } from "../race/entrants.js";
import { ENTRANTS_LISTED } from "../race/host.js";
import { cameByLink, currentRematchAddress, earlierResultsNote } from "../race/old-link.js";
import { RaceStandings } from "../race/standings.js";
import { boardWall } from "../race/wall.js";
import { hasOwnClocks, isDuel, isOpenToJoin, raceAddress, raceName } from "../race/words.js";
import { returnAfterRound } from "../tournament/redirects.js";
import { panel } from "../ui/parts.js";
import { go, setTitle, styled } from "../ui/router.js";
import { showWaiting } from "../ui/waiting.js";

/** @import { Visit } from "../ui/router.js" */

/** @param {Visit} visit */
export async function racePage(visit) {
  if (!visit.query.has("solution")) return showRace(visit);
  showWaiting(visit.root, t("Fetching the solution…"), visit.signal);
  await (await import("../review/solution.js")).showRaceSolution(visit);
}

/** @param {Visit} visit */
function showRace({ root, id, query, signal, failed }) {
  const [entrants, wall] = [h("section", "panel whole-names"), h("div", "wall")];
  const [banner, standings] = [new RaceBanner(signal), new RaceStandings(signal)];
  const top = h("section", "banner felt", banner.element);
  const showModeration = contestModeration(top, "race");
  const invitation = invite("race", id);
  const lobby = h("div", "columns", entrants, invitation);
  const results = panel(t("Standings"), standings.element);
  results.classList.add("results");
  const showBoards = boardWall(wall, signal);
  const returnIfOver = returnAfterRound(signal);
  const announceCountdown = countdownAnnouncer();
  /** @type {Promise<(view: RaceView) => void> | undefined} */
  let duel;
  let sawCountdown = false;
  let mayLeadOn = cameByLink() && !query.has("standings");

  /** @param {RaceView} view */
  function changed(view) {
    const { race, you, barred } = view;
    if (race.kind === "daily") return go(raceAddress(race), "replace");
    const playing = you?.game && !you.outcome;
    // A duel's standings would give away how a recorded run ended.
    if (playing && (isDuel(race) || !query.has("standings")))
      return go(`/game/${you.game}`, "replace");
    announceCountdown(view);
    if (isDuel(race)) return drawDuel(view);
    if (mayLeadOn && race.rematch && !barred) leadOn().catch(failed);
    else draw(view);
    mayLeadOn = false;
  }

  /** @param {RaceView} view */
  function drawDuel(view) {
    duel ??= styled("duel", import("../duel/page.js")).then(({ duelPage }) =>
      duelPage(root, signal),
    );
    duel.then((show) => show(view)).catch(failed);
  }

  async function leadOn() {
    const address = await currentRematchAddress(id, signal);
    if (address) go(address, "replace");
    else races.refresh(id);
  }

  /** @param {RaceView} view */
  function draw(view) {
    const { race, you, gathering } = view;
    const playing = you?.game && !you.outcome;
    if (!lobby.isConnected) {
      top.append(fan(race.variant, "full"));
      root.replaceChildren(h("div", "page", earlierResultsNote(query), top, lobby, results, wall));
    }
    setTitle(raceName(race));
    banner.show(view);
    showModeration(race);
    sawCountdown ||= Boolean(you) && race.state === "countdown";
    if (sawCountdown && race.state === "cancelled") returnIfOver(race);
    lobby.hidden = !gathering || hasOwnClocks(race);
    invitation.hidden = race.locked || !isOpenToJoin(race) || Boolean(race.tournament);
    results.hidden = Boolean(gathering) || ["open", "cancelled"].includes(race.state);
    resize(gathering ? ENTRANTS_LISTED : PAGE);
    if (gathering) render(entrants, entrantList(race, gathering));
    else standings.show(view);
    const visible = you?.outcome === "won" || (race.boards === "open" && !playing);
    showBoards(race.state === "running" && visible ? race.standings : [], race.variant);
  }

  // The deal comes sooner than the race's summary does, and the clock is already running.
  pushes.listen((push) => {
    if (push.type === "event" && push.race === id && push.player && isMe(push.player))
      openGame(fold(null, push), "replace");
  }, signal);
  hideAlertFor(id, signal);
  const resize = races.follow(id, PAGE, { changed, failed }, signal);
}
