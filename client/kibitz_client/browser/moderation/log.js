// The log of what moderators and the operator have done.

import { h } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { get } from "../net/api.js";
import { button, pageButton } from "../ui/controls.js";
import { dotted } from "../ui/parts.js";
import { undoDialog } from "./forms.js";
import { actionWords, contestLink, fileAddress, mayUndo } from "./parts.js";
import { reach } from "./words.js";

const PAGE = 20;

/** @param {Action} action @param {boolean} linked whether it leads to the player's file */
function logItem(action, linked) {
  const { at, moderator, player, game, kind } = action;
  const notes = dotted(
    moderator ? h("bdi", "", moderator.name) : t("The operator"),
    h("time", { datetime: new Date(at).toISOString() }, moment(at)),
    reach(action),
    game && h("a", { href: `/game/${game}` }, tContext("a link to one game", "Game")),
    contestLink(action),
    linked && kind !== "delete" && h("a", { href: fileAddress(player) }, t("Player's file")),
  );
  return h(
    "li",
    "action",
    h("div", "what", h("p", "", actionWords(action)), h("small", "", notes)),
    action.undone && h("span", "tag", tContext("a moderator's action", "Undone")),
    mayUndo(action) && button(tContext("a moderator's action", "Undo"), () => undoDialog(action)),
  );
}

/** @param {Action[]} actions @param {boolean} linked */
export function logList(actions, linked) {
  const items = actions.map((action) => logItem(action, linked));
  return items.length ? h("ol", "items", items) : h("p", "muted", t("Nothing has been done yet."));
}

/** @param {import("./fresh.js").Reloading} page */
export function logView({ turned }) {
  /** For each page turned, the id that it comes before. Unlike an offset, that stays true as the log grows. @type {number[]} */
  let starts = [];

  /** @param {number[]} to */
  function turn(to) {
    starts = to;
    turned();
  }

  return async (/** @type {AbortSignal} */ signal) => {
    const here = starts;
    const before = here.length ? `&before=${here.at(-1)}` : "";
    // One more than a page is asked for, to tell if there is another.
    /** @type {ActionLog} */
    const { actions } = await get(`/mod/log?limit=${PAGE + 1}${before}`, signal);
    const older = () => turn([...here, actions[PAGE - 1].id]);
    return [
      h("section", "panel", logList(actions.slice(0, PAGE), true)),
      h(
        "div",
        "buttons",
        here.length > 0 && pageButton(t("Newer"), "back", () => turn(here.slice(0, -1))),
        actions.length > PAGE && pageButton(t("Older"), "forward", older),
      ),
    ];
  };
}
