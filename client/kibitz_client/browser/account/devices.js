// The player's devices: listing them, adding one and signing them out.

import { h, render } from "../lib/dom.js";
import { toast } from "../lib/toasts.js";
import { ask, online } from "../net/link.js";
import { me } from "../net/session.js";
import { replaceToken, replacing } from "../net/tokens.js";
import { button, errorText } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { panel } from "../ui/parts.js";
import { pairDialog } from "./pairing.js";
import { codeForm } from "./signing-in.js";

/** @param {number} instant */
function date(instant) {
  return new Date(instant).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

/** @param {Device} device @param {(devices: Device[]) => void} changed */
function row({ id, label, added_at, used_at, current }, changed) {
  const name = label ?? "An unnamed device";
  const signOut = () =>
    confirm(`Sign out ${name}?`, "It will need a new code to play as you.", "Sign out", (signal) =>
      ask("device.remove", { device: id }, signal).then(({ devices }) => changed(devices)),
    );
  const used = date(used_at) !== date(added_at) && `Last used ${date(used_at)}`;
  return h(
    "li",
    "",
    h(
      "span",
      "what",
      h("bdi", "", name),
      h("small", "", `Added ${date(added_at)}`),
      used && h("small", "", used),
    ),
    current
      ? h("span", "tag", "This device")
      : button("Sign out", signOut, { kind: "small", name: `Sign out ${name}` }),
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
  const [words, list, add] = [h("p", "muted"), h("ul", "devices"), h("div", "buttons")];
  /** @param {Device[]} devices */
  function show(devices) {
    render(
      list,
      devices.map((device) => row(device, show)),
    );
    return devices;
  }
  const look = async () => show((await ask("devices", {}, signal)).devices);

  function draw() {
    const player = me.value;
    render(
      words,
      player
        ? "Add your phone, laptop or terminal to play as yourself on each. Your games and streak are then safe if one is lost."
        : [
            "Already a player? Get a code on a device that is signed in: press ",
            h("strong", "", "Add a device"),
            " on this page there, or run ",
            h("code", "", "kibitz pair"),
            ".",
          ],
    );
    render(
      add,
      player && button("Add a device", () => pairDialog(look), { kind: "primary", icon: "plus" }),
      player &&
        button("Sign out all others", signOutOthers, {
          disabled: replacing.value,
          note: "Also ends your recovery key",
        }),
    );
    if (player && !replacing.value) look().catch((error) => toast(errorText(error)));
  }
  me.follow(draw, signal);
  replacing.listen(draw, signal);

  const element = panel(
    "Devices",
    words,
    list,
    add,
    h("h3", "", "Sign in with a code"),
    codeForm(signal),
  );
  element.id = "devices";
  return element;
}
