// The New race form.

import { ContestForm } from "../contest/form.js";
import { DealField } from "../deal/supplied.js";
import { favourite } from "../deal/variants.js";
import { h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { randomKey } from "../lib/random.js";
import { refusedTitle } from "../moderation/refused-title.js";
import { races } from "../net/contests.js";
import { askAsPlayer } from "../net/session.js";
import { textField } from "../ui/controls.js";
import { dialog, submitButton } from "../ui/dialog.js";
import { TermFields } from "./terms.js";

export function newRaceDialog() {
  const form = new ContestForm(
    races,
    { public: tContext("who may join", "Anyone"), link: t("With the link") },
    t("I'm racing too"),
    {
      public: t("It is listed on the home page, where strangers can find it."),
      link: t("It isn't listed, so only those who get its link can find it."),
    },
  );
  const deal = new DealField(favourite());
  const terms = new TermFields({ variant: favourite() }, (variant) => deal.offer(variant));
  const title = h("input", { placeholder: t("Friday night race"), autocomplete: "off" });
  const problem = h("p", { class: "problem", role: "alert" });
  title.oninput = () => render(problem);

  dialog(t("New race"), (_, signal) => {
    /** @param {string} audience */
    async function create(audience) {
      const fields = { ...terms.value, audience, title: title.value.trim() || null };
      const created = await deal.submit((supplied) =>
        askAsPlayer("race.create", { ...fields, ...supplied, key: randomKey() }, signal),
      );
      return created?.race.id;
    }
    return [
      form.name.element,
      h("div", "", textField(t("Title (optional)"), title), problem),
      terms.game,
      deal.element,
      ...terms.times,
      form.audienceField,
      ...terms.switches,
      form.joiningField,
      submitButton(t("Create race"), () =>
        form.submit(create, signal).catch(refusedTitle(title, problem)),
      ),
    ];
  });
}
