// A finished game, played back from its record.

import { framesOf } from "../game/frames.js";
import { h, render } from "../lib/dom.js";
import { count, outcomeName } from "../lib/format.js";
import { within } from "../lib/signals.js";
import { Rematch } from "../race/rematch.js";
import { standingOf, whyStopped } from "../race/words.js";
import { button } from "../ui/controls.js";
import { Playback } from "./playback.js";
import { proofButton } from "./proof.js";
import { Table, WATCHING_ROWS } from "./table.js";

/** Keep the offer of the race's rematch among the tools. @param {Table} table */
function offerRematch(table) {
  const place = h("span", "rematch-tool");
  const draw = () => render(place, table.view && rematch.offer(table.view, "tool").button);
  /** @type {Rematch} */
  const rematch = new Rematch(draw, table.signal);
  table.raceChanged.listen((view) => {
    rematch.update(view);
    draw();
  }, table.signal);
  return place;
}

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal */
export function showReplay(root, record, signal) {
  const { game } = record;
  const table = new Table(root, game, "replay", signal);
  const playback = new Playback(table, framesOf(record), [
    game.race && offerRematch(table),
    game.race && button("Race", `/race/${game.race}?standings`, { icon: "trophy", kind: "tool" }),
    button("Review", `/game/${game.id}?review`, { icon: "chart", kind: "tool" }),
  ]);

  function sumUp() {
    if (playback.position !== playback.last) return;
    const { view } = table;
    const assisted = view && standingOf(view, game.id)?.assisted ? ", assisted" : "";
    const why = view ? whyStopped(game, view) : "";
    const end = `${outcomeName(game.outcome)} after ${count(game.moves, "move")}${assisted}`;
    table.prompt.advise(why ? `${end}. ${why}` : end);
  }

  table.offers.append(proofButton(record));
  const first = within(signal);
  table.raceChanged.listen(({ race: { tournament } }) => {
    first.abort();
    if (tournament)
      table.tools.prepend(
        button("Tournament", `/tournament/${tournament}`, { icon: "back", kind: "tool" }),
      );
  }, first.signal);
  playback.moved.listen(sumUp, signal);
  table.raceChanged.listen(sumUp, signal);
  table.followRace(WATCHING_ROWS);
  playback.stopAt(playback.last);
}
