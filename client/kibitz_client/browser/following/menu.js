// A name in a result, and the sheet of things to do about that player which it opens. The name is
// the only control, so a phone's table needs no room for more.

import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { reportButton } from "../moderation/report-button.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { playerLink, spokenName } from "../ui/names.js";
import { liveFollowButton } from "./button.js";
import { channelAddress, playingNote, watchPlayer } from "./playing.js";

/** A row of a result. @typedef {{player: Player, namesake?: number | null, game?: string | null, moves?: number}} Entrant */

/** The sheet's controls, in order. @type {((entrant: Entrant, signal: AbortSignal) => HTMLElement | null)[]} */
const ACTIONS = [
  ({ player }, signal) => liveFollowButton(player, "primary", signal),
  ({ player }) => button(t("Profile"), `/player/${player.id}`, { icon: "person" }),
  ({ player }) =>
    button(
      tContext("the page that shows whatever a player is playing", "Channel"),
      channelAddress(player),
      { icon: "screen" },
    ),
  // A row of points or ratings stands for many games, and has neither field.
  ({ player, game, moves }) => reportButton({ player, game, result: game !== null && moves !== 0 }),
];

/** @param {Entrant} entrant */
function playerSheet(entrant) {
  dialog(spokenName(entrant), (_, signal) => {
    const presence = h("p", "muted", "\u00a0");
    /** @param {Playing} playing */
    const changed = (playing) =>
      render(presence, playing.game ? playingNote(playing) : t("Not in a public game just now"));
    watchPlayer(entrant.player.id, { changed, failed() {} }, signal);
    const controls = ACTIONS.map((control) => control(entrant, signal));
    return [presence, h("div", "stack", controls)];
  });
}

/** As `playerLink`, but a plain press on somebody else's name opens their sheet. @param {Entrant} entrant @param {{player: Player}[]} [among] */
export function playerMenu(entrant, among) {
  const link = playerLink(entrant.player, entrant, among);
  if (isMe(entrant.player)) return link;
  link.setAttribute("aria-haspopup", "dialog");
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation(); // The router would follow the link.
    playerSheet(entrant);
  };
  return link;
}
