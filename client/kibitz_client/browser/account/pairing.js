// The code that signs another device in, shown until that device has used it.

import { h, render } from "../lib/dom.js";
import { clock } from "../lib/format.js";
import { t, tContext, tNodes } from "../lib/language.js";
import { every } from "../lib/signals.js";
import { shortLinkTo, siteAddress } from "../lib/site.js";
import { toast } from "../lib/toasts.js";
import { ask, now } from "../net/link.js";
import { button, copyField, errorText } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { isLocalAddress, secretQrCode } from "../ui/qr.js";
import { deviceName } from "./device-words.js";
import { PAIRING } from "./secrets.js";
import { followAccount } from "./watch.js";

/** @param {string} code */
async function instructions(code) {
  const link = `${siteAddress()}/me${PAIRING}${code}`;
  return [
    h("div", "pairing", await secretQrCode(link), h("strong", "code", code)),
    h(
      "p",
      "",
      tNodes(
        "Scan this with the other device, or open {address} there and type the code. Whoever uses it plays as you.",
        { address: h("bdi", "strong", shortLinkTo("/me")) },
      ),
    ),
    isLocalAddress() &&
      h(
        "p",
        "warning",
        t(
          "This address works only on this computer. On a phone, open the server's network address and type the code.",
        ),
      ),
    h(
      "details",
      "supply",
      h("summary", "", t("As a link, or for a terminal")),
      h(
        "div",
        "stack",
        copyField(tContext("a web address", "Link"), link),
        copyField(
          tContext("for a terminal", "Command"),
          // Not for reading.
          `kibitz --server ${siteAddress()} login ${code}`,
        ),
      ),
    ),
  ];
}

export function pairDialog() {
  dialog(t("Add a device"), (close, signal) => {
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
      // Translators: "It" is a pairing code, and {time} is a countdown, such as 9:41.
      if (left > 0)
        return render(life, t("It works once, in the next {time}.", { time: clock(left) }));
      render(body);
      render(
        life,
        t("The code has expired."),
        button(t("New code"), fetchCode, { kind: "primary" }),
      );
    }

    async function run() {
      render(life, t("Getting a code…"));
      const known = new Set((await ask("devices", {}, signal)).devices.map(({ id }) => id));
      await fetchCode();
      every(500, tick, signal);
      followAccount((account) => {
        const added = account?.devices.find(({ id }) => !known.has(id));
        if (!added) return;
        close();
        toast(t("{device} is signed in.", { device: deviceName(added) }));
      }, signal);
    }

    run().catch((error) => {
      expiresAt = 0;
      render(life);
      render(body, h("p", { class: "problem", role: "alert" }, errorText(error)));
    });
    return [body, life];
  });
}
