// Whether a finished game's deal is the one that the server committed to.

import { practise } from "../deal/start.js";
import { flaw } from "../game/verify.js";
import { h } from "../lib/dom.js";
import { variantOf } from "../net/api.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";

/** @param {GameRecord} record */
function finding(record) {
  if (!record.reveal)
    return {
      title: "Deal still sealed",
      meaning: "The deal is revealed, and can be checked, when the race is over.",
    };
  const wrong = flaw(record, record.reveal, variantOf(record.game.variant));
  if (wrong) return { title: "Deal doesn't match", meaning: wrong };
  return {
    title: "Deal verified",
    meaning:
      "Your browser has checked that the salt and the deal give that hash, and that every card shown comes from that deal: it was fixed before the first move.",
    sound: true,
  };
}

/** The download is made from the page's copy of the record, since a link to the server's would carry no token. @param {GameRecord} record @param {AbortSignal} signal */
function download(record, signal) {
  const url = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return button("Record", url, { icon: "download", download: `kibitz-${record.game.id}.json` });
}

/** @param {GameRecord} record */
export function proofButton(record) {
  const { game, reveal } = record;
  const { title, meaning, sound } = finding(record);
  const field = (/** @type {string} */ label, /** @type {string} */ text) =>
    h("div", "", h("h3", "", label), copyField(label, text));
  const explain = () =>
    dialog(title, (_, signal) => [
      h(
        "p",
        "",
        `The server committed to this deal when it dealt, with a SHA-256 hash. ${meaning}`,
      ),
      field("Commitment", game.commitment),
      reveal && field("Salt", reveal.salt),
      reveal && field("Deal", reveal.deal),
      h(
        "div",
        "buttons",
        reveal &&
          button("Play this deal", () => practise(game, reveal, signal), { kind: "primary" }),
        download(record, signal),
      ),
    ]);
  return button(title, explain, {
    icon: sound ? "check" : "lock",
    kind: reveal && !sound ? "small danger" : "small ghostly",
  });
}
