// The full-screen table: a board, the figures above it and room for tools, rivals and notices.

import { Board } from "../board/board.js";
import { SET_BACK } from "../game/notation.js";
import { h, render } from "../lib/dom.js";
import { capital, clock, number } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { every, later, Topic, within } from "../lib/signals.js";
import { settings } from "../lib/storage.js";
import { announce } from "../lib/toasts.js";
import { reportButton } from "../moderation/report-button.js";
import { variantOf } from "../net/api.js";
import { races, tournaments } from "../net/contests.js";
import { now } from "../net/link.js";
import { isMe } from "../net/session.js";
import { raceName, standingOf } from "../race/basics.js";
import { errorText } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { playerLink } from "../ui/names.js";
import { figures } from "../ui/parts.js";
import { setTitle } from "../ui/router.js";
import { onKey } from "./keyboard.js";
import { Prompt } from "./prompt.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Crowd } from "../net/feeds.js" */
/** @import { Narrator } from "./narrator.js" */

const PAINT_MS = 50;
const LAST_MINUTE_MS = 60_000;
/** A player who is gone for less may only be reconnecting. */
const GRACE_MS = 3000;
/** Standings to ask for with somebody else's game, so that its own is usually among them. */
export const WATCHING_ROWS = 16;
const MOST_UNTOLD = 500;
/** The keys that have something read out. @type {Record<string, (narrator: Narrator) => void>} */
const READING_KEYS = {
  a: (narrator) => narrator.readTable(),
  p: (narrator) => narrator.readPile(),
  l: (narrator) => narrator.listMoves(),
};
const MODES = {
  replay: tContext("a recording, not live", "Replay"),
  review: tContext("a button that opens a game's review", "Review"),
  solution: t("Solution"),
};

/** What a player should know of a game outside a race. @param {Game} game */
function termsOf({ race, audience, custom, winnable }) {
  const terms = [
    custom ? tContext("a kind of game", "Practice") : winnable && t("Winnable"),
    { nobody: t("Private"), link: t("Link only") }[audience],
  ];
  return race ? [] : terms.filter(Boolean);
}

/** Fetches the narrator, and keeps what it is asked to do until it comes. It is needed from the first card, and a file of its own would cost every first visit a request. */
class NarratorQueue {
  /** @type {Narrator | null} */
  #narrator = null;
  /** @type {((narrator: Narrator) => void)[]} */
  #untold = [];

  /** @param {Table} table @param {Game} first the game as the table first showed it */
  load(table, first) {
    import("./narrator.js").then(
      ({ Narrator }) => {
        if (table.signal.aborted) return;
        this.#narrator = new Narrator(table, first);
        for (const run of this.#untold.splice(0)) this.tell(run);
      },
      (error) => announce(errorText(error)),
    );
  }

  /** Have the narrator do something: now, or as soon as it has been fetched. @param {(narrator: Narrator) => void} run */
  tell(run) {
    if (this.#narrator) run(this.#narrator);
    else if (this.#untold.length < MOST_UNTOLD) this.#untold.push(run);
  }
}

export class Table {
  prompt = new Prompt();
  narration = new NarratorQueue();
  tools = h("div", { class: "tools", role: "group", "aria-label": t("Actions") });
  side = h("aside", { class: "side", "aria-label": tContext("a kind of contest", "Race") });
  /** Buttons for what has only now become possible. */
  offers = h("div", "buttons");
  watchers = 0;
  /** Whether the player has left. */
  playerAway = false;
  /** A new position has been taken in. @type {Topic<{before: Game, game: Game, event?: GameEvent}>} */
  moved = new Topic();
  /** In a replay, the time to show instead of the running clock. @type {number | null} */
  stoppedAt = null;
  /** The game's race, once it is followed. @type {RaceView | null} */
  view = null;
  /** `view` has changed. @type {Topic<RaceView>} */
  raceChanged = new Topic();
  /** What Share does, where that isn't to give the game's link. @type {(() => void) | null} */
  share = null;
  /** Runs while the player is away. @type {AbortController | null} */
  #absence = null;
  /** The player under their latest name, where that has been heard. @type {Player | undefined} */
  #player;
  #title = h("div", "title");
  #figures = h("div", "readout");
  #notice = h("div", "notice-place");

  /** @param {HTMLElement} root @param {Game} game @param {"play" | "watch" | "replay" | "review" | "solution"} mode @param {AbortSignal} signal */
  constructor(root, game, mode, signal) {
    this.game = game;
    this.signal = signal;
    this.variant = variantOf(game.variant);
    this.board = new Board(this.variant.layout, "real", signal);
    this.mode = mode;
    this.#drawTitle();
    this.element = h(
      "div",
      `table felt ${mode}`,
      h("div", "bar", this.#title, this.#figures),
      this.tools,
      this.side,
      h("div", "baize", this.board.element, this.#notice),
      h("div", "advice", this.prompt.element, this.offers),
    );
    root.replaceChildren(this.element);

    every(250, () => this.drawFigures(), signal);
    settings.listen(() => this.#drawKeys(), signal);
    onKey((key) => READING_KEYS[key] && (() => this.narration.tell(READING_KEYS[key])), signal);
    this.afterPainting(() => this.narration.load(this, game));
  }

  /** Say what has changed. Call it before drawing, so that it is heard ahead of the advice that follows from it. @param {Game} game @param {GameEvent} [event] */
  narrate(game, event, finishing = false) {
    const before = this.game;
    this.narration.tell((narrator) => narrator.see(before, game, event, finishing));
  }

  /** Run something after the first cards are painted. A hidden tab never paints, so there it only waits a moment. @param {() => void} run */
  afterPainting(run) {
    const soon = () => later(PAINT_MS, run, this.signal);
    if (document.hidden) soon();
    else requestAnimationFrame(soon);
  }

  /** Keep `view`, if the game is in a race. @param {number} top */
  followRace(top) {
    const changed = (/** @type {RaceView} */ view) => {
      const { tournament } = view.race;
      if (tournament && !this.view)
        tournaments.follow(tournament, 0, { changed: () => this.#drawTitle() }, this.signal);
      this.view = view;
      this.#drawTitle();
      this.raceChanged.emit(view);
    };
    if (this.game.race) races.follow(this.game.race, top, { changed }, this.signal);
  }

  /** Gives `view` as soon as there is one. @returns {Promise<RaceView>} */
  firstView() {
    return new Promise((resolve) =>
      this.view ? resolve(this.view) : this.raceChanged.listen(resolve, this.signal),
    );
  }

  /** @param {Crowd} crowd */
  seeCrowd({ watchers, present }) {
    this.watchers = watchers;
    const settle = (/** @type {boolean} */ playerAway) => {
      this.playerAway = playerAway;
      this.#drawTitle();
    };
    if (present) {
      this.#absence?.abort();
      this.#absence = null;
      settle(false);
    } else if (present === false && !this.#absence) {
      this.#absence = within(this.signal);
      later(GRACE_MS, () => settle(true), this.#absence.signal);
    }
  }

  /** @param {Player} player */
  seePlayer(player) {
    this.#player = player;
    this.#drawTitle();
  }

  #badge() {
    const { mode, game, playerAway } = this;
    if (mode === "play") return termsOf(game).map((term) => h("span", "tag term", term));
    if (mode !== "watch") return h("span", "tag", MODES[mode]);
    if (game.outcome || playerAway)
      return h(
        "span",
        "tag",
        game.outcome
          ? tContext("a game", "Ended")
          : tContext("a player who has left the page", "Away"),
      );
    return h("span", "tag watch", tContext("being played now", "Live"));
  }

  #drawTitle() {
    const { game, view } = this;
    const name = view?.race.tournament
      ? raceName(view.race)
      : (view?.race.title ?? this.variant.name);
    // A race says when a name changes, and a game doesn't.
    const standing = view && standingOf(view, game.id);
    const who = standing?.player ?? this.#player ?? game.player;
    const played = this.mode !== "solution";
    const player =
      played &&
      !(this.mode === "play" && termsOf(game).length) &&
      playerLink(who, standing, view?.race.standings);
    if (!played) setTitle(t("{game}: a solution", { game: name }));
    else
      setTitle(
        isMe(game.player) ? name : t("{player} plays {game}", { player: who.name, game: name }),
      );
    const subject = { player: who, game: game.id, result: Boolean(game.race) };
    const about = h("div", "", this.#badge(), player, played && reportButton(subject, "bare"));
    const given = view?.race.title || view?.race.tournament;
    render(this.#title, h("h1", { dir: "auto", class: given ? "given" : "" }, name), about);
  }

  /** Time played, on the server's clock. */
  get elapsed() {
    const { elapsed_ms, started_at, deadline } = this.game;
    return this.stoppedAt ?? elapsed_ms ?? Math.min(now(), deadline ?? Infinity) - started_at;
  }

  /** Take in a new position; whoever calls this draws the cards. @param {Game} game @param {GameEvent} [event] */
  update(game, event) {
    const before = this.game;
    this.game = game;
    this.drawFigures();
    if (game.outcome !== before.outcome) this.#drawTitle();
    if (this.mode === "watch" && game.seq < before.seq) {
      this.notice();
      this.prompt.sayUninterrupted(SET_BACK);
    }
    this.moved.emit({ before, game, event });
    if (event?.outcome === "won")
      import("../board/celebrate.js").then(
        ({ celebrate }) => celebrate(this.board),
        () => {},
      );
  }

  /** @param {Game} game @param {GameEvent} [event] */
  show(game, event) {
    this.narrate(game, event);
    this.board.show(game.piles, game.locked, game.notes);
    this.update(game, event);
  }

  drawFigures() {
    const { moves, score, deadline, outcome, started_at } = this.game;
    const live = this.stoppedAt === null;
    const left = deadline && live && !outcome ? deadline - started_at - this.elapsed : null;
    render(
      this.#figures,
      figures({
        ...(this.mode !== "solution" && {
          [tContext("on a game's clock", "Time")]: clock(this.elapsed),
        }),
        ...(left === null
          ? { [t("Score")]: score }
          : {
              [tContext("time remaining", "Left")]: h(
                "span",
                left < LAST_MINUTE_MS ? "urgent" : "",
                clock(left + 999),
              ),
            }),
        [t("Moves")]: moves,
      }),
      live &&
        h(
          "span",
          { class: "crowd", title: tContext("how many spectators", "Watching") },
          icon("eye"),
          h("span", { "aria-hidden": "true" }, number(this.watchers)),
          h(
            "span",
            "unseen",
            tPlural({ one: "{n} watching", other: "{n} watching" }, this.watchers),
          ),
        ),
    );
  }

  /** Show a notice over the table, or with no title take it away. At the player's own table it takes the focus. @param {string} [title] @param {(Child | Child[])[]} content */
  notice(title, ...content) {
    const place = this.#notice;
    const fresh = title !== place.firstElementChild?.getAttribute("aria-label");
    const focused = place.contains(document.activeElement);
    const kind = this.game.outcome ? "notice final" : "notice";
    const names = { class: kind, "aria-label": title, tabindex: -1 };
    // A new element takes the focus afresh, so that a screen reader says its title.
    if (fresh) place.replaceChildren();
    render(place, title && h("section", names, h("h2", "", title), ...content));
    this.#drawKeys();
    if (this.mode !== "play") return;
    if (!title && focused) this.focus();
    if (!title || !fresh) return;
    const take = () => place.querySelector("section")?.focus({ preventScroll: true });
    take();
    document.querySelector("dialog[open]")?.addEventListener("close", take);
  }

  /** A notice's buttons name their keys only while those work. */
  #drawKeys() {
    for (const key of this.#notice.querySelectorAll("kbd")) {
      const name = key.textContent ?? "";
      if (name.length > 1) continue;
      key.hidden = !settings.value.singleKeys;
      if (key.hidden) key.parentElement?.removeAttribute("aria-keyshortcuts");
      else key.parentElement?.setAttribute("aria-keyshortcuts", name);
    }
  }

  /** What pressing the notice's button for a key does, if it has one. @param {string} key */
  offeredFor(key) {
    const offered = [...this.#notice.querySelectorAll("button")].find(
      (one) => one.getAttribute("aria-keyshortcuts") === capital(key),
    );
    return offered && (() => offered.click());
  }

  /** Give the keyboard back to the cards. */
  focus() {
    Object.values(this.board.piles)
      .find(({ tabIndex }) => tabIndex === 0)
      ?.focus({ preventScroll: true });
  }
}
