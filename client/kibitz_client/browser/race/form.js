// The New race form.

import { h } from "../lib/dom.js";
import { randomKey } from "../lib/random.js";
import { joinRace } from "../net/races.js";
import { askAsPlayer } from "../net/session.js";
import { button, choice, textField, toggle } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { favourite, variantChoice } from "../ui/games.js";
import { NameField } from "../ui/naming.js";
import { go } from "../ui/router.js";
import { DealField } from "../ui/supplying.js";

export function newRaceDialog() {
  const terms = {
    variant: favourite(),
    time_limit_ms: 900_000,
    countdown_ms: 10_000,
    audience: "public",
    undo: true,
    hints: false,
    late: false,
  };
  let [open, entering] = [true, true];
  const name = new NameField();
  const deal = new DealField(terms.variant);
  const title = h("input", { placeholder: "Friday night race", autocomplete: "off" });
  const boards = toggle("Open boards", "Spectators see the cards", open, (value) => {
    open = value;
  });
  /** @param {Partial<typeof terms>} changes */
  const set = (changes) => Object.assign(terms, changes);

  /** @param {boolean} late */
  function allowLate(late) {
    set({ late });
    Object.assign(boards.control ?? {}, { disabled: late, checked: open && !late });
  }

  /** @param {AbortSignal} signal */
  async function create(signal) {
    if (!(await name.save(signal))) return;
    const fields = {
      ...terms,
      title: title.value.trim() || null,
      boards: open && !terms.late ? "open" : "sealed",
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
    variantChoice(terms.variant, (variant) => {
      set({ variant });
      deal.offer(variant);
    }),
    deal.element,
    choice(
      "Time limit",
      { 300000: "5 min", 600000: "10 min", 900000: "15 min", 1800000: "30 min" },
      String(terms.time_limit_ms),
      (ms) => set({ time_limit_ms: Number(ms) }),
    ),
    choice(
      "Countdown",
      { 3000: "3 s", 10000: "10 s", 30000: "30 s", 60000: "60 s" },
      String(terms.countdown_ms),
      (ms) => set({ countdown_ms: Number(ms) }),
    ),
    choice(
      "Who may join",
      { public: "Anyone", link: "With the link" },
      terms.audience,
      (audience) => set({ audience }),
    ),
    toggle("Allow hints", "A win with one ranks below the rest", terms.hints, (hints) =>
      set({ hints }),
    ),
    toggle("Allow undo", "", terms.undo, (undo) => set({ undo })),
    toggle("Late entry", "Join after the start; seals the boards", terms.late, allowLate),
    boards,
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
