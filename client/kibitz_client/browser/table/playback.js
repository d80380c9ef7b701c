// The controls that step through positions, and play them.

import { h, render } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { later, Topic, within } from "../lib/signals.js";
import { button } from "../ui/controls.js";
import { onKey } from "./keyboard.js";
import { watchAt } from "./watching.js";

/** @import { Frame } from "../game/frames.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Table } from "./table.js" */

const SPEEDS = [0.5, 1, 2, 4, 8];
/** Playback keeps the player's rhythm, within these bounds. */
const PAUSE_MS = { least: 300, most: 2000 };
const KEYS = [
  [tContext("a key", "Space"), t("Play or pause")],
  ["← →", t("Step back or forward")],
  [tContext("a key", "Home"), t("Go to the deal")],
  [tContext("a key", "End"), t("Go to the end")],
];

export class Playback {
  position = -1;
  /** `position` is now on the board. @type {Topic<number>} */
  moved = new Topic();
  /** Holds the scrubber, and whatever is to lie under it. */
  track = h("div", "track");
  /** The least time that a position is shown for, at the usual speed. */
  briefest = PAUSE_MS.least;
  #buttons = h("div", "buttons");
  #speed = h(
    "select",
    { "aria-label": t("Speed") },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${number(value)}×`)),
  );
  /** @type {AbortController | null} */
  #playing = null;
  #scrubber;
  #show;
  #table;

  /** @param {Table} table @param {Frame[]} frames @param {Child[]} tools */
  constructor(table, frames, tools) {
    this.frames = frames;
    this.last = frames.length - 1;
    this.#table = table;
    this.#show = watchAt(table, tools, KEYS);
    this.#scrubber = h("input", {
      type: "range",
      min: 0,
      max: this.last,
      "aria-label": t("Position in the game"),
    });
    this.#scrubber.oninput = () => this.stopAt(Number(this.#scrubber.value));
    this.track.append(this.#scrubber);
    table.side.setAttribute("aria-label", t("Playback"));
    table.side.classList.add("transport");
    table.side.append(this.#buttons, this.track, this.#speed);
    this.#listenToKeys(table.signal);
  }

  /** A control that was reached with Tab keeps Space for itself; one that was clicked doesn't. @param {AbortSignal} signal */
  #listenToKeys(signal) {
    let tabbed = true;
    addEventListener("pointerdown", () => (tabbed = false), { signal });
    addEventListener("keydown", ({ key }) => (tabbed ||= key === "Tab"), { signal });
    /** @type {Record<string, () => void>} */
    const commands = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.stopAt(this.position - 1),
      ArrowRight: () => this.stopAt(this.position + 1),
      Home: () => this.stopAt(0),
      End: () => this.stopAt(this.last),
    };
    onKey(
      (key) => commands[key],
      signal,
      // Not for reading.
      (key, target) => key === " " && tabbed && target.matches("button, select"),
    );
  }

  /** @param {number} index */
  stopAt(index) {
    this.#playing?.abort();
    this.#playing = null;
    this.#seek(Math.max(0, Math.min(this.last, index)));
  }

  toggle() {
    if (this.#playing) return this.stopAt(this.position);
    this.#playing = within(this.#table.signal);
    this.#run(this.position === this.last ? 0 : this.position, this.#playing.signal);
  }

  /** @param {number} index @param {AbortSignal} running */
  #run(index, running) {
    if (index >= this.last) return this.stopAt(this.last);
    this.#seek(index);
    const gap = this.frames[index + 1].event.at - this.frames[index].event.at;
    const pause = Math.min(PAUSE_MS.most, Math.max(this.briefest, gap));
    later(pause / Number(this.#speed.value), () => this.#run(index + 1, running), running);
  }

  /** @param {number} index */
  #seek(index) {
    const { game, event } = this.frames[index];
    const stepped = index > 0 && index === this.position + 1;
    this.position = index;
    this.#table.stoppedAt = game.elapsed_ms ?? event.at - game.started_at;
    this.#show(game, stepped ? event : undefined);
    this.#scrubber.value = String(index);
    const { moves } = this.frames[this.last].game;
    this.#scrubber.setAttribute(
      "aria-valuetext",
      t("Move {number} of {total}", { number: game.moves, total: moves }),
    );
    const step = (/** @type {number} */ by) => () => this.stopAt(this.position + by);
    render(
      this.#buttons,
      button(t("Step back"), step(-1), { icon: "back", kind: "bare ghostly" }),
      button(this.#playing ? t("Pause") : t("Play back"), () => this.toggle(), {
        icon: this.#playing ? "pause" : "play",
        kind: "bare primary",
      }),
      button(t("Step forward"), step(1), { icon: "forward", kind: "bare ghostly" }),
    );
    this.moved.emit(index);
  }
}
