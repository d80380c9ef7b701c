// One entrant in the show: their figures, and their board unless it is sealed.

import { Board } from "../board/board.js";
import { h, render } from "../lib/dom.js";
import { ordinal, percent } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { isMe } from "../net/session.js";
import { assistance, resultInWords } from "../race/words.js";
import { nameOf, spokenName } from "../ui/names.js";
import { figures, progress } from "../ui/parts.js";
import { moveAt, nameIn, seconds } from "./words.js";

/** @import { Run, Snapshot, Step } from "./run.js" */

/**
 * @typedef {object} Situation
 * @property {ListedRace} race
 * @property {Standing[]} among those on show
 * @property {number | null} gap behind the leader
 * @property {keyof typeof AHEAD} ahead what to say without a gap
 * @property {number} [parted] the index of the step at which the lines part, while that is the news
 */

const AHEAD = {
  leading: tContext("a player who is ahead in a race", "Leading"),
  level: tContext("a player who is neither ahead nor behind", "Level"),
  playing: tContext("a game's outcome", "Playing"),
};

/** @param {Run} run @param {Snapshot} snapshot @param {Situation} situation */
function status({ standing }, { result, step }, { gap, ahead }) {
  if (result) return resultInWords({ ...result, moves: standing.moves });
  if (step?.game.stuck) return t("Dead end");
  if (gap === null) return AHEAD[ahead];
  return gap < 1000 ? t("Just behind") : t("{duration} behind", { duration: seconds(gap) });
}

export class Lane {
  #head = h("div", "lane-figures");
  #felt = h("div", "lane-board");
  #foot = h("p", "lane-move");
  /** @type {Board | null} */
  #board = null;
  /** @type {Step | undefined} */
  #drawn;
  #switch;
  #variant;
  #signal;

  /** @param {Variant} variant @param {() => void} chosen on a phone, to be the one board @param {AbortSignal} signal */
  constructor(variant, chosen, signal) {
    this.#variant = variant;
    this.#signal = signal;
    this.#switch = h("button", { class: "lane-switch", type: "button", onclick: chosen });
    this.element = h(
      "div",
      { class: "lane", role: "group" },
      h("div", "lane-head", this.#head, this.#switch),
      this.#felt,
      this.#foot,
    );
    signal.addEventListener("abort", () => this.element.remove());
  }

  /** @param {boolean} inFront whether it is the one board of a small screen */
  set inFront(inFront) {
    this.element.classList.toggle("in-front", inFront);
    this.#switch.setAttribute("aria-pressed", String(inFront));
  }

  /** @param {Run} run @param {number} ms @param {Situation} situation */
  draw(run, ms, situation) {
    const { standing } = run;
    const { race, among, gap, ahead, parted } = situation;
    const { layout, progress: figure } = this.#variant;
    const snapshot = run.at(ms);
    const { step, odds, result } = snapshot;
    const moves = step?.game.moves ?? (result ? standing.moves : undefined);
    this.element.classList.toggle("leading", gap === null && ahead === "leading");
    this.element.setAttribute("aria-label", spokenName(standing));
    this.#switch.setAttribute(
      "aria-label",
      t("Show the board of {player}", { player: nameIn(run) }),
    );
    render(
      this.#head,
      h(
        "div",
        "lane-name",
        result && standing.outcome && h("span", "tag", ordinal(standing.rank)),
        nameOf(standing.player, standing, among),
        isMe(standing.player) && h("span", "tag open", t("You")),
      ),
      h("p", "lane-status", status(run, snapshot, situation), result && assistance(standing, race)),
      progress(snapshot.progress, race.variant),
      figures({
        [figure.label]: h("span", { title: figure.text }, snapshot.progress),
        ...(step && { [t("Odds")]: result || odds === undefined ? "–" : percent(odds) }),
        ...(moves !== undefined && { [t("Moves")]: moves }),
      }),
    );
    const parting = parted && moveAt(run, parted, layout);
    const last = step && moveAt(run, run.steps.lastIndexOf(step), layout);
    this.#foot.classList.toggle("parting", Boolean(parting));
    render(this.#foot, parting || last);
    this.#drawBoard(step);
  }

  /** @param {Step | undefined} step */
  #drawBoard(step) {
    if (step === this.#drawn) return;
    this.#drawn = step;
    if (!step) return this.#felt.replaceChildren();
    this.#board ??= new Board(this.#variant.layout, "real", this.#signal);
    if (!this.#felt.firstChild) this.#felt.append(this.#board.element);
    this.#board.show(step.game.piles, step.game.locked, step.game.notes);
  }
}
