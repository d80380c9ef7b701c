// The panel in which a player takes their data, or leaves.

import { h, render } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { me, tokenRefusal } from "../net/session.js";
import { button } from "../ui/controls.js";
import { panel } from "../ui/parts.js";
import { deleteDialog } from "./deleting.js";
import { downloadControl } from "./download.js";

const WORDS = {
  player: t(
    "Download a zip file of your games, results and settings, or delete your player for good.",
  ),
  banned: t(
    "You can download your data while you are banned. To have your player deleted, ask whoever runs this site.",
  ),
  signedOut: t("Sign in again to download your data or delete your player."),
  visitor: t("This browser has no player yet, so there is nothing to download or delete."),
};

/** @returns {keyof typeof WORDS} */
function standing() {
  if (me.value) return "player";
  if (!tokenRefusal.value) return "visitor";
  return tokenRefusal.value.code === "forbidden" ? "banned" : "signedOut";
}

/** @param {AbortSignal} signal */
export function ownDataPanel(signal) {
  const [words, leaving] = [h("p", "muted"), h("div", "buttons")];
  const download = downloadControl(t("Download my data"), signal);
  function draw() {
    const player = me.value;
    render(words, WORDS[standing()]);
    download.hidden = !player && standing() !== "banned";
    render(
      leaving,
      player && button(t("Delete my player"), () => deleteDialog(player), { kind: "warned" }),
    );
  }
  me.follow(draw, signal);
  tokenRefusal.listen(draw, signal);
  const about = h("a", { href: "/about" }, t("Who runs this site, and what it stores"));
  const element = panel(t("Your data"), words, download, leaving, h("p", "", about));
  element.id = "data";
  return element;
}
