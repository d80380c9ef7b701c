// Signing this browser in as another player, by a pairing code, a recovery key or a token.

import { h } from "../lib/dom.js";
import { toast } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { makeRoom } from "../net/earlier.js";
import { isMe, lastKnownPlayer, me, tokenRefusal, unfinished } from "../net/session.js";
import { adopt, tryHello } from "../net/tokens.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { oneFieldForm } from "./form.js";
import { makeKey } from "./key.js";
import { linkedCode, readSecret } from "./secrets.js";

/** @typedef {() => Promise<Replies["hello"]>} Greeting */
/** @typedef {(error: unknown) => void} Refused */

/**
 * Room for the present token is made first, since the greeting may use a code up.
 * @param {Greeting} greet
 * @param {Player | null} left this browser's player, if they have anything to lose
 */
async function switchPlayer(greet, left) {
  const wayBack = Boolean(left ?? tokenRefusal.value);
  if (wayBack) makeRoom(lastKnownPlayer()?.id);
  const reply = await greet();
  adopt(reply.token, wayBack);
  toast(`You are now ${reply.player.name}.`);
}

/** This browser's player, if they have anything to lose. @param {AbortSignal} signal */
async function playerToLose(signal) {
  const player = me.value;
  if (!player || unfinished.race.value.length || unfinished.tournament.value.length) return player;
  /** @type {{games: GameSummary[]}} */
  const { games } = await get(`/players/${player.id}/games?limit=1`, signal);
  return games.length ? player : null;
}

/** @param {Player | null} left who would be left behind @param {Greeting} greet @param {Refused} refused */
function askFirst(left, greet, refused) {
  dialog(left ? "Leave your player behind?" : "Sign in on this device?", (close, signal) => {
    const agree = () =>
      switchPlayer(() => greet().finally(close), left)
        .finally(close)
        .catch(refused);
    return [
      ...(left
        ? [
            h(
              "p",
              "",
              "This browser plays as ",
              h("bdi", "strong", left.name),
              ", whose games and streak won't go with you to another player. You can switch back on this page. With a recovery key, you can do so from any device.",
            ),
            button("Make their recovery key first", () => makeKey(signal)),
          ]
        : [
            h(
              "p",
              "",
              "This browser will play as whoever made the code, with their games and streak.",
            ),
          ]),
      h(
        "div",
        "buttons end",
        button("Not now", close),
        button(left ? "Switch player" : "Sign in", agree, { kind: left ? "danger" : "primary" }),
      ),
    ];
  });
}

/** Either field takes a code, a key or a token. @param {string} typed @param {Refused} refused @param {AbortSignal} signal */
async function signIn(typed, refused, signal) {
  const secret = readSecret(typed);
  // A code or a key adds a device, and a code works once, so the question comes before it is tried.
  const known = "token" in secret && (await tryHello(secret));
  const greet = async () => known || tryHello(secret);
  const left = known && isMe(known.player) ? null : await playerToLose(signal);
  if (left) askFirst(left, greet, refused);
  else await switchPlayer(greet, null);
}

/** Go back to an earlier player. The two change places, so there is room and no question. @param {string} token @param {AbortSignal} signal */
export async function returnTo(token, signal) {
  const [reply, left] = await Promise.all([tryHello({ token }), playerToLose(signal)]);
  adopt(reply.token, Boolean(left ?? tokenRefusal.value));
  toast(`You are now ${reply.player.name}.`);
}

/** @param {AbortSignal} signal */
export function codeForm(signal) {
  const field = h("input", {
    "aria-label": "Code from another device",
    placeholder: "XXXXX-XXXXX",
    required: true,
    autocomplete: "one-time-code",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 300,
  });
  const form = oneFieldForm(field, "Use code", (text, refused) => signIn(text, refused, signal));

  // Opening a link isn't consent: it may be a stranger's, or a scanner's preview.
  const linked = linkedCode(location.hash);
  if (linked) {
    history.replaceState(null, "", "#devices");
    field.value = linked;
    const greet = () => tryHello({ code: linked });
    playerToLose(signal).then((left) => askFirst(left, greet, form.refused), form.refused);
  }
  return form.element;
}

/** @param {AbortSignal} signal */
export function keyForm(signal) {
  const field = h("input", {
    "aria-label": "Recovery key",
    placeholder: "Paste a recovery key",
    required: true,
    type: "password",
    autocomplete: "off",
    maxlength: 300,
  });
  return oneFieldForm(field, "Use key", (text, refused) => signIn(text, refused, signal)).element;
}
