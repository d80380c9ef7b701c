// The full screen of a show: its lanes on one clock, the commentary, and a replay's scrubber.

import { h, render } from "../lib/dom.js";
import { clock, day } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { every, within } from "../lib/signals.js";
import { variantOf } from "../net/api.js";
import { now } from "../net/link.js";
import { raceName } from "../race/words.js";
import { icon } from "../ui/icons.js";
import { dotted, figures } from "../ui/parts.js";
import { onOwnClocks } from "./access.js";
import { Lane } from "./lane.js";
import { liveTime } from "./run.js";
import { gapsAt, momentsOf } from "./story.js";
import { Transport } from "./transport.js";
import { commentOn, seconds } from "./words.js";

/** @import { Run } from "./run.js" */
/** @import { Moment } from "./story.js" */

const LIVE_TICK_MS = 250;

export class Stage {
  tools = h("div", { class: "tools", role: "group", "aria-label": t("Actions") });
  #title = h("div", "title");
  #readout = h("div", "readout");
  #row = h("div", "lanes");
  #seal = h(
    "p",
    "show-seal",
    icon("lock"),
    t("The boards are sealed until the race is over, and then appear here."),
  );
  #comment = h("p", { class: "prompt", role: "status" });
  /** By the id of the game. @type {Map<string | null, {lane: Lane, lifetime: AbortController}>} */
  #lanes = new Map();
  /** The game whose board a small screen shows. @type {string | null} */
  #inFront = null;
  /** @type {Run[]} */
  #runs = [];
  /** @type {Moment[]} */
  #moments = [];
  #live = false;
  #race;
  #finished;
  #signal;

  /** @param {ListedRace} race @param {(atEnd: boolean) => void} finished told whether a replay is at its end, whenever it is drawn @param {AbortSignal} signal */
  constructor(race, finished, signal) {
    this.#race = race;
    this.#finished = finished;
    this.#signal = signal;
    this.transport = new Transport(() => this.#draw(), signal);
    this.element = h(
      "div",
      "table felt show",
      h("div", "bar", this.#title, this.#readout),
      this.tools,
      h("div", "baize", this.#row, this.#seal),
      h("div", "advice", this.#comment),
      this.transport.element,
    );
    every(LIVE_TICK_MS, () => this.#live && this.#draw(), signal);
  }

  /** Call this again whenever a run has changed. @param {ListedRace} race @param {Run[]} runs @param {boolean} live */
  show(race, runs, live) {
    this.#race = race;
    this.#runs = runs;
    this.#live = live;
    this.#moments = momentsOf(runs, !live);
    const sealed = runs.every(({ steps }) => !steps.length);
    this.element.classList.toggle("sealed", sealed);
    this.#seal.hidden = !sealed || race.state === "finished";
    this.#arrangeLanes();
    const date = race.date && day(race.date, "short");
    render(
      this.#title,
      h("h1", { dir: "auto" }, raceName(race)),
      h(
        "div",
        "",
        live
          ? h("span", "tag watch", tContext("being played now", "Live"))
          : h("span", "tag", tContext("a recording, not live", "Replay")),
        h(
          "span",
          "show-terms",
          dotted(
            date,
            onOwnClocks(race) && tContext("each player starts when they like", "Own clocks"),
          ),
        ),
      ),
    );
    if (!live)
      return this.transport.offer(Math.max(...runs.map((run) => run.latest)), this.#moments);
    this.transport.withdraw();
    this.#draw();
  }

  #arrangeLanes() {
    const games = this.#runs.map(({ standing }) => standing.game);
    for (const [game, { lifetime }] of this.#lanes) {
      if (games.includes(game)) continue;
      lifetime.abort();
      this.#lanes.delete(game);
    }
    if (!games.includes(this.#inFront)) this.#inFront = games[0];
    this.#row.dataset.lanes = String(games.length);
    games.forEach((game, index) => {
      const { lane } = this.#lanes.get(game) ?? this.#addLane(game);
      lane.inFront = game === this.#inFront;
      const there = this.#row.children[index] ?? null;
      if (there !== lane.element) this.#row.insertBefore(lane.element, there);
    });
  }

  /** @param {string | null} game */
  #addLane(game) {
    const lifetime = within(this.#signal);
    const chosen = () => {
      this.#inFront = game;
      this.#arrangeLanes();
    };
    const lane = new Lane(variantOf(this.#race.variant), chosen, lifetime.signal);
    this.#lanes.set(game, { lane, lifetime });
    return { lane };
  }

  #draw() {
    const [race, runs, { transport }] = [this.#race, this.#runs, this];
    const ms = this.#live ? liveTime(runs, onOwnClocks(race), now()) : transport.ms;
    const moment = transport.mark ?? this.#moments.findLast((one) => one.elapsed_ms <= ms);
    const gaps = gapsAt(runs, ms);
    const [, second] = gaps.keys();
    const lead = gaps.get(second) ?? null;
    const ahead = second ? (lead === null ? "level" : "leading") : "playing";
    const among = runs.map(({ standing }) => standing);
    const parted = moment?.kind === "part" && moment.elapsed_ms === ms ? moment.index : undefined;
    for (const [run, gap] of gaps)
      this.#lanes.get(run.standing.game)?.lane.draw(run, ms, { race, among, gap, ahead, parted });

    // Somebody who is out of the race is no time behind, since they will never arrive.
    const outcome = second?.at(ms).result?.outcome;
    const chasing = lead !== null && (!outcome || outcome === "won");
    render(
      this.#readout,
      figures({
        [tContext("on a game's clock", "Time")]: clock(Math.min(ms, race.time_limit_ms)),
        [tContext("the time between the first two in a race", "Gap")]: chasing
          ? seconds(lead, outcome === "won")
          : "–",
      }),
    );
    render(
      this.#comment,
      moment && h("span", "", h("time", "", clock(moment.elapsed_ms)), " ", commentOn(moment)),
    );
    if (!this.#live) this.#finished(ms === transport.end);
  }
}
