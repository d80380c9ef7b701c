// A replay's one scrubber, over the time on the games' own clocks.

import { h, render } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every, within } from "../lib/signals.js";
import { onKey } from "../table/keyboard.js";
import { button } from "../ui/controls.js";

/** @import { Moment } from "./story.js" */

const SPEEDS = [1, 2, 4, 8, 16];
const TICK_MS = 80;
/** A tab that was asleep goes on from where it was. */
const LONGEST_TICK_MS = 1500;
const STEP_MS = 5000;
/** @type {Partial<Record<Moment["kind"], string>>} */
const MARKS = {
  part: tContext("where two players first chose different moves", "Lines part"),
  gap: tContext("where one player fell behind", "Gap opens"),
};

export class Transport {
  /** The time on show. */
  ms = 0;
  end = 0;
  /** The mark that was pressed, until the time changes. @type {Moment | null} */
  mark = null;
  #button = h("div", "buttons");
  #ticks = h("div", { class: "show-ticks", "aria-hidden": "true" });
  #marks = h("div", "buttons show-marks");
  #scrubber = h("input", { type: "range", min: 0, "aria-label": t("Time in the race") });
  #speed = h(
    "select",
    { "aria-label": t("Speed") },
    SPEEDS.map((value) => h("option", { value }, `${value}×`)),
  );
  /** @type {AbortController | null} */
  #playing = null;
  #moved;
  #signal;

  /** @param {() => void} moved @param {AbortSignal} signal */
  constructor(moved, signal) {
    this.#moved = moved;
    this.#signal = signal;
    this.#scrubber.oninput = () => this.stopAt(Number(this.#scrubber.value));
    this.element = h(
      "div",
      { class: "side transport", role: "group", "aria-label": t("Playback"), hidden: true },
      this.#button,
      h("div", "track", this.#ticks, this.#scrubber),
      this.#speed,
      this.#marks,
    );
    /** @type {Record<string, () => void>} */
    const commands = {
      " ": () => this.#toggle(),
      ArrowLeft: () => this.stopAt(this.ms - STEP_MS),
      ArrowRight: () => this.stopAt(this.ms + STEP_MS),
      Home: () => this.stopAt(0),
      End: () => this.stopAt(this.end),
    };
    onKey(
      (key) => (this.element.hidden ? undefined : commands[key]),
      signal,
      // Not for reading.
      (key, target) => target.matches(key === " " ? "button, select" : "select"),
    );
  }

  /** Offer a replay of this length, from the time that is on show. @param {number} end @param {Moment[]} moments */
  offer(end, moments) {
    this.element.hidden = false;
    this.end = end;
    this.#scrubber.max = String(end);
    const marks = moments.filter(({ kind }) => MARKS[kind]);
    render(
      this.#ticks,
      marks.map(({ kind, elapsed_ms }) =>
        h("span", { class: `mark-${kind}`, style: `left:${(100 * elapsed_ms) / (end || 1)}%` }),
      ),
    );
    render(
      this.#marks,
      marks.map((mark) =>
        button(MARKS[mark.kind] ?? "", () => this.stopAt(mark.elapsed_ms, mark), {
          kind: `small ghostly mark-${mark.kind}`,
          note: clock(mark.elapsed_ms),
        }),
      ),
    );
    const pressed = this.mark;
    const same = (/** @type {Moment} */ { kind, elapsed_ms }) =>
      kind === pressed?.kind && elapsed_ms === pressed.elapsed_ms;
    this.#seek(this.ms, marks.find(same));
  }

  /** Make way for a live show. If that ends, its replay opens at the finish. */
  withdraw() {
    this.element.hidden = true;
    this.#pause();
    this.ms = Infinity;
    this.mark = null;
  }

  /** @param {number} ms @param {Moment} [mark] */
  stopAt(ms, mark) {
    this.#pause();
    this.#seek(ms, mark);
  }

  /** Play from the deal, at the slowest speed that takes no longer than this. @param {number} ms */
  playWithin(ms) {
    this.#speed.value = String(SPEEDS.find((speed) => this.end / speed <= ms) ?? SPEEDS.at(-1));
    this.stopAt(0);
    this.#toggle();
  }

  #pause() {
    this.#playing?.abort();
    this.#playing = null;
  }

  #toggle() {
    if (this.#playing) return this.stopAt(this.ms);
    if (this.ms === this.end) this.ms = 0;
    this.#playing = within(this.#signal);
    let before = performance.now();
    const tick = () => {
      const passed = Math.min(performance.now() - before, LONGEST_TICK_MS);
      before = performance.now();
      const ms = Math.round(this.ms + passed * Number(this.#speed.value));
      if (ms >= this.end) this.#pause();
      this.#seek(ms);
    };
    every(TICK_MS, tick, this.#playing.signal);
  }

  /** @param {number} ms @param {Moment} [mark] */
  #seek(ms, mark) {
    this.ms = Math.max(0, Math.min(this.end, ms));
    this.mark = mark ?? null;
    this.#scrubber.value = String(this.ms);
    this.#scrubber.setAttribute(
      "aria-valuetext",
      t("{time} of {length}", { time: clock(this.ms), length: clock(this.end) }),
    );
    render(
      this.#button,
      button(this.#playing ? t("Pause") : t("Play back"), () => this.#toggle(), {
        icon: this.#playing ? "pause" : "play",
        kind: "bare primary",
      }),
    );
    this.#moved();
  }
}
