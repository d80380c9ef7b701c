// Signing this browser in as a player from elsewhere, by a code or a key.

import { h } from "../lib/dom.js";
import { get } from "../net/api.js";
import { deviceLabel } from "../net/cookie.js";
import { adopt, tryHello } from "../net/keys.js";
import { isMe, me, token, unfinished } from "../net/session.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { oneFieldForm } from "./form.js";

/** @typedef {() => Promise<Replies["hello"]>} Greeting */
/** @typedef {(error: unknown) => void} Refused */

/** In the fragment, which no server or proxy is sent. */
export const PAIRING = "#pair=";

/** @param {string} text a link with a code in it */
function linkedCode(text) {
  return /^[\w-]+/.exec(text.split(PAIRING)[1] ?? "")?.[0];
}

/** @param {string} code @returns {Greeting} */
const redeem = (code) => () => tryHello({ code, device: deviceLabel() });

/** @param {Replies["hello"]} reply */
function become(reply) {
  adopt(reply.token);
  toast(`You are now ${reply.player.name}.`);
}

/** This browser's player, if they have anything to lose. @param {AbortSignal} signal */
async function atStake(signal) {
  const player = me.value;
  if (!player || unfinished.races.value.length || unfinished.tournaments.value.length)
    return player;
  /** @type {{games: GameSummary[]}} */
  const { games } = await get(`/players/${player.id}/games?limit=1`, signal);
  return games.length ? player : null;
}

/** @param {Player | null} left who would be left behind @param {Greeting} greet @param {Refused} refused */
function askFirst(left, greet, refused) {
  dialog(left ? "Leave your player behind?" : "Sign in on this device?", (close) => {
    const agree = () => greet().finally(close).then(become, refused);
    return [
      ...(left
        ? [
            h(
              "p",
              "",
              "This browser plays as ",
              h("bdi", "strong", left.name),
              ", whose games and streak won't come with you. To come back to them, keep this key:",
            ),
            copyField("Your key", token() ?? ""),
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

/** A code works once, so the question comes before it is tried. @param {AbortSignal} signal */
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
  const form = oneFieldForm(field, "Use code", async (text, refused) => {
    const [greet, left] = [redeem(linkedCode(text) ?? text), await atStake(signal)];
    if (left) askFirst(left, greet, refused);
    else become(await greet());
  });

  // Opening a link isn't consent: it may be a stranger's, or a scanner's preview.
  const linked = linkedCode(location.hash);
  if (linked) {
    history.replaceState(null, "", "#devices");
    field.value = linked;
    atStake(signal).then((left) => askFirst(left, redeem(linked), form.refused), form.refused);
  }
  return form.element;
}

/** @param {AbortSignal} signal */
export function keyForm(signal) {
  const field = h("input", {
    "aria-label": "Key from another device",
    placeholder: "Paste a key",
    required: true,
    type: "password",
    autocomplete: "off",
    maxlength: 300,
  });
  return oneFieldForm(field, "Use key", async (text, refused) => {
    const reply = await tryHello({ token: text });
    const left = !isMe(reply.player) && (await atStake(signal));
    if (left) askFirst(left, async () => reply, refused);
    else become(reply);
  }).element;
}
