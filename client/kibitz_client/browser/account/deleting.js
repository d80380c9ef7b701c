// Deleting the player. Each of their browsers clears itself when it next greets the server, this
// one included, so it makes no difference whether the reply arrives. See `net/deleted.js`.

import { h, render } from "../lib/dom.js";
import { t, tNodes } from "../lib/language.js";
import { ask, drop, state } from "../net/link.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { downloadControl, isDownloading } from "./download.js";
import { oneFieldForm } from "./form.js";

const CONSEQUENCES = [
  t(
    "Your name, devices, recovery key, preferences, follows, notices, reports and games outside races are deleted.",
  ),
  t(
    "Your games and results in races, dailies and duels stay, under “Deleted player”, so that nobody else's rank or rating changes.",
  ),
  t("A race or a tournament that you host passes to a co-host. If it has none, it is ended."),
];
const WAITING = t(
  "Waiting for the connection. If the server already has your request, closing this won't stop it.",
);

/** @param {Player} player */
export function deleteDialog(player) {
  dialog(t("Delete your player?"), (close, signal) => {
    const field = h("input", {
      "aria-label": t("Type your name to confirm"),
      dir: "auto",
      required: true,
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      maxlength: 300,
    });
    const status = h("p", { class: "answer", role: "status" });
    const cancel = button(t("Keep my player"), close);
    let asked = false;
    function draw() {
      field.readOnly = cancel.hidden = asked;
      render(status, asked && (state.value === "online" ? t("Deleting your player…") : WAITING));
    }

    /** @param {string} name */
    async function remove(name) {
      if (asked) return;
      if (isDownloading()) throw new Error(t("Let your download finish first, or cancel it."));
      asked = true;
      draw();
      try {
        await ask("player.delete", { name }, signal);
      } catch (error) {
        asked = false;
        draw();
        throw error;
      }
      drop();
    }

    state.listen(draw, signal);
    return [
      h("p", "strong", t("This can't be undone. You will be signed out on every device.")),
      h(
        "ul",
        "consequences",
        CONSEQUENCES.map((text) => h("li", "", text)),
      ),
      downloadControl(t("Download my data first"), signal),
      h(
        "div",
        "confirmation",
        h(
          "p",
          "breaking",
          tNodes("To confirm, type your name: {name}", { name: h("bdi", "strong", player.name) }),
        ),
        oneFieldForm(field, t("Delete for good"), remove, "danger").element,
        status,
      ),
      h("div", "buttons end", cancel),
    ];
  });
}
