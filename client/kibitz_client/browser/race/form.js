// The New race form.

import { NameField } from "../contest/name-field.js";
import { DealField } from "../deal/supplied.js";
import { favourite } from "../deal/variants.js";
import { h } from "../lib/dom.js";
import { randomKey } from "../lib/random.js";
import { joinRace } from "../net/races.js";
import { askAsPlayer } from "../net/session.js";
import { button, choice, textField, toggle } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { go } from "../ui/router.js";
import { TermFields } from "./terms.js";

export function newRaceDialog() {
  let [audience, entering] = ["public", true];
  const name = new NameField();
  const deal = new DealField(favourite());
  const terms = new TermFields({ variant: favourite() }, (variant) => deal.offer(variant));
  const title = h("input", { placeholder: "Friday night race", autocomplete: "off" });

  /** @param {AbortSignal} signal */
  async function create(signal) {
    if (!(await name.save(signal))) return;
    const fields = {
      ...terms.value,
      audience,
      title: title.value.trim() || null,
      key: randomKey(),
    };
    const created = await deal.submit((supplied) =>
      askAsPlayer("race.create", { ...fields, ...supplied }, signal),
    );
    if (!created) return;
    const { race } = created;
    // The race exists now, so its page is the place to hear why a join fails.
    if (entering) await joinRace(race.id, signal).catch(() => {});
    go(`/race/${race.id}`);
  }

  dialog("New race", (_, signal) => [
    name.element,
    textField("Title (optional)", title),
    terms.game,
    deal.element,
    ...terms.times,
    choice("Who may join", { public: "Anyone", link: "With the link" }, audience, (value) => {
      audience = value;
    }),
    ...terms.switches,
    toggle("I'm racing too", "", entering, (value) => {
      entering = value;
    }),
    h(
      "div",
      "foot",
      button("Create race", () => create(signal), { kind: "primary large" }),
    ),
  ]);
}
