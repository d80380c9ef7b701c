// /race/{id}/show?players=: a race's boards side by side, live or as a replay.

import { showAddress } from "../race/show-link.js";
import { readPicks } from "../show/picks.js";
import { showRace } from "../show/show.js";

/** @param {import("../ui/router.js").Visit} visit */
export function showPage({ root, id, query, signal, failed }) {
  const picked = (/** @type {string[]} */ players) =>
    history.replaceState(null, "", showAddress(id, players));
  showRace(root, id, { players: readPicks(query.get("players")), picked, failed }, signal);
}
