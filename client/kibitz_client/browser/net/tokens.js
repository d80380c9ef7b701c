// Changing the token that this browser holds.

import { t } from "../lib/language.js";
import { randomKey } from "../lib/random.js";
import { Value } from "../lib/signals.js";
import { recall, remember } from "../lib/storage.js";
import { deviceLabel } from "./cookie.js";
import { drop, keepTrying, SOCKET_URL, send } from "./link.js";
import { refusalOf } from "./refusal.js";
import { overwriteToken, switchToken, token } from "./session.js";

/** @typedef {{code: string} | {key: string} | {token: string}} Secret */

/** While it is true, neither the old token nor the new can be relied on. */
export const replacing = new Value(false);

/**
 * The new token is drawn and saved here first, so a lost reply can't lock the player out. Once
 * sent, the request can't be withdrawn, so it is completed even if its dialog or page is closed.
 */
export async function replaceToken() {
  const next = recall("nextToken") ?? randomKey();
  remember("nextToken", next);
  replacing.set(true);
  try {
    // After a lost reply the next greeting finds the new token, and asking again would void its
    // cookie.
    const attempt = async () => token() === next || send("token.replace", { token: next });
    await keepTrying(attempt, new AbortController().signal);
    overwriteToken(next);
  } finally {
    replacing.set(false);
  }
}

/** Try a secret on a separate socket, since the page's may be signed in as another player. A pairing code works only once. @param {Secret} secret */
export async function tryHello(secret) {
  await send("ping");
  const trial = new WebSocket(SOCKET_URL);
  /** @type {{type: string, code: string} & Replies["hello"]} */
  const reply = await new Promise((resolve, reject) => {
    trial.onopen = () =>
      trial.send(JSON.stringify({ type: "hello", id: 1, device: deviceLabel(), ...secret }));
    trial.onmessage = ({ data }) => resolve(JSON.parse(data));
    trial.onclose = () => reject(new Error(t("The server didn't answer. Try again.")));
  });
  trial.close();
  if (reply.code === "unauthenticated" && "token" in secret)
    throw new Error(
      t("This server doesn't know that sign-in. Its device may have been signed out."),
    );
  if (reply.type !== "ok") throw await refusalOf(reply);
  return reply;
}

/** Become the player whose token this is. @param {string} theirs @param {boolean} wayBack whether to set the present token aside */
export function adopt(theirs, wayBack) {
  (wayBack ? switchToken : overwriteToken)(theirs);
  drop();
}
