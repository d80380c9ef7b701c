// The player's devices: listing them, adding one, naming them and signing them out.

import { h, render } from "../lib/dom.js";
import { toast } from "../lib/toasts.js";
import { ask, online } from "../net/link.js";
import { me } from "../net/session.js";
import { replaceToken, replacing } from "../net/tokens.js";
import { button, errorText } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { panel } from "../ui/parts.js";
import { deviceName, labelOf, markOf } from "./device-words.js";
import { oneFieldForm } from "./form.js";
import { pairDialog } from "./pairing.js";
import { sentence } from "./sentence.js";
import { signInForm } from "./signing-in.js";
import { followAccount } from "./watch.js";

/** @param {number} instant @param {"short"} [timeStyle] */
function date(instant, timeStyle) {
  return new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle });
}

/** @param {Device} device */
function renameDialog(device) {
  const field = h("input", {
    "aria-label": "Name of the device",
    value: device.label,
    required: true,
    autocomplete: "off",
    maxlength: 300,
  });
  dialog(`Name the device ${markOf(device)}`, (close, signal) => [
    h("p", "muted", "Choose a name that you will know it by, such as “Kitchen tablet”."),
    oneFieldForm(field, "Save", (label) =>
      ask("device.rename", { device: device.id, label }, signal).then(close),
    ).element,
  ]);
  field.focus();
  field.select();
}

/** @param {Device} device */
function signOut(device) {
  confirm(
    `Sign out ${deviceName(device)}?`,
    `It was added on ${date(device.added_at, "short")}. It will need a new code to play as you.`,
    "Sign out",
    (signal) => ask("device.remove", { device: device.id }, signal),
  );
}

/** @param {Device} device */
function row(device) {
  const { added_at, used_at, current } = device;
  const name = deviceName(device);
  return h(
    "li",
    "",
    h(
      "span",
      "what",
      h("span", "", h("bdi", "", labelOf(device)), " ", h("code", "", markOf(device))),
      h("small", "", `Added ${date(added_at, "short")}`),
      date(used_at) !== date(added_at) && h("small", "", `Last used ${date(used_at)}`),
    ),
    h(
      "span",
      "buttons",
      button("Rename", () => renameDialog(device), { kind: "small", name: `Rename ${name}` }),
      current
        ? h("span", "tag open", "This device")
        : button("Sign out", () => signOut(device), { kind: "small", name: `Sign out ${name}` }),
    ),
  );
}

function signOutOthers() {
  confirm(
    "Sign out every other device?",
    "Your recovery key stops working too, so make a new one afterwards. This device stays signed in.",
    "Sign them out",
    async (signal) => {
      await online(signal);
      if (replacing.value) return;
      replaceToken()
        .then(() => "Every other device is signed out, and you have no recovery key.", errorText)
        .then(toast);
    },
  );
}

/** @param {AbortSignal} signal */
export function devicesPanel(signal) {
  const [words, own] = [h("p", "muted"), h("p", "own-device")];
  const [list, add] = [h("ul", "devices"), h("div", "buttons")];
  followAccount((account) => {
    const devices = account?.devices ?? [];
    const current = devices.length > 1 && devices.find((one) => one.current);
    render(list, devices.map(row));
    own.hidden = !current;
    if (!current) return;
    const text = "This device is {mark}. To learn another's mark, open this page on it.";
    render(own, sentence(text, { mark: h("code", "", markOf(current)) }));
  }, signal);

  function draw() {
    const player = me.value;
    render(
      words,
      player
        ? "Add your phone, laptop or terminal to play as yourself on each. Your games and streak are then safe if one is lost."
        : sentence(
            "Already a player? Use your recovery key, or get a code on a device that is signed in: press {add} on this page there, or run {command}.",
            { add: h("strong", "", "Add a device"), command: h("code", "", "kibitz pair") },
          ),
    );
    render(
      add,
      player && button("Add a device", pairDialog, { kind: "primary", icon: "plus" }),
      player &&
        button("Sign out all others", signOutOthers, {
          disabled: replacing.value,
          note: "Also ends your recovery key",
        }),
    );
  }
  me.follow(draw, signal);
  replacing.listen(draw, signal);

  const element = panel(
    "Devices",
    words,
    own,
    list,
    add,
    h("h3", "", "Sign in with a code or a key"),
    signInForm(signal),
  );
  element.id = "devices";
  return element;
}
