// The Rules and Share buttons, which every table has.

import { t } from "../lib/language.js";
import { button } from "../ui/controls.js";

/** @import { Table } from "./table.js" */

/** The tools that every table has. @param {Table} table @param {() => unknown} showRules */
export function commonTools(table, showRules) {
  const share = async () => (await import("./share.js")).shareDialog(table);
  return [
    button(t("Rules"), showRules, { icon: "help", kind: "tool" }),
    table.mode !== "solution" &&
      button(t("Share"), () => (table.share ?? share)(), { icon: "share", kind: "tool" }),
  ];
}
