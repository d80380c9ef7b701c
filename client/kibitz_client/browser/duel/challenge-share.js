// The dialog that gives a game's challenge to send to a friend.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { isMe } from "../net/session.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { challengeLink } from "./attempts.js";
import { invitation, whatTheLinkShows } from "./challenge-words.js";

/** @param {Challenge} challenge */
export function shareChallenge(challenge) {
  const mine = isMe(challenge.player);
  const words = invitation(challenge, variantOf(challenge.variant), mine);
  const text = `${words} ${challengeLink(challenge)}`;
  dialog(mine && challenge.outcome === "won" ? t("Beat my time") : t("Challenge a friend"), () => [
    h("p", "inset share-line", text),
    h("p", challenge.key ? "warning" : "muted", whatTheLinkShows(challenge)),
    copyField(t("Line to share"), text),
    "share" in navigator &&
      button(t("Send…"), () => navigator.share({ text }).catch(() => {}), { kind: "primary" }),
  ]);
}
