// The Rules and Share buttons, which every table has.

import { rulesDialog } from "../help/dialogs.js";
import { h } from "../lib/dom.js";
import { linkTo } from "../lib/site.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
function shareDialog({ game: { id, audience, race, outcome }, mode }) {
  const url = linkTo(`/game/${id}${mode === "review" ? location.search : ""}`);
  let note =
    outcome || mode === "replay" || mode === "review"
      ? "Anyone with this link can replay the game."
      : "Anyone with this link can watch, live.";
  if (race) note += " In a sealed race, they see only progress until it is over.";
  if (audience === "nobody") note = "This game is private: the link works for you alone.";
  dialog("Share this game", () => [h("p", "", note), copyField("Link to this game", url)]);
}

/** The tools that every table has. @param {Table} table @param {string[][]} keys */
export function commonTools(table, keys) {
  return [
    button("Rules", () => rulesDialog(table.variant, true, keys), { icon: "help", kind: "tool" }),
    table.mode !== "solution" &&
      button("Share", () => (table.share ?? shareDialog)(table), { icon: "share", kind: "tool" }),
  ];
}
