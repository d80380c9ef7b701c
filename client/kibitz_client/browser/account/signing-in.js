// Signing this browser in as another player, by a pairing code, a recovery key or a token.

import { h } from "../lib/dom.js";
import { t, tNodes } from "../lib/language.js";
import { toast } from "../lib/toasts.js";
import { get } from "../net/api.js";
import { makeRoom } from "../net/earlier.js";
import { send } from "../net/link.js";
import { isMe, lastKnownPlayer, me, tokenRefusal, unfinished } from "../net/session.js";
import { adopt, tryHello } from "../net/tokens.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { oneFieldForm } from "./form.js";
import { makeKey } from "./key.js";
import { linkedCode, readSecret } from "./secrets.js";

/** @import { Secret } from "../net/tokens.js" */
/** @typedef {(error: unknown) => void} Refused */

const OWN_CODE = t(
  "That is your own code, so nothing has changed. Use it on the device that you want to add.",
);
const OWN_KEY = t(
  "That is your own recovery key, and it works. This browser is already signed in, so nothing has changed.",
);
const OWN_TOKEN = t("This browser already plays as that player, so nothing has changed.");

/** Whom a secret would sign in. A code isn't used up by this, and no device is added. @param {Secret} secret */
async function ownerOf(secret) {
  if ("token" in secret) return (await tryHello(secret)).player;
  return (await send("pair.check", { code: "code" in secret ? secret.code : secret.key })).player;
}

/**
 * Room for the present token is made first, since the greeting may use a code up.
 * @param {() => Promise<Replies["hello"]>} greet
 * @param {Player | null} left this browser's player, if they have anything to lose
 */
async function switchPlayer(greet, left) {
  const wayBack = Boolean(left ?? tokenRefusal.value);
  if (wayBack) makeRoom(lastKnownPlayer()?.id);
  const reply = await greet();
  adopt(reply.token, wayBack);
  toast(t("You are now {name}.", { name: reply.player.name }));
}

/** This browser's player, if they have anything to lose. @param {AbortSignal} signal */
async function playerToLose(signal) {
  const player = me.value;
  if (!player || unfinished.race.value.length || unfinished.tournament.value.length) return player;
  /** @type {{games: GameSummary[]}} */
  const { games } = await get(`/players/${player.id}/games?limit=1`, signal);
  return games.length ? player : null;
}

/** @param {Secret} secret @param {Player} owner @param {Player | null} left who would be left behind @param {Refused} refused */
function askFirst(secret, owner, left, refused) {
  const names = { left: h("bdi", "strong", left?.name), owner: h("bdi", "strong", owner.name) };
  // Translators: {left} and {owner} are players' names.
  const text = left
    ? tNodes(
        "This browser plays as {left}, whose games and streak won't go with you to {owner}. You can switch back on this page. With a recovery key, you can do so from any device.",
        names,
      )
    : tNodes("This browser will play as {owner}, with their games and streak.", names);
  dialog(left ? t("Leave your player behind?") : t("Sign in on this device?"), (close, signal) => {
    const agree = () =>
      switchPlayer(() => tryHello(secret).finally(close), left)
        .finally(close)
        .catch(refused);
    return [
      h("p", "breaking", text),
      left && button(t("Make their recovery key first"), () => makeKey(signal)),
      h(
        "div",
        "buttons end",
        button(t("Not now"), close),
        left
          ? button(t("Switch player"), agree, { kind: "danger" })
          : button(t("Sign in here"), agree, { kind: "primary" }),
      ),
    ];
  });
}

/** Go back to an earlier player. The two change places, so there is room and no question. @param {string} token @param {AbortSignal} signal */
export async function returnTo(token, signal) {
  const [reply, left] = await Promise.all([tryHello({ token }), playerToLose(signal)]);
  adopt(reply.token, Boolean(left ?? tokenRefusal.value));
  toast(t("You are now {name}.", { name: reply.player.name }));
}

/** The one field, which takes a code, a key or a token. @param {AbortSignal} signal */
export function signInForm(signal) {
  const field = h("input", {
    "aria-label": t("Code or recovery key"),
    placeholder: t("Code or key"),
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    maxlength: 300,
  });
  const form = oneFieldForm(field, t("Sign in"), (typed) => signIn(typed, true));

  /** @param {string} typed @param {boolean} agreed whether it was entered here on purpose */
  async function signIn(typed, agreed) {
    const secret = readSecret(typed);
    const owner = await ownerOf(secret);
    if (isMe(owner)) {
      field.value = "";
      return form.note("code" in secret ? OWN_CODE : "key" in secret ? OWN_KEY : OWN_TOKEN);
    }
    const left = await playerToLose(signal);
    if (signal.aborted) return;
    if (left || !agreed) askFirst(secret, owner, left, form.refused);
    else await switchPlayer(() => tryHello(secret), null);
  }

  // Opening a link isn't consent: it may be a stranger's, or a scanner's preview.
  const linked = linkedCode(location.hash);
  if (linked) {
    history.replaceState(null, "", "#devices");
    field.value = linked;
    signIn(linked, false).catch(form.refused);
  }
  return form.element;
}
