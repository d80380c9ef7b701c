// The players that this browser has been before, each with the way back.

import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { keepCookie } from "../net/cookie.js";
import { isDeleted } from "../net/deleted.js";
import { earlier, earlierChanged, forget, keepAsEarlier } from "../net/earlier.js";
import { online } from "../net/link.js";
import { isMe, me, token } from "../net/session.js";
import { tryHello } from "../net/tokens.js";
import { button } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { panel } from "../ui/parts.js";
import { returnTo } from "./signing-in.js";

/** @import { Earlier } from "../net/earlier.js" */

/** @param {Earlier} one */
async function forgetForGood(one) {
  forget(one.token);
  if (me.value) await keepCookie(token() ?? "");
}

/** @param {Earlier} one @param {AbortSignal} signal */
function row(one, signal) {
  const name = one.player?.name ?? t("An unknown player");
  const drop = () =>
    confirm(
      t("Forget {name}?", { name }),
      t("Without their recovery key or another of their devices, nobody can play as them again."),
      tContext("an earlier player", "Forget"),
      () => forgetForGood(one),
    );
  return h(
    "li",
    "",
    h(
      "span",
      "what",
      h("bdi", "", name),
      one.refused && h("small", "", tContext("an earlier player", "Signed out")),
    ),
    button(tContext("to another player", "Switch"), () => returnTo(one.token, signal), {
      kind: "small",
      name: t("Switch to {name}", { name }),
    }),
    button(tContext("an earlier player", "Forget"), drop, {
      kind: "small",
      name: t("Forget {name}", { name }),
    }),
  );
}

/** The cookie brings back only tokens, so the server is asked whose they are. @param {AbortSignal} signal */
async function identify(signal) {
  await online(signal);
  for (const one of earlier().filter(({ player }) => !player)) {
    const reply = await tryHello({ token: one.token }).catch(() => null);
    if (reply && earlier().some(({ token }) => token === one.token))
      keepAsEarlier({ ...one, player: reply.player, refused: false });
  }
}

/** Forget any that have since been deleted from another device. @param {AbortSignal} signal */
async function forgetDeleted(signal) {
  for (const one of earlier()) {
    if (signal.aborted || !one.player || isMe(one.player)) continue;
    if (await isDeleted(one.player).catch(() => false)) await forgetForGood(one);
  }
}

/** Hidden if there are none. @param {AbortSignal} signal */
export function earlierPanel(signal) {
  const list = h("ul", "devices");
  const element = panel(
    t("Earlier players"),
    h("p", "muted", t("This browser has played as these, and keeps the way back to each.")),
    list,
  );
  function draw() {
    const others = earlier().filter(({ player }) => !(player && isMe(player)));
    element.hidden = !others.length;
    render(
      list,
      others.map((one) => row(one, signal)),
    );
  }
  me.follow(draw, signal);
  earlierChanged.listen(draw, signal);
  identify(signal);
  forgetDeleted(signal);
  return element;
}
