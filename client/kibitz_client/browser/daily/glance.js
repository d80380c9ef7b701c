// Today's daily of one variant at a glance, as a link to its page.

import { fan } from "../board/fan.js";
import { h, render } from "../lib/dom.js";
import { ordinal, winningTime } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { followDaily } from "../net/days.js";
import { now } from "../net/link.js";
import { cleanLeader, resultOf } from "../race/basics.js";

/** @param {RaceView} view */
function status({ race, you, barred, confirm_ms }) {
  if (!you) return barred ?? t("Enter today's race");
  if (!you.outcome) return t("Your clock is running");
  if (confirm_ms) return `${resultOf(you)} · ${t("confirm your win")}`;
  const result = you.outcome === "won" ? winningTime(you) : resultOf(you);
  return you.moves && race.ranked > 1 ? `${result} · ${ordinal(you.rank)}` : result;
}

/** @param {RaceView} view */
function summary(view) {
  const best = cleanLeader(view.race);
  return [
    h(
      "small",
      "",
      tPlural({ one: "{n} player", other: "{n} players" }, view.race.ranked),
      best && ` · ${t("best {time}", { time: resultOf(best) })}`,
    ),
    h("span", "call", status(view)),
  ];
}

/**
 * @param {string} variant
 * @param {string} title
 * @param {AbortSignal} signal
 * @param {(today: Race | null) => void} [drawn] given null while today's race has yet to be dealt
 */
export function dailyLink(variant, title, signal, drawn) {
  const words = h("span", "what");
  /** @type {RaceView | null} */
  let latest = null;

  // This also runs on a timer, so that yesterday's race goes at midnight even if today's is late.
  function draw() {
    const today = now() < (latest?.race.closes_at ?? 0) ? latest : null;
    const lines = today ? summary(today) : h("small", "", t("Finding a winnable deal…"));
    render(words, h("strong", "", title), lines);
    drawn?.(today?.race ?? null);
  }

  /** @param {RaceView} view */
  function changed(view) {
    latest = view;
    draw();
  }

  followDaily(variant, 1, { changed }, signal);
  every(500, draw, signal);
  return h("a", { href: `/daily/${variant}`, class: "glance" }, fan(variant, "compact"), words);
}
