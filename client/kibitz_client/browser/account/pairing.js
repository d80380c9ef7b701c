// The code that signs another device in, shown until that device has used it.

import { h, render } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { every, sleep } from "../lib/signals.js";
import { toast } from "../lib/toasts.js";
import { ask, now } from "../net/link.js";
import { button, copyField, errorText } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { isLocalAddress, secretQrCode } from "../ui/qr.js";
import { PAIRING } from "./secrets.js";

const LOOK_MS = 1500;

/** @param {string} code */
async function instructions(code) {
  const link = `${location.origin}/me${PAIRING}${code}`;
  return [
    h("div", "pairing", await secretQrCode(link), h("strong", "code", code)),
    h(
      "p",
      "",
      "Scan this with the other device, or open ",
      h("span", "strong", `${location.host}/me`),
      " there and type the code. Whoever uses it plays as you.",
    ),
    isLocalAddress() &&
      h(
        "p",
        "warning",
        "This address works only on this computer. On a phone, open the server's network address and type the code.",
      ),
    h(
      "details",
      "supply",
      h("summary", "", "As a link, or for a terminal"),
      h(
        "div",
        "stack",
        copyField("Link", link),
        copyField("Command", `kibitz --server ${location.origin} login ${code}`),
      ),
    ),
  ];
}

/** @param {() => Promise<Device[]>} look reads the player's devices */
export function pairDialog(look) {
  dialog("Add a device", (close, signal) => {
    const [body, life] = [h("div", "stack"), h("div", "spread muted")];
    let expiresAt = 0;

    async function fetchCode() {
      const { code, expires_at } = await ask("pair", {}, signal);
      render(body, await instructions(code));
      expiresAt = expires_at;
    }

    function tick() {
      const left = expiresAt - now();
      if (!expiresAt) return;
      if (left > 0) return render(life, `It works once, in the next ${clock(left)}.`);
      render(body);
      render(life, "The code has expired.", button("New code", fetchCode, { kind: "primary" }));
    }

    async function run() {
      render(life, "Getting a code…");
      const known = new Set((await look()).map(({ id }) => id));
      await fetchCode();
      every(500, tick, signal);
      for (;;) {
        await sleep(LOOK_MS, signal);
        if (now() > expiresAt + 2 * LOOK_MS) continue;
        const added = (await look()).find(({ id }) => !known.has(id));
        if (!added) continue;
        close();
        return toast(`${added.label ?? "The other device"} is signed in.`);
      }
    }

    run().catch((error) => {
      expiresAt = 0;
      render(life);
      render(body, h("p", { class: "problem", role: "alert" }, errorText(error)));
    });
    return [body, life];
  });
}
