// /beat/{id}: an invitation to play the deal of somebody's game, against their pace.

import { acceptChallenge, latestAttempt, readChallenge } from "../duel/attempts.js";
import { challengeResult, resultStyles } from "../duel/challenge-result.js";
import { shareChallenge } from "../duel/challenge-share.js";
import { target } from "../duel/challenge-words.js";
import { rulesDialog } from "../help/dialogs.js";
import { h } from "../lib/dom.js";
import { t, tContext, tNodes } from "../lib/language.js";
import { get, variantOf } from "../net/api.js";
import { Refusal } from "../net/refusal.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { messagePage } from "../ui/parts.js";
import { refresh, setTitle } from "../ui/router.js";
import { showWaiting } from "../ui/waiting.js";

/** The server answers a wrong key as it does an unknown game. @type {Record<string, string[]>} */
const REFUSALS = {
  not_found: [
    t("This link leads to no game"),
    t(
      "Part of it may be missing, since a private game's link ends in a key. Ask for it to be sent again.",
    ),
  ],
  sealed: [
    t("This deal is still sealed"),
    t(
      "A game can be played against once it has ended, or in a race once the race is over. This link will work then.",
    ),
  ],
};

/** @param {HTMLElement} root @param {Refusal} refusal */
function showRefusal(root, { code }) {
  const [title, words] = REFUSALS[code];
  setTitle(title);
  root.replaceChildren(
    messagePage(
      h("span", "emblem", icon(code === "sealed" ? "lock" : "help")),
      h("h1", "", title),
      h("p", "", words),
      h(
        "div",
        "buttons",
        code === "sealed" && button(tContext("try once more", "Look again"), refresh),
        button(t("Back to the lobby"), "/", { kind: "primary" }),
      ),
    ),
  );
}

/** Who may watch a game that is played against one with this audience. @type {Record<string, string>} */
const WATCHERS = {
  nobody: t("Your game will be private."),
  link: t("Your game won't be listed."),
};

/** @param {Challenge} challenge */
function terms({ undo, audience }) {
  return [
    t("You play the same deal against that game's pace, and your clock starts with the deal."),
    t("It is practice, and unrated."),
    !undo && t("Undo is off, as it was in that game."),
    t("A hint marks a win as assisted."),
    WATCHERS[audience],
  ]
    .filter(Boolean)
    .join(" ");
}

/** The player's latest game against this one: the id of one in play, or the result of one that has ended. @param {string} game @param {AbortSignal} signal @returns {Promise<{playing?: string, ended?: Challenge}>} */
async function lastTry(game, signal) {
  const attempt = latestAttempt(game);
  if (!attempt) return {};
  /** @type {Splits} */
  const { outcome } = await get(`/games/${attempt.id}/splits`, signal);
  if (!outcome) return { playing: attempt.id };
  return { ended: await readChallenge({ game: attempt.id }, signal) };
}

/** @param {Challenge} challenge @param {string | undefined} playing @param {AbortSignal} signal */
function waysIn(challenge, playing, signal) {
  const mine = isMe(challenge.player);
  const accept = () => acceptChallenge(challenge, signal);
  return h(
    "div",
    "buttons",
    playing
      ? button(t("Continue your game"), `/game/${playing}`, { kind: "primary large" })
      : button(mine ? t("Race yourself") : t("Play this deal"), accept, { kind: "primary large" }),
    mine && button(t("Send to a friend"), () => shareChallenge(challenge), { kind: "ghostly" }),
    button(t("Rules"), () => rulesDialog(variantOf(challenge.variant), true), { kind: "ghostly" }),
  );
}

/** @param {Challenge} own @param {Challenge} theirs @param {AbortSignal} signal */
function resultPanel(own, theirs, signal) {
  const { headline, story, answers, newDeal } = challengeResult(own, theirs, signal);
  return h(
    "section",
    "panel",
    h("h2", "", h("bdi", "", headline)),
    story,
    h("div", "buttons", answers, newDeal),
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export async function beatPage({ root, id, query, signal }) {
  setTitle(t("Beat my time"));
  showWaiting(root, t("Fetching the challenge…"), signal);
  const found = await Promise.all([
    readChallenge({ game: id, key: query.get("key") }, signal),
    // An earlier try that can't be read mustn't stand in the way of a new one.
    lastTry(id, signal).catch(() => null),
    resultStyles(),
  ]).catch((error) => {
    if (!(error instanceof Refusal && error.code in REFUSALS)) throw error;
    showRefusal(root, error);
  });
  if (!found || signal.aborted) return;
  const [challenge, tried] = found;
  const { player } = challenge;
  const game = variantOf(challenge.variant).name;
  const mine = isMe(player);
  setTitle(
    mine
      ? t("Beat your own game of {game}", { game })
      : t("Beat {name} at {game}", { name: player.name, game }),
  );
  const banner = h(
    "section",
    "banner felt",
    h("p", "eyebrow", mine ? t("This is your own challenge") : t("A challenge")),
    mine
      ? h("h1", "", t("Beat your own game of {game}", { game }))
      : h("h1", "", tNodes("Beat {name} at {game}", { name: h("bdi", "", player.name), game })),
    h("p", "lead", target(challenge, variantOf(challenge.variant))),
    !tried?.ended && [h("p", "muted", terms(challenge)), waysIn(challenge, tried?.playing, signal)],
  );
  const result = tried?.ended && resultPanel(tried.ended, challenge, signal);
  root.replaceChildren(h("div", "page narrow beat", banner, result));
}
