// A player's tournaments as rows, and the rounds that wait for them.

import { roleIn } from "../contest/roles.js";
import { roleName } from "../contest/words.js";
import { h, render } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { t, tContext, tNodes } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { variantName } from "../net/api.js";
import { state as link, pushes } from "../net/link.js";
import { pagedList } from "../profile/paged-list.js";
import { roundName, timetable } from "../race/words.js";
import { icon } from "../ui/icons.js";
import { titleName } from "../ui/names.js";
import { linkRow } from "../ui/parts.js";
import { ownTournaments } from "./own.js";
import { isMember, memberCount, pointCount } from "./words.js";

const REDRAW_MS = 1000;

/** @param {PlayedTournament} played @param {string} player */
function row({ tournament, rank, points }, player) {
  const { id, title, members, audience, state } = tournament;
  const notes = [
    state === "finished" ? tContext("a tournament", "Finished") : t("In progress"),
    memberCount(members),
    roleName(roleIn(tournament, player)),
    audience === "link" && t("link only"),
  ];
  // Before anybody has scored, all share first place.
  const placed = rank !== null && points !== null && (points > 0 || rank > 1);
  const place =
    placed && h("span", "what placed", ordinal(rank), " ", h("small", "", pointCount(points)));
  return linkRow(`/tournament/${id}`, titleName(title), notes, place);
}

/** @param {PlayedTournament} played */
function waitingRound({ tournament, waiting }) {
  if (!waiting) return null;
  const round = tNodes("{round} is waiting: {game}", {
    round: h("bdi", "", roundName(waiting)),
    game: variantName(waiting.variant),
  });
  const notes = [h("small", "", round), h("small", "", timetable(waiting))];
  return h(
    "a",
    { href: `/race/${waiting.id}`, class: waiting.state === "open" ? "" : "due" },
    h("span", "what", titleName(tournament.title), notes),
    icon("forward"),
  );
}

/** Everything that a row depends on, as text. It leaves out who is here, which changes often and needs no reload. @param {TournamentView} view */
function rowFacts(view) {
  const { state, members, rounds, title, host, cohosts } = view.tournament;
  return `${[state, members, title, host.id, cohosts, isMember(view), view.you?.rank, view.you?.points, rounds.map((race) => race.state)]}`;
}

/**
 * List in `panel` the tournaments that a player has hosted or joined. It is unhidden if there are
 * any.
 * @param {HTMLElement} panel
 * @param {string} player
 * @param {number} size of a page
 * @param {AbortSignal} signal
 * @param {HTMLElement} [waitingPlace] the place for the rounds that they can still play
 */
export function listTournaments(panel, player, size, signal, waitingPlace) {
  /** @type {PlayedTournament[]} */
  let latest = [];
  const drawWaiting = () => waitingPlace && render(waitingPlace, latest.map(waitingRound));
  /** @param {PlayedTournament[]} page @param {boolean} none @param {boolean} first */
  function draw(page, none, first) {
    panel.hidden &&= none;
    if (first) latest = page;
    drawWaiting();
    return page.map((one) => row(one, player));
  }
  const reload = pagedList(panel, player, "tournaments", size, draw, signal);
  ownTournaments.changed.listen(
    ([view, before]) => (!before || rowFacts(view) !== rowFacts(before)) && reload(),
    signal,
  );
  // A removal from one round changes nothing in the tournament's view. Only a notice tells of it,
  // and none is pushed while the link is down.
  pushes.listen((push) => push.type === "notice" && push.notice.tournament && reload(), signal);
  link.listen((value) => value === "online" && reload(), signal);
  every(REDRAW_MS, drawWaiting, signal);
}
