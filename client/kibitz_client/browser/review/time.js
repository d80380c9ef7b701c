// Where a game's time went. It plays back every event, undone moves included, and gives nothing
// away, so it needn't wait for the deal to be revealed.

import { framesOf } from "../game/frames.js";
import { h, render } from "../lib/dom.js";
import { clock, verdict } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { get } from "../net/api.js";
import { button, errorText } from "../ui/controls.js";
import { refresh } from "../ui/router.js";
import { chartTrack, reviewTable } from "./layout.js";
import { splitsDialog } from "./splits.js";
import { duration, KINDS } from "./time-words.js";

/** @import { Playback } from "../table/playback.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Kind } from "./time-words.js" */

/** Chart how long each position stood. @param {Playback} playback @param {AbortSignal} signal */
function chartWaits(playback, signal) {
  const { frames } = playback;
  const waits = frames.map(({ event }, at) => (frames[at + 1]?.event.at ?? event.at) - event.at);
  const longest = waits.reduce((most, wait) => Math.max(most, wait), 1);
  // The square root keeps one long absence from flattening the rest.
  const heights = waits.map((wait) => Math.sqrt(Math.max(0, wait) / longest));
  const read = (/** @type {number} */ position) => [
    h("span", "", duration(waits[position])),
    h("small", "", tContext("under a length of time", "spent here")),
  ];
  chartTrack(playback, heights, read, signal);
}

/** The longest stretches of one kind, each a button that leads to where it begins. @param {Table} table @param {Playback} playback @param {Kind} kind @param {TimeSpent} spent */
function stretches({ prompt, signal }, playback, kind, { total_ms, longest }) {
  if (!longest.length) return kind.none && h("p", "muted", kind.none);
  /** @param {Stretch} stretch */
  function stretchButton(stretch) {
    // Events are numbered from 1, and positions from 0.
    const [start, sentence] = [stretch.seq - 1, kind.sentence(stretch)];
    function seek() {
      playback.stopAt(start);
      prompt.advise(sentence);
    }
    const element = button(duration(stretch.duration_ms), seek, {
      kind: "small ghostly",
      note: kind.detail(stretch),
    });
    element.setAttribute("aria-description", sentence);
    playback.moved.listen(
      (position) => element.setAttribute("aria-current", String(position === start)),
      signal,
    );
    return element;
  }
  return h(
    "div",
    { class: "stretches", role: "group", "aria-label": kind.heading },
    h(
      "div",
      "spread",
      h("h3", "", kind.heading),
      h("small", "muted", t("{duration} in all", { duration: duration(total_ms) })),
    ),
    h("div", "buttons", longest.map(stretchButton)),
  );
}

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal */
export function showTime(root, record, signal) {
  const { game, reveal } = record;
  const won = game.outcome === "won";
  const toVerdict = button(won ? t("Odds") : t("Verdict"), `/game/${game.id}?review=verdict`, {
    icon: "chart",
    kind: "tool",
  });
  const otherPart = (reveal || !won) && toVerdict;
  const { table, playback, panel } = reviewTable(root, game, framesOf(record), otherPart, signal);
  const found = h("div", "words", h("p", "muted", t("Finding where the time went…")));
  panel.classList.add("time");
  panel.append(
    h(
      "div",
      "spread wrap",
      h(
        "h2",
        "",
        won ? verdict(game) : t("Played for {time}", { time: clock(game.elapsed_ms ?? 0) }),
      ),
      game.race &&
        button(t("Compare splits"), () => splitsDialog(game, signal), { kind: "small primary" }),
    ),
    found,
  );
  chartWaits(playback, signal);
  playback.stopAt(0);

  /** @param {Timing} timing */
  function show(timing) {
    const parts = KINDS.map((kind) => stretches(table, playback, kind, timing[kind.field]));
    found.replaceChildren(...parts.filter(Boolean));
  }
  get(`/games/${game.id}/timing`, signal).then(show, (error) =>
    render(
      found,
      h("p", "", errorText(error)),
      h("div", "buttons", button(t("Try again"), refresh, { kind: "small primary" })),
    ),
  );
}
