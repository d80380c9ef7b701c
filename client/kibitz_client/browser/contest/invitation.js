// Bringing others to a race or a tournament: its link, its QR code and its screen for the room.

import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { linkTo } from "../lib/site.js";
import { button, copyField } from "../ui/controls.js";
import { panel } from "../ui/parts.js";
import { isLocalAddress, qrCode } from "../ui/qr.js";

/** @param {"race" | "tournament"} subject @param {string} id */
export function invite(subject, id) {
  const link = linkTo(`/${subject}/${id}`);
  return panel(
    tContext("a heading", "Invite"),
    h(
      "div",
      "invitation",
      qrCode(link),
      h("p", "muted", t("Anyone with this link or code can join or watch.")),
      copyField(subject === "race" ? t("Link to this race") : t("Link to this tournament"), link),
    ),
    isLocalAddress() &&
      h(
        "p",
        "warning",
        t(
          "This address works only on this computer. To invite a phone, open the page by the server's network address.",
        ),
      ),
  );
}

/** @param {string} page the address of a race or a tournament */
export function screenButton(page) {
  return button(t("Big screen"), `${page}/screen`, { icon: "screen", kind: "ghostly" });
}
