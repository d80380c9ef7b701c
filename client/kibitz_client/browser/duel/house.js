// The unrated race against the house bot, which is offered when nobody else is playing.

import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { within } from "../lib/signals.js";
import { followLobby, LOBBY_ROWS } from "../net/feeds.js";
import { askAsPlayer, isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { enterDuel } from "./enter.js";

const PACES = {
  easy: tContext("the house bot's pace", "Easy"),
  fair: tContext("the house bot's pace", "Fair"),
  quick: tContext("the house bot's pace", "Quick"),
};

/** @param {string} variant @param {string} pace @param {AbortSignal} signal */
export async function raceHouseBot(variant, pace, signal) {
  enterDuel(await askAsPlayer("duel.house", { variant, pace }, signal));
}

/** A button for each of the bot's paces. @param {string} words @param {(pace: string) => unknown} chosen */
export function houseOffer(words, chosen) {
  return h(
    "div",
    { class: "house-offer", role: "group", "aria-label": t("Race the house bot") },
    h("p", "", words),
    h(
      "div",
      "buttons",
      Object.entries(PACES).map(([pace, label]) => button(label, () => chosen(pace))),
    ),
  );
}

/** Call `run` once, as soon as the lobby shows no other person at a table. @param {() => void} run @param {AbortSignal} signal */
export function whenNobodyPlays(run, signal) {
  const watching = within(signal);
  /** @param {Lobby} lobby */
  function changed({ games }) {
    if (games.some(({ player, present }) => present && !player.bot && !isMe(player))) return;
    watching.abort();
    run();
  }
  followLobby(LOBBY_ROWS, { changed, failed: () => {} }, watching.signal);
}
