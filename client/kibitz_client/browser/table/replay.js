// A finished game, played back from its record.

import { framesOf } from "../game/frames.js";
import { count, outcomeName } from "../lib/format.js";
import { within } from "../lib/signals.js";
import { standingOf, whatHappened } from "../race/words.js";
import { button } from "../ui/controls.js";
import { Playback } from "./playback.js";
import { proofButton } from "./proof.js";
import { Stage, WATCHING_ROWS } from "./stage.js";

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal */
export function showReplay(root, record, signal) {
  const { game } = record;
  const stage = new Stage(root, game, "replay", signal);
  const playback = new Playback(stage, framesOf(record), [
    game.race && button("Race", `/race/${game.race}?standings`, { icon: "trophy", kind: "tool" }),
    button("Review", `/game/${game.id}?review`, { icon: "chart", kind: "tool" }),
  ]);

  function sumUp() {
    if (playback.position !== playback.last) return;
    const { view } = stage;
    const assisted = view && standingOf(view, game.id)?.assisted ? ", assisted" : "";
    const why = view ? whatHappened(game, view) : "";
    const end = `${outcomeName(game.outcome)} after ${count(game.moves, "move")}${assisted}`;
    stage.prompt.stand(why ? `${end}. ${why}` : end);
  }

  stage.offers.append(proofButton(record));
  const first = within(signal);
  stage.raced.listen(({ race: { tournament } }) => {
    first.abort();
    if (tournament)
      stage.tools.prepend(
        button("Tournament", `/tournament/${tournament}`, { icon: "back", kind: "tool" }),
      );
  }, first.signal);
  playback.moved.listen(sumUp, signal);
  stage.raced.listen(sumUp, signal);
  stage.followRace(WATCHING_ROWS);
  playback.stopAt(playback.last);
}
