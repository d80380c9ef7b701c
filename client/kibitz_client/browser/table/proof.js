// Whether a finished game's deal is the one that the server committed to.

import { practise } from "../deal/start.js";
import { flaw } from "../game/verify.js";
import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { button, copyField } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";

/** @param {GameRecord} record */
function finding(record) {
  if (!record.reveal)
    return {
      title: t("Deal still sealed"),
      meaning: t("The deal is revealed, and can be checked, when the race is over."),
    };
  const wrong = flaw(record, record.reveal, variantOf(record.game.variant));
  if (wrong) return { title: t("Deal doesn't match"), meaning: wrong };
  return {
    title: t("Deal verified"),
    meaning: t(
      "Your browser has checked that the salt and the deal give that hash, and that every card shown comes from that deal: it was fixed before the first move.",
    ),
    sound: true,
  };
}

/** The download is made from the page's copy of the record, since a link to the server's would carry no token. @param {GameRecord} record @param {AbortSignal} signal */
function download(record, signal) {
  const url = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return button(tContext("a game's file, to download", "Record"), url, {
    icon: "download",
    download: `kibitz-${record.game.id}.json`,
  });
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
        `${t("The server committed to this deal when it dealt, with a SHA-256 hash.")} ${meaning}`,
      ),
      field(tContext("cryptography", "Commitment"), game.commitment),
      reveal && field(tContext("cryptography", "Salt"), reveal.salt),
      reveal && field(tContext("an order of the cards", "Deal"), reveal.deal),
      h(
        "div",
        "buttons",
        reveal &&
          button(t("Play this deal"), () => practise(game, reveal, signal), { kind: "primary" }),
        download(record, signal),
      ),
    ]);
  return button(title, explain, {
    icon: sound ? "check" : "lock",
    kind: reveal && !sound ? "small danger" : "small ghostly",
  });
}
