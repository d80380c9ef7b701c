// A finished game, played back from its record.

import { fold } from "../game/fold.js";
import { h, render } from "../lib/dom.js";
import { count, outcomeName } from "../lib/format.js";
import { sha256 } from "../lib/sha256.js";
import { later, within } from "../lib/signals.js";
import { standingOf, whatHappened } from "../race/words.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { practise } from "../ui/start.js";
import { onKey } from "./keyboard.js";
import { Stage, WATCHING_ROWS } from "./stage.js";
import { watchAt } from "./watching.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
/** Playback keeps the player's rhythm, within these bounds. */
const PAUSE_MS = { least: 300, most: 2000 };

/** @param {GameRecord} record @param {AbortSignal} signal */
function proofButton({ game, reveal }, signal) {
  const sound = reveal && sha256(`${reveal.salt}:${reveal.deal}`) === game.commitment;
  const [title, meaning] = (() => {
    if (!reveal)
      return [
        "Deal still sealed",
        "The deal is revealed, and can be checked, when the race is over.",
      ];
    if (sound)
      return [
        "Deal verified",
        "Your browser has hashed the salt and the deal, and they match: the deal was fixed before the first move.",
      ];
    return [
      "Deal doesn't match",
      "The salt and the deal that the server revealed do not give that commitment.",
    ];
  })();
  const field = (/** @type {string} */ label, /** @type {string} */ text) =>
    h("div", "", h("h3", "", label), copyField(label, text));
  const explain = () =>
    dialog(title, () => [
      h(
        "p",
        "",
        `The server committed to this deal when it dealt, with a SHA-256 hash. ${meaning}`,
      ),
      field("Commitment", game.commitment),
      reveal && field("Salt", reveal.salt),
      reveal && field("Deal", reveal.deal),
      h(
        "div",
        "buttons",
        reveal &&
          button("Play this deal", () => practise(game.variant, reveal, signal), {
            kind: "primary",
          }),
        button("Record", `/api/games/${game.id}`, {
          icon: "download",
          download: `kibitz-${game.id}.json`,
        }),
      ),
    ]);
  return button(title, explain, {
    icon: sound ? "check" : "lock",
    kind: reveal && !sound ? "small danger" : "small ghostly",
  });
}

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal */
export function showReplay(root, record, signal) {
  const { game, events } = record;
  /** @type {Game[]} */
  const frames = [];
  for (const event of events) frames.push(fold(frames.at(-1) ?? null, event));
  const last = frames.length - 1;
  const stage = new Stage(root, game, "replay", signal);
  const show = watchAt(
    stage,
    ...(game.race
      ? [button("Race", `/race/${game.race}?standings`, { icon: "trophy", kind: "tool" })]
      : []),
  );
  const scrubber = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "Position in the game",
  });
  const speed = h(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const transport = h("div", "buttons");
  let position = last;
  /** @type {AbortController | null} */
  let playing = null;

  function sumUp() {
    const { view } = stage;
    const assisted = view && standingOf(view, game.id)?.assisted ? ", assisted" : "";
    const why = view ? whatHappened(game, view) : "";
    const end = `${outcomeName(game.outcome)} after ${count(game.moves, "move")}${assisted}`;
    stage.prompt.stand(why ? `${end}. ${why}` : end);
  }

  /** @param {number} to */
  function seek(to) {
    const index = Math.max(0, Math.min(last, to));
    const stepped = index === position + 1;
    position = index;
    stage.stoppedAt = frames[index].elapsed_ms ?? events[index].at - game.started_at;
    show(frames[index], stepped ? events[index] : undefined);
    if (index === last) sumUp();
    scrubber.value = String(index);
    scrubber.setAttribute("aria-valuetext", `Move ${frames[index].moves} of ${game.moves}`);
    render(
      transport,
      button("Step back", () => stopAt(position - 1), { icon: "back", kind: "bare ghostly" }),
      button(playing ? "Pause" : "Play back", toggle, {
        icon: playing ? "pause" : "play",
        kind: "bare primary",
      }),
      button("Step forward", () => stopAt(position + 1), { icon: "forward", kind: "bare ghostly" }),
    );
  }

  /** @param {number} index */
  function stopAt(index) {
    playing?.abort();
    playing = null;
    seek(index);
  }

  /** @param {number} index @param {AbortSignal} running */
  function run(index, running) {
    if (index >= last) return stopAt(last);
    seek(index);
    const gap = Math.min(
      PAUSE_MS.most,
      Math.max(PAUSE_MS.least, events[index + 1].at - events[index].at),
    );
    later(gap / Number(speed.value), () => run(index + 1, running), running);
  }

  function toggle() {
    if (playing) return stopAt(position);
    playing = within(signal);
    run(position === last ? 0 : position, playing.signal);
  }

  scrubber.oninput = () => stopAt(Number(scrubber.value));
  /** @type {Record<string, () => void>} */
  const commands = {
    " ": toggle,
    ArrowLeft: () => stopAt(position - 1),
    ArrowRight: () => stopAt(position + 1),
    Home: () => stopAt(0),
    End: () => stopAt(last),
  };
  onKey((key) => commands[key], signal);
  stage.offers.append(proofButton(record, signal));
  const first = within(signal);
  stage.raced.listen(({ race: { tournament } }) => {
    first.abort();
    if (tournament)
      stage.tools.prepend(
        button("Tournament", `/tournament/${tournament}`, { icon: "back", kind: "tool" }),
      );
  }, first.signal);
  stage.side.setAttribute("aria-label", "Playback");
  stage.side.classList.add("transport");
  stage.side.append(transport, scrubber, speed);
  stage.raced.listen(() => position === last && sumUp(), signal);
  stage.followRace(WATCHING_ROWS);
  seek(last);
}
