// /me: your name, how the cards look, and carrying your identity elsewhere.

import { h, render } from "../lib/dom.js";
import { adopt, me, rename, replaceToken, token } from "../net/session.js";
import { action, button, copyField } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { appearance, panel } from "../ui/parts.js";
import { entitle } from "../ui/router.js";

/** @param {HTMLInputElement} field @param {string} verb @param {(text: string) => Promise<unknown>} submit */
function form(field, verb, submit) {
  return h(
    "form",
    { class: "field-row", onsubmit: action(() => submit(field.value.trim())) },
    field,
    h("button", "button", verb),
  );
}

function showKey() {
  dialog("Your key", () => [
    h("p", "", "Whoever has this key plays as you, so keep it to yourself."),
    copyField("Your key", token() ?? ""),
    h(
      "p",
      "",
      "On another device, open this page and paste it. In a terminal, run this and paste it when asked:",
    ),
    copyField("Command", `kibitz --server ${location.origin} login`),
  ]);
}

function replaceKey() {
  confirm(
    "Replace your key?",
    "The old key stops working, and every other device is signed out.",
    "Replace",
    async (signal) => {
      await replaceToken(signal);
      toast("You have a new key.");
    },
  );
}

/** @param {import("../ui/router.js").Visit} visit */
export function mePage({ root, signal }) {
  const name = h("input", {
    "aria-label": "Your name",
    required: true,
    autocomplete: "nickname",
    value: me.value?.name,
  });
  const key = h("input", {
    "aria-label": "Key from another device",
    placeholder: "Paste a key",
    required: true,
    type: "password",
    autocomplete: "off",
  });
  const [heading, own] = [h("div", "spread"), h("div", "buttons")];
  entitle("You");
  root.replaceChildren(
    h(
      "div",
      "page narrow",
      heading,
      panel(
        "Name",
        h("p", "muted", "Shown to spectators and on leaderboards."),
        form(name, "Save", (text) => rename(text, signal).then(() => toast("Your name is saved."))),
      ),
      panel("Appearance", appearance()),
      panel(
        "Play on another device",
        h(
          "p",
          "muted",
          "There is no account or password. Your games and streak belong to a secret key, which this browser keeps.",
        ),
        own,
        h("h3", "", "Use a key from elsewhere"),
        h(
          "p",
          "muted",
          "The terminal shows its key with ",
          h("code", "", "kibitz whoami --token"),
          ". It replaces this browser's key, so copy that first if you want to keep it.",
        ),
        form(key, "Use key", async (text) => toast(`You are now ${(await adopt(text)).name}.`)),
      ),
    ),
  );
  me.follow((player) => {
    render(
      heading,
      h("h1", "", "You"),
      player && button("Statistics and games", `/player/${player.id}`, { icon: "trophy" }),
    );
    render(
      own,
      player
        ? [
            button("Show my key", showKey, { kind: "primary" }),
            button("Replace my key", replaceKey),
          ]
        : "You get one with your first game.",
    );
  }, signal);
}
