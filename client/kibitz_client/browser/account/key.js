// The recovery key: making one, and showing it once.

import { h, render } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { t, tContext, tNodes } from "../lib/language.js";
import { Value } from "../lib/signals.js";
import { shortLinkTo } from "../lib/site.js";
import { ask, online } from "../net/link.js";
import { me } from "../net/session.js";
import { replacing } from "../net/tokens.js";
import { button, copyField } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { panel } from "../ui/parts.js";
import { followAccount } from "./watch.js";

const making = new Value(false);

/** When the player's key was made, if they have one. @param {AbortSignal} signal */
async function madeAt(signal) {
  return (await ask("devices", {}, signal)).key_created_at;
}

/** Settles once the key has been ended, from any tab or device. @param {AbortSignal} signal */
async function untilEnded(signal) {
  const made = await madeAt(signal);
  if (made === null) return;
  await new Promise((resolve, reject) => {
    followAccount((account) => {
      // What was pushed may be older than the key, so the server is asked again.
      if (account && account.key_created_at !== made)
        madeAt(signal).then((latest) => latest !== made && resolve(null), reject);
    }, signal);
  });
}

/** @param {string} key */
function showKey(key) {
  dialog(t("Your recovery key"), (close, signal) => {
    const file = URL.createObjectURL(new Blob([`${key}\n`], { type: "text/plain" }));
    signal.addEventListener("abort", () => URL.revokeObjectURL(file));
    const body = h(
      "div",
      "stack recovery",
      h(
        "p",
        "",
        t(
          "Save it now, somewhere other than this device: it isn't shown again. Whoever has it plays as you.",
        ),
      ),
      copyField(t("Your recovery key"), key),
      h(
        "p",
        "muted",
        tNodes("To use it, open {address} on any device, or run {command}.", {
          address: h("bdi", "strong", shortLinkTo("/me")),
          command: h("code", "", "kibitz login"),
        }),
      ),
      h(
        "div",
        "buttons end",
        button(tContext("a button", "Download"), file, {
          icon: "download",
          download: "kibitz-recovery-key.txt",
        }),
        button(t("Done"), close, { kind: "primary" }),
      ),
    );
    const ended = t("This key no longer works: it has just been ended from another tab or device.");
    untilEnded(signal).then(
      () => body.replaceChildren(h("p", { class: "problem", role: "alert" }, ended)),
      () => {}, // Being signed out doesn't end a key.
    );
    return [body];
  });
}

/** The request ends the old key, so the new one is shown even if the dialog or page is closed meanwhile. @param {AbortSignal} signal */
async function createKey(signal) {
  await online(signal);
  if (making.value) return;
  making.set(true);
  try {
    showKey((await ask("key.create", {}, new AbortController().signal)).key);
  } finally {
    making.set(false);
  }
}

/** It asks first if that would end a key, which another device may have just made. @param {AbortSignal} signal */
export async function makeKey(signal) {
  const made = await madeAt(signal);
  if (made === null) return createKey(signal);
  confirm(
    t("Make a new recovery key?"),
    // Translators: "The one" is a recovery key.
    t("The one that you made on {date} will stop working.", { date: moment(made) }),
    t("Make a new key"),
    createKey,
  );
}

/** @param {AbortSignal} signal */
export function keyPanel(signal) {
  const [status, own] = [h("p"), h("div", "buttons")];
  /** It is undefined until the server has said. @type {number | null | undefined} */
  let made;
  function draw() {
    if (made === undefined) {
      render(status, !me.value && t("You can make one after your first game."));
      return render(own);
    }
    render(
      status,
      made === null
        ? t("You have no recovery key yet.")
        : t("You made a recovery key on {date}. It can't be shown again, and a new one ends it.", {
            date: moment(made),
          }),
    );
    const label = made === null ? t("Make a recovery key") : t("Make a new recovery key");
    const disabled = making.value || replacing.value;
    render(
      own,
      button(label, () => makeKey(signal), { kind: made === null ? "primary" : "", disabled }),
    );
  }
  followAccount((account) => {
    made = account?.key_created_at;
    draw();
  }, signal);
  making.listen(draw, signal);
  replacing.listen(draw, signal);
  return panel(
    t("Recovery key"),
    h(
      "p",
      "muted",
      t(
        "There is no account or password. Keep a recovery key, and you can come back even with no device left.",
      ),
    ),
    status,
    own,
  );
}
