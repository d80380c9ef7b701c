// The home page's list of the public tournaments that anybody may join.

import { withName } from "../contest/name-field.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { variantName } from "../net/api.js";
import { tournaments } from "../net/contests.js";
import { unfinished } from "../net/session.js";
import { roundName, timetable } from "../race/words.js";
import { button } from "../ui/controls.js";
import { nameOf, titleName } from "../ui/names.js";
import { dotted } from "../ui/parts.js";
import { go } from "../ui/router.js";
import { memberCount } from "./words.js";

const ROWS = 4;
const REDRAW_MS = 1000;

/** A player's own tournaments have a list of their own, and are followed on every page. @param {OpenTournament} listed */
function isOwn({ tournament: { id } }) {
  return unfinished.tournament.value.includes(id) || tournaments.open.has(id);
}

/** @param {ListedRace | null} race */
function nextRound(race) {
  if (!race) return t("No round is planned yet");
  return dotted(h("bdi", "", roundName(race)), variantName(race.variant), timetable(race));
}

/** @param {OpenTournament} listed @param {() => void} refused @param {AbortSignal} signal */
function row({ tournament, next_round }, refused, signal) {
  const { id, title, host, members } = tournament;
  const href = `/tournament/${id}`;
  /** @param {AbortSignal} open */
  async function enter(open) {
    await tournaments.change("join", id, open).catch((error) => {
      refused();
      throw error;
    });
    go(href);
  }
  const join = () => withName(t("Join the tournament"), t("Join tournament"), enter, signal);
  return h(
    "li",
    "row",
    h(
      "a",
      { class: "what plain", href },
      titleName(title),
      h("small", "", nextRound(next_round)),
      h("small", "", dotted(nameOf(host), memberCount(members))),
    ),
    button(t("Join"), join, { kind: "small", name: t("Join {tournament}", { tournament: title }) }),
  );
}

/**
 * Gives the function that shows tournaments in `panel`, which is hidden while there are none.
 * @param {HTMLElement} panel
 * @param {() => void} outdated called when the list has offered one that can't be joined
 * @param {AbortSignal} signal
 */
export function openList(panel, outdated, signal) {
  /** @type {OpenTournament[]} */
  let latest = [];
  let all = false;
  function unfold() {
    all = !all;
    draw();
  }
  function draw() {
    const others = latest.filter((one) => !isOwn(one));
    const rows = (all ? others : others.slice(0, ROWS)).map((one) => row(one, outdated, signal));
    const label = all ? t("Show fewer") : t("Show all {count}", { count: others.length });
    panel.hidden = !others.length;
    render(
      panel,
      h("h2", "", t("Tournaments to join")),
      h("ul", "rows", rows),
      others.length > ROWS && h("div", "buttons", button(label, unfold, { kind: "small" })),
    );
  }
  every(REDRAW_MS, draw, signal);
  unfinished.tournament.listen(draw, signal);
  return (/** @type {OpenTournament[]} */ listed) => {
    latest = listed;
    draw();
  };
}
