// What a duel adds to its player's table: the rival's progress beside the cards, and the result.

import { announceRival } from "../duel/pairing.js";
import { lanes } from "../duel/players.js";
import { Recording } from "../duel/recording.js";
import { DuelResult } from "../duel/result.js";
import { isChasingRun, rivalOf, rivalry } from "../duel/words.js";
import { whatCounts } from "../game/progress.js";
import { h, render } from "../lib/dom.js";
import { outcomeName } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every, restartable } from "../lib/signals.js";
import { announce } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { now, state } from "../net/link.js";
import { isOver, raceAddress } from "../race/words.js";
import { button } from "../ui/controls.js";
import { challengeButton } from "./challenge-link.js";
import { sayRaceNews } from "./race-voice.js";
import { ownProgress } from "./rivals.js";

/** @import { Table } from "./table.js" */

const TICK_MS = 250;

/** Keep a recording of the run that the player has taken. @param {Table} table @param {Standing} rival */
function recordRun(table, rival) {
  const { signal } = table;
  const [recording, nextFetch] = [new Recording(), restartable(signal)];
  let complete = false;

  /** @param {Splits} splits */
  function load(splits) {
    recording.load(splits.progress);
    complete = Boolean(splits.outcome);
  }
  /** @param {RaceView} view */
  function see(view) {
    const standing = rivalOf(view);
    if (standing) recording.see(standing, now() - (view.race.starts_at ?? 0));
  }

  // The standings keep a run in play up to date, so it is fetched again only after a lost link.
  state.follow((link) => {
    if (link === "online" && !complete)
      get(`/games/${rival.game}/splits`, nextFetch()).then(load, () => {});
  }, signal);
  table.raceChanged.listen(see, signal);
  if (table.view) see(table.view);
  return recording;
}

/** @param {Table} table */
function showRival(table) {
  const { signal, side, prompt } = table;
  /** @type {Recording | undefined} */
  let recording;
  let told = "";

  /** The rival as the player may see them now. @param {RaceView} view */
  function visibleRival(view) {
    const rival = rivalOf(view);
    if (!rival || !isChasingRun(view)) return rival;
    recording ??= recordRun(table, rival);
    return recording.at(rival, table.elapsed);
  }

  /** A phone has no room for the sentence beside the cards, so it is also said in passing. That is only when a rival comes, goes or finishes. @param {RaceView} view @param {string} note */
  function tell(view, note) {
    const rival = rivalOf(view);
    const stage = [rival?.player.id, !view.race.opener && rival?.outcome].join();
    if (stage === told) return;
    // A screen reader hears only the first, which says what kind of rival this is. The countdown
    // has said as much of a live one.
    const live = rival && view.race.kind === "duel" && !view.race.opener;
    const spoken = told || live ? "" : note;
    told = stage;
    announceRival(view);
    if (side.querySelector("p")?.offsetParent) announce(spoken);
    else prompt.sayUninterrupted(note, spoken);
  }

  function draw() {
    const { game, view } = table;
    if (!view) return;
    const { race, you } = view;
    const rival = visibleRival(view);
    const { label, note } = rivalry(view);
    const own = { ...you, player: game.player, progress: ownProgress(game, you) };
    render(
      side,
      h("strong", "pairing", label),
      lanes(own, rival, race.variant, race.standings),
      !game.outcome && h("p", "", note),
      whatCounts(table.variant) && h("p", "", whatCounts(table.variant)),
    );
    if (!game.outcome) tell(view, note);
    sayRaceNews(table, own.progress, rival ? [rival] : []);
  }

  side.classList.add("duel");
  table.raceChanged.listen(draw, signal);
  every(TICK_MS, draw, signal);
}

/** @param {Table} table */
function showResult(table) {
  const { signal } = table;
  const result = new DuelResult(draw, signal);

  function draw() {
    const { game, view } = table;
    if (!game.outcome || !view) return;
    // The standings hear of a game's end a moment after its table does.
    if (view.you && !view.you.outcome)
      return table.notice(
        game.outcome === "won" ? t("Every card is home") : outcomeName(game.outcome),
      );
    const { race } = view;
    const { headline, story, again, house } = result.parts(view);
    // A new notice takes the focus afresh, so a screen reader says its headline.
    table.notice(
      headline,
      story,
      h(
        "div",
        "buttons",
        again,
        button(tContext("a link to the home page", "Home"), "/", { icon: "home" }),
      ),
      h(
        "div",
        "buttons lesser",
        button(t("Details"), raceAddress(race), { icon: "trophy" }),
        button(
          tContext("a button that opens a game's review", "Review"),
          `/game/${game.id}?review`,
          { icon: "chart" },
        ),
        isOver(race) && challengeButton(table),
      ),
      house,
    );
  }

  table.raceChanged.listen(draw, signal);
  table.moved.listen(draw, signal);
  draw();
}

/** @param {Table} table */
export function showDuel(table) {
  if (table.signal.aborted) return;
  showRival(table);
  showResult(table);
}
