// The form that reports a name, a title or a result to the moderators.

import { h, render } from "../lib/dom.js";
import { fromNow } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { keepTrying, send } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { askAsPlayer } from "../net/session.js";
import { button, errorText } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { reasonsFor } from "./reasons.js";

/** A shorter limit is only the connection's, and is waited out. */
const LONGEST_WAIT_MS = 3000;
const THANKS = t(
  "Thank you. Your report is with the moderators, and the player isn't told who sent it.",
);

/** @param {unknown} error */
function explainLimit(error) {
  if (!(error instanceof Refusal && error.code === "rate_limited")) throw error;
  if (error.retryMs <= LONGEST_WAIT_MS) throw error;
  const when = fromNow(Math.ceil(error.retryMs / 60_000) * 60_000);
  throw new Error(
    // Translators: {when} is a time from now, such as "in 5 minutes".
    t(
      "This report wasn't sent, since too many have come from you or your network. Try again {when}.",
      { when },
    ),
  );
}

/** @param {object} fields @param {AbortSignal} signal */
async function sendReport(fields, signal) {
  // This only makes a visitor a player. It would wait out the limit on reports in silence.
  await askAsPlayer("ping", {}, signal);
  await keepTrying(() => send("report", fields).catch(explainLimit), signal);
}

/** @param {import("./reasons.js").Subject} subject */
export function reportDialog(subject) {
  const reasons = reasonsFor(subject);
  const radios = reasons.map(() =>
    h("input", { type: "radio", name: "reason", checked: reasons.length === 1 }),
  );
  const problem = h("p", { class: "problem", role: "alert" });
  const options = h(
    "fieldset",
    { class: "reasons", onchange: () => render(problem) },
    h("legend", "", t("What should the moderators look at?")),
    reasons.map(({ label, words }, index) =>
      h("label", "", radios[index], h("span", "what", label, h("small", "", h("bdi", "", words)))),
    ),
  );

  dialog(tContext("tell the moderators", "Report"), (close, signal) => {
    async function submit() {
      const chosen = reasons[radios.findIndex(({ checked }) => checked)];
      render(problem, !chosen && t("Choose a reason."));
      if (!chosen) return radios[0].focus();
      try {
        await sendReport(chosen.fields, signal);
      } catch (error) {
        return render(problem, errorText(error));
      }
      const thanks = h("p", { tabindex: -1, class: "thanks" }, THANKS);
      body.replaceChildren(thanks, h("div", "buttons end", button(t("Done"), close)));
      thanks.focus();
    }
    const sender = button(t("Send report"), submit, { kind: "primary" });
    const body = h("div", "stack", h("div", "", options, problem), h("div", "buttons end", sender));
    return [body];
  });
}
