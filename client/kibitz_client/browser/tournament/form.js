// The New tournament form.

import { ContestForm } from "../contest/form.js";
import { h, render } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { randomKey } from "../lib/random.js";
import { refusedTitle } from "../moderation/refused-title.js";
import { tournaments } from "../net/contests.js";
import { askAsPlayer } from "../net/session.js";
import { textField } from "../ui/controls.js";
import { dialog, submitButton } from "../ui/dialog.js";
import { LIMITS } from "./schedule.js";

const SIZES = `A tournament takes up to ${count(LIMITS.members, "member")} and ${count(LIMITS.rounds, "round")}, and you can have ${LIMITS.hosted} open at once.`;

export function newTournamentDialog() {
  const audiences = { link: "With the link", public: "Anyone" };
  const form = new ContestForm(tournaments, audiences, "I'm playing too", {
    link: "It isn't listed, so only those who get its link can find it.",
    public:
      "It is public. The home page lists it with its next round, and strangers can join until you lock it.",
  });
  const key = randomKey();
  const title = h("input", {
    placeholder: "Friday club night",
    autocomplete: "off",
    required: true,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  title.oninput = () => render(problem);

  /** @param {AbortSignal} signal */
  function submit(signal) {
    if (!title.value.trim()) {
      render(problem, "Give the tournament a title.");
      return title.focus();
    }
    return form.submit(async (audience) => {
      const fields = { title: title.value.trim(), audience, key };
      const { tournament } = await askAsPlayer("tournament.create", fields, signal);
      tournaments.release(tournament.id);
      return tournament.id;
    }, signal);
  }

  dialog("New tournament", (_, signal) => [
    form.name.element,
    h("div", "", textField("Title", title), problem),
    form.audienceField,
    form.joiningField,
    h("p", "muted", `Next you invite people and add rounds. ${SIZES}`),
    submitButton("Create tournament", () => submit(signal)?.catch(refusedTitle(title, problem))),
  ]);
}
