// /race/{id}: gathering, the countdown, the wall of boards and the results.

import { fold } from "../game/fold.js";
import { h, render } from "../lib/dom.js";
import { clock, count, raceTime, span } from "../lib/format.js";
import { every, within } from "../lib/signals.js";
import { variantOf } from "../net/api.js";
import { followRace } from "../net/feeds.js";
import { ask, now, pushes } from "../net/link.js";
import { isMe } from "../net/session.js";
import { rulesDialog } from "../table/dialogs.js";
import { button, copyField } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { miniature } from "../ui/miniature.js";
import { announce } from "../ui/notices.js";
import { fan, nameOf, panel, playerLink } from "../ui/parts.js";
import { entitle, go } from "../ui/router.js";
import { dealButtons, isOver, raceAddress, STANDINGS_NEEDED, Standings } from "../ui/standings.js";
import { rematch, sitDown } from "../ui/start.js";

const WALL_BOARDS = 12;
const ENTRANTS_LISTED = 100;

/** @param {Race} race */
function terms({ time_limit_ms, undo, boards, custom }) {
  return [
    span(time_limit_ms),
    custom ? "supplied deal" : "proven winnable",
    undo ? "undo allowed" : "no undo",
    `${boards} boards`,
  ].join(" · ");
}

/**
 * What is happening, and what the visitor can do about it.
 * @param {Race} race
 * @param {Standing | null} mine
 * @param {ReturnType<typeof followRace>} feed
 * @param {AbortSignal} signal
 */
function situation(race, mine, feed, signal) {
  const hosting = race.host && isMe(race.host);
  const request = (/** @type {keyof Replies} */ type) => () => ask(type, { race: race.id }, signal);
  const leave = mine && button("Leave", feed.leave, { kind: "ghostly" });
  const cancel =
    hosting &&
    button(
      "Cancel race",
      () =>
        confirm(
          "Cancel this race?",
          "It is called off for everyone.",
          "Call it off",
          request("race.cancel"),
        ),
      { kind: "ghostly" },
    );
  const sinceStart = now() - (race.starts_at ?? 0);
  const [first] = race.standings;

  if (race.state === "open") {
    const waiting = hosting
      ? "Share the link, and start when everyone is here."
      : "You're in. The host starts the countdown.";
    return [
      h(
        "p",
        "",
        mine || hosting
          ? waiting
          : "Everyone gets the same deal at the same moment. The fastest win takes it.",
      ),
      h(
        "div",
        "buttons",
        // It keeps its place once pressed, or a double click would land on Start or Leave.
        button(
          mine ? "Joined" : "Join race",
          feed.join,
          mine
            ? { kind: "ghostly large", icon: "check", disabled: true }
            : { kind: "primary large" },
        ),
        hosting &&
          button("Start race", request("race.start"), {
            kind: mine ? "primary large" : "large",
            disabled: !race.entrants,
          }),
        leave,
        cancel,
        button("Rules", () => rulesDialog(variantOf(race.variant)), {
          kind: "ghostly",
          icon: "help",
        }),
      ),
    ];
  }
  if (race.state === "countdown") {
    const seconds = Math.ceil(-sinceStart / 1000);
    return [
      h("div", { class: "countdown", role: "timer" }, seconds > 0 ? seconds : "Go"),
      h("div", "buttons", leave, cancel),
    ];
  }
  if (!isOver(race)) {
    const sealed = race.boards === "sealed" ? " The boards are sealed until the race is over." : "";
    return [
      h("p", "lead", `Under way, with ${clock(race.time_limit_ms - sinceStart)} left.${sealed}`),
      mine &&
        !mine.outcome &&
        h("div", "buttons", button("Back to your game", `/game/${mine.game}`, { kind: "primary" })),
    ];
  }
  const verdict =
    first?.outcome === "won"
      ? [nameOf(first.player), ` won in ${raceTime(first.elapsed_ms ?? 0)}.`]
      : "Nobody brought every card home.";
  return [
    h("p", "lead", race.state === "cancelled" ? "This race was cancelled." : verdict),
    h(
      "div",
      "buttons",
      mine || hosting
        ? button(race.rematch ? "Join the rematch" : "Rematch", () => rematch(race.id, signal), {
            kind: "primary",
            icon: "again",
          })
        : race.rematch && button("See the rematch", `/race/${race.rematch}`, { kind: "primary" }),
      dealButtons(race, signal),
    ),
  ];
}

/** Gives the function that keeps the leaders' boards in `element`, each staying where it is. @param {HTMLElement} element @param {string} race @param {AbortSignal} signal */
function wallIn(element, race, signal) {
  /** @type {Map<string, AbortController>} */
  const hung = new Map();
  return (/** @type {Standing[]} */ standings) => {
    const games = standings.slice(0, WALL_BOARDS).flatMap(({ game }) => game ?? []);
    for (const [game, lifetime] of hung) {
      if (games.includes(game)) continue;
      lifetime.abort();
      hung.delete(game);
    }
    for (const game of games.filter((one) => !hung.has(one))) {
      const lifetime = within(signal);
      const board = miniature(game, `/game/${game}?race=${race}`, lifetime.signal);
      lifetime.signal.addEventListener("abort", () => board.remove());
      hung.set(game, lifetime);
      element.append(board);
    }
  };
}

/** @param {import("../ui/router.js").Visit} visit */
export function racePage({ root, id, query, signal, failed }) {
  const [banner, entrants, wall] = [h("div", "stack"), h("section", "panel"), h("div", "wall")];
  const standings = new Standings(signal);
  const invitation = panel(
    "Invite",
    h("p", "muted", "Anyone with this link can join or watch."),
    copyField("Link to this race", `${location.origin}/race/${id}`),
  );
  const gathering = h("div", "columns", entrants, invitation);
  const results = panel("Standings", standings.element);
  const hang = wallIn(wall, id, signal);
  /** @type {[Race, Standing | null] | null} */
  let latest = null;

  function drawBanner() {
    if (!latest) return;
    const [race] = latest;
    render(
      banner,
      h("p", "eyebrow", "Race", race.host && [" hosted by ", nameOf(race.host)]),
      h("h1", "", variantOf(race.variant).name),
      h("p", "muted", terms(race)),
      situation(...latest, feed, signal),
    );
  }

  /** @param {Race} race @param {Standing | null} mine */
  function changed(race, mine) {
    if (race.kind === "daily") return go(raceAddress(race), "replace");
    const playing = race.state === "running" && mine && !mine.outcome;
    if (playing && !query.has("standings")) {
      ask("race.join", { race: id, top: 0 }, signal).then(
        ({ game }) => game && sitDown(game, "replace"),
        failed,
      );
      return;
    }
    if (!latest)
      root.replaceChildren(
        h(
          "div",
          "page",
          h("section", "banner felt", banner, fan(race.variant, "full")),
          gathering,
          wall,
          results,
        ),
      );
    if (race.state === "countdown" && latest?.[0].state === "open")
      announce("The countdown has begun.");
    latest = [race, mine];
    entitle(`${variantOf(race.variant).name} race`);
    drawBanner();
    gathering.hidden = race.state !== "open" && race.state !== "countdown";
    results.hidden = !gathering.hidden || race.state === "cancelled";
    feed.resize(gathering.hidden ? STANDINGS_NEEDED : ENTRANTS_LISTED);
    render(
      entrants,
      h("h2", "", race.entrants ? count(race.entrants, "player") : "Nobody has joined yet"),
      h(
        "ul",
        "chips",
        race.standings.map(({ player }) => h("li", isMe(player) ? "mine" : "", playerLink(player))),
      ),
    );
    standings.show(race, mine);
    const visible = mine?.outcome === "won" || (race.boards === "open" && !playing);
    hang(race.state === "running" && visible ? race.standings : []);
  }

  // The deal comes sooner than the race's summary does, and the clock is already running.
  pushes.listen((push) => {
    if (push.type === "event" && push.race === id && push.player && isMe(push.player))
      sitDown(fold(null, push), "replace");
  }, signal);
  const feed = followRace(id, STANDINGS_NEEDED, { changed, failed }, signal);
  every(100, drawBanner, signal);
}
