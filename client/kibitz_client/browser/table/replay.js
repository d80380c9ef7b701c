// A finished game, played back from its record.

import { attemptAt } from "../duel/attempts.js";
import { framesOf } from "../game/frames.js";
import { h, render } from "../lib/dom.js";
import { caveat } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { within } from "../lib/signals.js";
import { Rematch } from "../race/rematch.js";
import { compareButton } from "../race/show-link.js";
import { isDuel, standingOf, whyStopped } from "../race/words.js";
import { button } from "../ui/controls.js";
import { challengeButton } from "./challenge-link.js";
import { Playback } from "./playback.js";
import { proofButton } from "./proof.js";
import { Table, WATCHING_ROWS } from "./table.js";

/** @param {Game} game */
function endedAfter({ outcome, moves }) {
  if (outcome === "won")
    return tPlural({ one: "Won after {n} move", other: "Won after {n} moves" }, moves);
  if (outcome === "lost")
    return tPlural({ one: "Lost after {n} move", other: "Lost after {n} moves" }, moves);
  if (outcome === "resigned")
    return tPlural({ one: "Resigned after {n} move", other: "Resigned after {n} moves" }, moves);
  if (outcome === "timeout")
    return tPlural(
      { one: "Out of time after {n} move", other: "Out of time after {n} moves" },
      moves,
    );
  return tPlural({ one: "Stopped after {n} move", other: "Stopped after {n} moves" }, moves);
}

/** The tools that lead to the game's race, and to its rematch when there is one. @param {Table} table */
function raceTools(table) {
  const place = h("span", "race-tools");
  function draw() {
    const { game, view } = table;
    const label = view && isDuel(view.race) ? t("Result") : tContext("a kind of contest", "Race");
    render(
      place,
      button(label, `/race/${game.race}?standings`, { icon: "trophy", kind: "tool" }),
      view && rematch.offer(view, "tool rematch").button,
    );
  }
  /** @type {Rematch} */
  const rematch = new Rematch(draw, table.signal);
  table.raceChanged.listen((view) => {
    rematch.update(view);
    draw();
  }, table.signal);
  draw();
  return place;
}

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal */
export function showReplay(root, record, signal) {
  const { game } = record;
  const table = new Table(root, game, "replay", signal);
  const showComparison = async () => (await import("./challenge.js")).resultDialog(game, signal);
  const playback = new Playback(table, framesOf(record), [
    game.race && raceTools(table),
    attemptAt(game) && button(t("Result"), showComparison, { icon: "trophy", kind: "tool" }),
    button(tContext("a button that opens a game's review", "Review"), `/game/${game.id}?review`, {
      icon: "chart",
      kind: "tool",
    }),
    record.reveal && challengeButton(table, "tool"),
  ]);

  function sumUp() {
    if (playback.position !== playback.last) return;
    const { view } = table;
    const mark = caveat((view && standingOf(view, game.id)) ?? {});
    const why = view ? whyStopped(game, view) : "";
    const how = endedAfter(game);
    const end = mark ? `${how}, ${mark}` : how;
    table.prompt.advise(why ? `${end}. ${why}` : end);
  }

  table.offers.append(proofButton(record), compareButton(game, "ghostly compare") ?? "");
  const first = within(signal);
  table.raceChanged.listen(({ race: { tournament } }) => {
    first.abort();
    if (tournament)
      table.tools.prepend(
        button(t("Tournament"), `/tournament/${tournament}`, { icon: "back", kind: "tool" }),
      );
  }, first.signal);
  playback.moved.listen(sumUp, signal);
  table.raceChanged.listen(sumUp, signal);
  table.followRace(WATCHING_ROWS);
  playback.stopAt(playback.last);
}
