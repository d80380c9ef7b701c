// The player's key: showing it, replacing it, and using another.

import { h, render } from "../lib/dom.js";
import { replaceToken, replacing } from "../net/keys.js";
import { online } from "../net/link.js";
import { me, token } from "../net/session.js";
import { button, copyField, reasonFor } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { panel } from "../ui/parts.js";
import { keyForm } from "./signing-in.js";

/** It follows the key, which this tab or another may be replacing. */
function showKey() {
  dialog("Your key", (_, signal) => {
    const place = h("div", { role: "status" });
    const draw = () =>
      place.replaceChildren(
        replacing.value ? "Your key is being replaced…" : copyField("Your key", token() ?? ""),
      );
    replacing.follow(draw, signal);
    me.listen(draw, signal);
    return [
      h("p", "", "Whoever has this key plays as you, so keep it to yourself."),
      place,
      h(
        "p",
        "",
        "On another device, open this page and paste it. In a terminal, run this and paste it when asked:",
      ),
      copyField("Command", `kibitz --server ${location.origin} login`),
    ];
  });
}

function replaceKey() {
  confirm(
    "Replace your key?",
    "The old key stops working, and every other device is signed out.",
    "Replace",
    async (signal) => {
      await online(signal);
      if (replacing.value) return;
      replaceToken()
        .then(() => "You have a new key.", reasonFor)
        .then(toast);
    },
  );
}

/** @param {AbortSignal} signal */
export function keyPanel(signal) {
  const own = h("div", "buttons");
  function draw() {
    const busy = replacing.value;
    render(
      own,
      me.value
        ? [
            button("Show my key", showKey),
            button(busy ? "Replacing…" : "Replace my key", replaceKey, { disabled: busy }),
          ]
        : "You get one with your first game.",
    );
  }
  me.follow(draw, signal);
  replacing.listen(draw, signal);
  return panel(
    "Key",
    h(
      "p",
      "muted",
      "There is no account or password. Your games belong to a secret key: keep a copy, and you can come back even with no device left.",
    ),
    own,
    h("h3", "", "Sign in with a key"),
    keyForm(signal),
  );
}
