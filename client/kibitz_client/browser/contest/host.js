// The controls that the host of any contest has.

import { t, tContext } from "../lib/language.js";
import { online } from "../net/link.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { spokenName } from "../ui/names.js";
import { roleIn } from "./roles.js";

/** @import { AnyContests } from "../net/contests.js" */

/**
 * There is none beside the visitor's own name, or the host's, whom a co-host can't remove.
 * @param {AnyContests} contests
 * @param {Race | Tournament} contest
 * @param {Standing | TournamentStanding} standing
 * @param {string} consequence what the host is told before confirming
 */
export function removeButton(contests, contest, standing, consequence) {
  if (isMe(standing.player) || roleIn(contest, standing.player.id) === "host") return null;
  const who = { player: spokenName(standing) };
  const [label, name] = [
    tContext("take a player out of a race or a tournament", "Remove"),
    tContext("expel from a contest", "Remove {player}", who),
  ];
  const remove = (/** @type {AbortSignal} */ signal) =>
    contests.change("remove", contest.id, signal, { player: standing.player.id });
  const askFirst = () => confirm(t("Remove {player}?", who), consequence, label, remove);
  return button(label, askFirst, { icon: "close", kind: "bare quiet", name });
}

/** @param {AnyContests} contests @param {Race | Tournament} contest @param {AbortSignal} signal @param {string} [kind] */
export function lockButton(contests, { id, locked }, signal, kind) {
  const turn = () => contests.change("lock", id, signal, { locked: !locked });
  return button(
    locked
      ? tContext("let newcomers join again", "Unlock")
      : tContext("stop newcomers from joining", "Lock"),
    turn,
    { icon: "lock", kind },
  );
}

/** It waits for the link before fetching the dialog, since a browser never retries a failed import. @param {AnyContests} contests @param {string} id @param {AbortSignal} signal @param {string} [kind] */
export function cohostsButton(contests, id, signal, kind) {
  async function open() {
    await online(signal);
    const { cohostDialog } = await import("./cohost-dialog.js");
    if (!signal.aborted) cohostDialog(contests, id);
  }
  return button(t("Co-hosts"), open, { icon: "person", kind });
}
