// The New tournament form.

import { ContestForm } from "../contest/form.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { randomKey } from "../lib/random.js";
import { refusedTitle } from "../moderation/refused-title.js";
import { tournaments } from "../net/contests.js";
import { askAsPlayer } from "../net/session.js";
import { textField } from "../ui/controls.js";
import { dialog, submitButton } from "../ui/dialog.js";
import { LIMITS } from "./schedule.js";

// Translators: All three are numbers above ten.
const SIZES = t(
  "A tournament takes up to {members} members and {rounds} rounds, and you can have {hosted} open at once.",
  LIMITS,
);

export function newTournamentDialog() {
  const audiences = { link: t("With the link"), public: tContext("who may join", "Anyone") };
  const form = new ContestForm(tournaments, audiences, t("I'm playing too"), {
    link: t("It isn't listed, so only those who get its link can find it."),
    public: t(
      "It is public. The home page lists it with its next round, and strangers can join until you lock it.",
    ),
  });
  const key = randomKey();
  const title = h("input", {
    placeholder: t("Friday club night"),
    autocomplete: "off",
    required: true,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  title.oninput = () => render(problem);

  /** @param {AbortSignal} signal */
  function submit(signal) {
    if (!title.value.trim()) {
      render(problem, t("Give the tournament a title."));
      return title.focus();
    }
    return form.submit(async (audience) => {
      const fields = { title: title.value.trim(), audience, key };
      const { tournament } = await askAsPlayer("tournament.create", fields, signal);
      tournaments.release(tournament.id);
      return tournament.id;
    }, signal);
  }

  dialog(t("New tournament"), (_, signal) => [
    form.name.element,
    h("div", "", textField(t("Title"), title), problem),
    form.audienceField,
    form.joiningField,
    h("p", "muted", t("Next you invite people and add rounds."), " ", SIZES),
    submitButton(t("Create tournament"), () => submit(signal)?.catch(refusedTitle(title, problem))),
  ]);
}
