// Bringing others to a race or a tournament: its link, its QR code and its screen for the room.

import { h } from "../lib/dom.js";
import { linkTo } from "../lib/site.js";
import { button, copyField } from "../ui/controls.js";
import { panel } from "../ui/parts.js";
import { isLocalAddress, qrCode } from "../ui/qr.js";

/** @param {"race" | "tournament"} subject @param {string} id */
export function invite(subject, id) {
  const link = linkTo(`/${subject}/${id}`);
  return panel(
    "Invite",
    h(
      "div",
      "invitation",
      qrCode(link),
      h("p", "muted", "Anyone with this link or code can join or watch."),
      copyField(`Link to this ${subject}`, link),
    ),
    isLocalAddress() &&
      h(
        "p",
        "warning",
        "This address works only on this computer. To invite a phone, open the page by the server's network address.",
      ),
  );
}

/** @param {string} page the address of a race or a tournament */
export function screenButton(page) {
  return button("Big screen", `${page}/screen`, { icon: "screen", kind: "ghostly" });
}
