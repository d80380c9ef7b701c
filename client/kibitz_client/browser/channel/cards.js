// What a channel shows when it has no table to show, and the links that it offers.

import { liveFollowButton } from "../following/button.js";
import { channelAddress } from "../following/playing.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { linkTo } from "../lib/site.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";
import { setTitle } from "../ui/router.js";

/** @import { Child } from "../lib/dom.js" */

/** Where something of a channel is shown, and for as long as `signal` lasts. @typedef {{root: HTMLElement, player: Player, overlay: boolean, signal: AbortSignal}} Stage */

/** @param {Player} player */
export function shareChannel(player) {
  const address = linkTo(channelAddress(player));
  dialog(t("Share this channel"), () => [
    h("p", "", t("This link always shows the public game that this player is playing.")),
    copyField(t("Link to this channel"), address),
    h("h3", "", t("In a stream")),
    h(
      "p",
      "",
      t(
        "Add this link to your streaming software as a browser source. It has no buttons, and a transparent background.",
      ),
    ),
    copyField(t("Link for an overlay"), `${address}?overlay`),
  ]);
}

/** Fill the stage with the player's name over `content`. @param {Stage} stage @param {"screen" | "lock"} picture @param {Child} content @param {Child} [action] */
export function showCard({ root, player, overlay, signal }, picture, content, action) {
  setTitle(t("{player}'s channel", { player: player.name }));
  const buttons =
    !overlay &&
    h(
      "div",
      "buttons",
      liveFollowButton(player, "primary", signal),
      action,
      button(t("Profile"), `/player/${player.id}`, { kind: "ghostly", icon: "person" }),
      button(t("Share"), () => shareChannel(player), { kind: "ghostly", icon: "share" }),
    );
  const card = h(
    "section",
    "channel-card whole-names",
    h("span", "emblem", icon(picture)),
    h("h1", "", nameOf(player)),
    content,
    buttons,
  );
  root.replaceChildren(h("div", "channel felt", card));
}

/** @param {Stage} stage @param {string} [words] */
export function showWaiting(stage, words = t("Their next public game appears here by itself.")) {
  const lines = [h("p", "lead", t("Between games")), h("p", "muted aside", words)];
  showCard(stage, "screen", h("div", "channel-words", lines));
}
