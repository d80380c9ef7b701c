// The top of the screen: what this is, how it stands, and the clock.

import { dayName } from "../daily/words.js";
import { h } from "../lib/dom.js";
import { appointment, clock, roughly, span } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { variantName } from "../net/api.js";
import { now } from "../net/link.js";
import { raceName, roundName } from "../race/words.js";

/** @import { Scene } from "./scenes.js" */

const LONG_TITLE = 32;
const LAST_MINUTE_MS = 60_000;
/** A start or a close that is nearer than this is counted down to. */
export const SOON_MS = 3_600_000;

/** @param {Scene} scene */
export function titleOf({ tournamentView, view }) {
  return tournamentView?.tournament.title ?? (view ? raceName(view.race) : "");
}

/** @param {ListedRace} race */
function label(race) {
  const { round, date, variant } = race;
  return [round && roundName(race), date && dayName(date, now()), variantName(variant)];
}

/** @param {Scene} scene */
function subtitle({ stage, view, tournamentView, next }) {
  if (view) {
    const { race } = view;
    if (stage === "result")
      return [t("Result"), ...label(race), !tournamentView && next && t("A rematch is next")];
    const sealed = race.boards === "sealed" && t("sealed boards");
    return [...label(race), span(race.time_limit_ms), sealed];
  }
  const done =
    tournamentView?.tournament.rounds.filter(({ state }) => state === "finished").length ?? 0;
  const standings =
    stage === "final"
      ? tPlural({ one: "Final table after {n} round", other: "Final table after {n} rounds" }, done)
      : tPlural({ one: "Table after {n} round", other: "Table after {n} rounds" }, done);
  if (next)
    return [
      done && standings,
      t("Next: {round}", { round: roundName(next) }),
      variantName(next.variant),
    ];
  return [stage === "gathering" ? t("Waiting for the first round") : standings];
}

/** @param {string} caption @param {string} value @param {"clock" | "clock hurry" | "date"} kind */
function reading(caption, value, kind) {
  const role = kind === "date" ? null : "timer";
  return h("p", `screen-time ${kind}`, h("small", "", caption), h("strong", { role }, value));
}

/** Rounded up, so that 0:00 is the moment itself. @param {number} instant */
export function clockTo(instant) {
  return clock(instant - now() + 999);
}

/** @param {string} caption @param {number} end */
function timeLeft(caption, end) {
  return reading(caption, clockTo(end), end - now() < LAST_MINUTE_MS ? "clock hurry" : "clock");
}

/** @param {Scene} scene */
function time({ stage, view, next }) {
  if (stage === "running" && view) {
    const { closes_at: closes, starts_at: start, time_limit_ms: limit } = view.race;
    // Each entrant of a window or a daily has a clock of their own.
    if (!closes) return timeLeft(t("Time left"), (start ?? 0) + limit);
    if (closes <= now())
      return reading(
        tContext("the label of a round's date and time", "Closed"),
        appointment(closes),
        "date",
      );
    const caption = t("Closes {when}", { when: appointment(closes) });
    return closes - now() < SOON_MS
      ? timeLeft(caption, closes)
      : reading(caption, t("{duration} left", { duration: roughly(closes - now()) }), "date");
  }
  if (!next?.starts_at || (view && stage !== "gathering")) return null;
  return next.starts_at - now() < SOON_MS
    ? reading(
        t("Starts {when}", { when: appointment(next.starts_at) }),
        clockTo(next.starts_at),
        "clock",
      )
    : reading(
        tContext("the label of a round's date and time", "Starts"),
        appointment(next.starts_at),
        "date",
      );
}

/** @param {Scene} scene */
export function heading(scene) {
  const [title, facts] = [titleOf(scene), subtitle(scene).filter(Boolean)];
  return [
    h(
      "div",
      "",
      h("h1", title.length > LONG_TITLE ? "lengthy" : "", h("bdi", "", title)),
      h(
        "p",
        "",
        facts.flatMap((fact, index) => [index > 0 && " · ", h("bdi", "", fact)]),
      ),
    ),
    time(scene),
  ];
}
