// The New tournament form.

import { NameField } from "../contest/name-field.js";
import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { randomKey } from "../lib/random.js";
import { askTournament, createTournament } from "../net/tournaments.js";
import { button, choice, textField, toggle } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { go } from "../ui/router.js";
import { LIMITS } from "./schedule.js";

const SIZES = `A tournament takes up to ${count(LIMITS.members, "member")} and ${count(LIMITS.rounds, "round")}, and you can have ${LIMITS.hosted} open at once.`;

export function newTournamentDialog() {
  let [audience, playing] = ["link", true];
  const key = randomKey();
  const name = new NameField();
  const title = h("input", {
    placeholder: "Friday club night",
    autocomplete: "off",
    required: true,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  title.oninput = () => render(problem);

  /** @param {AbortSignal} signal */
  async function create(signal) {
    if (!title.value.trim()) {
      render(problem, "Give the tournament a title.");
      return title.focus();
    }
    if (!(await name.save(signal))) return;
    const tournament = await createTournament({ title: title.value.trim(), audience, key }, signal);
    // It exists now, so its page is the place to hear why a join fails.
    if (playing) await askTournament("tournament.join", { tournament }, signal).catch(() => {});
    go(`/tournament/${tournament}`);
  }

  dialog("New tournament", (_, signal) => [
    name.element,
    h("div", "", textField("Title", title), problem),
    choice("Who may join", { link: "With the link", public: "Anyone" }, audience, (value) => {
      audience = value;
    }),
    toggle("I'm playing too", "", playing, (value) => {
      playing = value;
    }),
    h("p", "muted", `Next you invite people and add rounds. ${SIZES}`),
    h(
      "div",
      "foot",
      button("Create tournament", () => create(signal), { kind: "primary large" }),
    ),
  ]);
}
