// The list of a player's runs that wait for a rival.

import { h, render } from "../lib/dom.js";
import { moment, roughly, verdict } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { restartable } from "../lib/signals.js";
import { get, variantName } from "../net/api.js";
import { now, pushes, state } from "../net/link.js";
import { linkRow, panel } from "../ui/parts.js";

/** @param {Race} race */
function runRow({ id, variant, starts_at, closes_at, standings: [own] }) {
  const notes = [
    moment(starts_at ?? 0),
    t("{duration} left", { duration: roughly((closes_at ?? 0) - now()) }),
  ];
  const end = own.outcome
    ? h("span", own.outcome === "won" ? "verdict strong" : "verdict muted", verdict(own))
    : h("span", "tag open", tContext("go back to an unfinished game", "Continue"));
  return linkRow(`/race/${id}`, variantName(variant), notes, end);
}

/** It is hidden while there are none. @param {string} player @param {AbortSignal} signal */
export function waitingRuns(player, signal) {
  const rows = h("div", "rows");
  const note = t(
    "Somebody who presses Race will play the same deal, and we'll tell you how it went.",
  );
  const element = panel(t("Waiting for a rival"), h("p", "muted", note), rows);
  element.hidden = true;
  const nextLoad = restartable(signal);

  /** @param {Runs} page */
  function show({ runs }) {
    const listed = runs.filter(({ standings }) => standings.length);
    element.hidden = !listed.length;
    render(rows, listed.map(runRow));
  }
  // A failure here is the profile's too, which reports it.
  const load = () => get(`/players/${player}/runs`, nextLoad()).then(show, () => {});

  state.follow((link) => link === "online" && load(), signal);
  pushes.listen((push) => {
    if (push.type === "notice" && push.notice.race_kind === "duel") load();
  }, signal);
  document.addEventListener("visibilitychange", () => document.hidden || load(), { signal });
  return element;
}
