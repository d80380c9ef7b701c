// /me: your name, your devices, how the table looks and behaves, and your key.

import { devicesPanel } from "../account/devices.js";
import { oneFieldForm } from "../account/form.js";
import { keyPanel } from "../account/key.js";
import { h, render } from "../lib/dom.js";
import { me, rename, turnedAway } from "../net/session.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { appearance, panel } from "../ui/parts.js";
import { entitle } from "../ui/router.js";
import { tableSettings } from "../ui/settings.js";

/** @param {import("../ui/router.js").Visit} visit */
export function mePage({ root, signal }) {
  const name = h("input", {
    "aria-label": "Your name",
    required: true,
    autocomplete: "nickname",
    maxlength: 300,
    value: me.value?.name,
  });
  const naming = oneFieldForm(name, "Save", (text) =>
    rename(text, signal).then(() => toast("Your name is saved.")),
  );
  const [heading, devices] = [h("div", "spread"), devicesPanel(signal)];
  const named = panel(
    "Name",
    h("p", "muted", "Shown to spectators and on leaderboards."),
    naming.element,
  );
  entitle("You");
  root.replaceChildren(
    h(
      "div",
      "page narrow account",
      heading,
      turnedAway.value ? [devices, named] : [named, devices],
      panel("Table", tableSettings()),
      panel("Appearance", appearance()),
      keyPanel(signal),
    ),
  );
  me.follow((player) => {
    render(
      heading,
      h("h1", "", "You"),
      player && button("Statistics and games", `/player/${player.id}`, { icon: "trophy" }),
    );
  }, signal);
  if (location.hash === "#devices" && !turnedAway.value) devices.scrollIntoView();
}
