// The dialog that gives a game's link.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { linkTo } from "../lib/site.js";
import { copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function shareDialog({ game: { id, audience, race, outcome }, mode }) {
  const url = linkTo(`/game/${id}${mode === "review" ? location.search : ""}`);
  let note =
    outcome || mode === "replay" || mode === "review"
      ? t("Anyone with this link can replay the game.")
      : t("Anyone with this link can watch, live.");
  if (race) note += ` ${t("In a sealed race, they see only progress until it is over.")}`;
  if (audience === "nobody") note = t("This game is private: the link works for you alone.");
  dialog(t("Share this game"), () => [h("p", "", note), copyField(t("Link to this game"), url)]);
}
