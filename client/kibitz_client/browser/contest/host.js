// The controls that the host of any contest has.

import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { spokenName } from "../ui/names.js";

/** @import { AnyContests } from "../net/contests.js" */

/**
 * There is none beside the host's own name.
 * @param {AnyContests} contests
 * @param {string} id
 * @param {Standing | TournamentStanding} standing
 * @param {string} consequence what the host is told before confirming
 */
export function removeButton(contests, id, standing, consequence) {
  if (isMe(standing.player)) return null;
  const name = `Remove ${spokenName(standing)}`;
  const remove = (/** @type {AbortSignal} */ signal) =>
    contests.change("remove", id, signal, { player: standing.player.id });
  const askFirst = () => confirm(`${name}?`, consequence, "Remove", remove);
  return button("Remove", askFirst, { icon: "close", kind: "bare quiet", name });
}

/** @param {AnyContests} contests @param {Race | Tournament} contest @param {AbortSignal} signal @param {string} [kind] */
export function lockButton(contests, { id, locked }, signal, kind) {
  const turn = () => contests.change("lock", id, signal, { locked: !locked });
  return button(locked ? "Unlock" : "Lock", turn, { icon: "lock", kind });
}
