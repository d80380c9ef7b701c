// The small Report button. Its form is fetched only when it is pressed.

import { tContext } from "../lib/language.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { styled } from "../ui/router.js";

/** @import { Subject } from "./reasons.js" */

/** @param {Subject} subject */
async function openReport(subject) {
  (await styled("report", import("./report.js"))).reportDialog(subject);
}

/** Nobody gets one for themselves. @param {Subject} subject @param {string} [kind] `bare` leaves only its icon */
export function reportButton(subject, kind = "") {
  if (isMe(subject.player)) return null;
  const label = tContext("tell the moderators", "Report");
  const control = button(label, () => openReport(subject), {
    icon: "warning",
    kind: `quiet report ${kind}`,
  });
  control.title = label;
  return control;
}
