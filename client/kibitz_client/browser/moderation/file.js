// A player's file: who they are, their latest results, and what has been done about them.

import { h } from "../lib/dom.js";
import { locale, t, tContext } from "../lib/language.js";
import { get } from "../net/api.js";
import { button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { panel } from "../ui/parts.js";
import { banDialog, disqualifyAllDialog, renameDialog, undoDialog } from "./forms.js";
import { logList } from "./log.js";
import { deletedNote } from "./parts.js";
import { resultList } from "./results.js";
import { canBeUndone } from "./words.js";

/** @param {PlayerFile} file */
function controls({ player, banned, moderator, actions }) {
  const ban = actions.find((action) => action.kind === "ban" && canBeUndone(action));
  return h(
    "div",
    "buttons",
    button(t("Rename"), () => renameDialog(player)),
    !banned && !moderator && button(tContext("a verb: a player", "Ban"), () => banDialog(player)),
    ban && button(t("Lift the ban"), () => undoDialog(ban)),
    banned && button(t("Disqualify all results"), () => disqualifyAllDialog(player)),
    h("a", { href: `/player/${player.id}` }, t("Profile")),
  );
}

/** @param {PlayerFile} file */
function summary(file) {
  const { player, banned, deleted, moderator, created_at } = file;
  const since = new Date(created_at).toLocaleDateString(locale, { dateStyle: "long" });
  return h(
    "section",
    "panel case",
    h(
      "div",
      "",
      h("p", "eyebrow", t("A player since {date}", { date: since })),
      h(
        "h2",
        "",
        nameOf(player),
        " ",
        banned && h("span", "tag watch", tContext("a player", "Banned")),
        moderator && h("span", "tag", t("Moderator")),
      ),
    ),
    moderator && !banned && h("p", "muted", t("Only the operator can ban a moderator.")),
    deleted ? deletedNote() : controls(file),
  );
}

/** @param {string} id */
export function fileView(id) {
  return async (/** @type {AbortSignal} */ signal) => {
    /** @type {PlayerFile} */
    const file = await get(`/mod/players/${encodeURIComponent(id)}`, signal);
    return [
      summary(file),
      panel(
        t("Latest results"),
        resultList(file.games, file.player, t("They have no public results.")),
      ),
      panel(t("Latest actions"), logList(file.actions, false)),
    ];
  };
}
