// The player's devices: listing them, adding one, naming them and signing them out.

import { h, render } from "../lib/dom.js";
import { locale, t, tContext, tNodes } from "../lib/language.js";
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
import { signInForm } from "./signing-in.js";
import { followAccount } from "./watch.js";

/** @param {number} instant @param {"short"} [timeStyle] */
function date(instant, timeStyle) {
  return new Date(instant).toLocaleString(locale, { dateStyle: "medium", timeStyle });
}

/** @param {Device} device */
function renameDialog(device) {
  const field = h("input", {
    "aria-label": t("Name of the device"),
    value: device.label,
    required: true,
    autocomplete: "off",
    maxlength: 300,
  });
  dialog(
    // Translators: {mark} is a short code, such as #a1b2.
    t("Name the device {mark}", { mark: markOf(device) }),
    (close, signal) => [
      h("p", "muted", t("Choose a name that you will know it by, such as “Kitchen tablet”.")),
      oneFieldForm(field, t("Save"), (label) =>
        ask("device.rename", { device: device.id, label }, signal).then(close),
      ).element,
    ],
  );
  field.focus();
  field.select();
}

/** @param {Device} device */
function signOut(device) {
  confirm(
    t("Sign out {device}?", { device: deviceName(device) }),
    t("It was added on {date}. It will need a new code to play as you.", {
      date: date(device.added_at, "short"),
    }),
    tContext("another device", "Sign out"),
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
      h("small", "", tContext("a device", "Added {date}", { date: date(added_at, "short") })),
      date(used_at) !== date(added_at) &&
        h("small", "", tContext("a device", "Last used {date}", { date: date(used_at) })),
    ),
    h(
      "span",
      "buttons",
      button(t("Rename"), () => renameDialog(device), {
        kind: "small",
        name: t("Rename {device}", { device: name }),
      }),
      current
        ? h("span", "tag open", t("This device"))
        : button(tContext("another device", "Sign out"), () => signOut(device), {
            kind: "small",
            name: t("Sign out {device}", { device: name }),
          }),
    ),
  );
}

function signOutOthers() {
  confirm(
    t("Sign out every other device?"),
    t(
      "Your recovery key stops working too, so make a new one afterwards. This device stays signed in.",
    ),
    t("Sign them out"),
    async (signal) => {
      await online(signal);
      if (replacing.value) return;
      replaceToken()
        .then(() => t("Every other device is signed out, and you have no recovery key."), errorText)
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
    const mark = h("code", "", markOf(current));
    // Translators: {mark} is a short code, such as #a1b2.
    render(
      own,
      tNodes("This device is {mark}. To learn another's mark, open this page on it.", { mark }),
    );
  }, signal);

  function draw() {
    const player = me.value;
    render(
      words,
      player
        ? t(
            "Add your phone, laptop or terminal to play as yourself on each. Your games and streak are then safe if one is lost.",
          )
        : tNodes(
            "Already a player? Use your recovery key, or get a code on a device that is signed in: press {add} on this page there, or run {command}.",
            { add: h("strong", "", t("Add a device")), command: h("code", "", "kibitz pair") },
          ),
    );
    render(
      add,
      player && button(t("Add a device"), pairDialog, { kind: "primary", icon: "plus" }),
      player &&
        button(t("Sign out all others"), signOutOthers, {
          disabled: replacing.value,
          note: t("Also ends your recovery key"),
        }),
    );
  }
  me.follow(draw, signal);
  replacing.listen(draw, signal);

  const element = panel(
    t("Devices"),
    words,
    own,
    list,
    add,
    h("h3", "", t("Sign in with a code or a key")),
    signInForm(signal),
  );
  element.id = "devices";
  return element;
}
