// A game's result beside that of the game which it was played against, and what can be done next.

import { play } from "../deal/start.js";
import { h } from "../lib/dom.js";
import { outcomeName, raceTime } from "../lib/format.js";
import { t, tContext } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { isMe } from "../net/session.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/names.js";
import { styled } from "../ui/router.js";
import { sideBySide } from "../ui/side-by-side.js";
import { acceptChallenge } from "./attempts.js";
import { shareChallenge } from "./challenge-share.js";
import { finalProgress, judge } from "./challenge-words.js";

/** Wait for the style sheets that a result needs. */
export function resultStyles() {
  return Promise.all(["chart", "beat"].map((sheet) => styled(sheet, Promise.resolve())));
}

/** @param {Challenge} game */
function outcomeOf({ outcome, assisted }) {
  return outcome === "won" && assisted ? t("Won, assisted") : outcomeName(outcome);
}

/** @param {Challenge} own @param {Challenge} theirs @param {Challenge | null} better */
function bothResults(own, theirs, better) {
  const games = [own, theirs];
  const names = [
    t("You"),
    isMe(theirs.player)
      ? tContext("a heading for your earlier game", "You, before")
      : nameOf(theirs.player),
  ];
  const headings = games.map((game, at) => [
    game === better && h("span", { role: "img", "aria-label": t("Winner") }, icon("trophy")),
    names[at],
  ]);
  const rows = [
    { label: t("Result"), cells: games.map(outcomeOf) },
    {
      label: tContext("how long a game took", "Time"),
      cells: games.map(({ elapsed_ms }) => raceTime(elapsed_ms ?? 0)),
    },
    { label: t("Moves"), cells: games.map(({ moves }) => moves) },
  ];
  if (games.some(({ outcome }) => outcome !== "won"))
    rows.push({ label: variantOf(own.variant).progress.label, cells: games.map(finalProgress) });
  return sideBySide(t("Both results"), headings, rows);
}

/** @param {Challenge} own @param {Challenge} theirs @param {AbortSignal} signal */
export function challengeResult(own, theirs, signal) {
  const { better, headline, why } = judge(own, theirs, variantOf(own.variant));
  const ahead = better === own;
  const again = button(t("Try again"), () => acceptChallenge(theirs, signal), {
    kind: ahead ? "" : "primary",
  });
  const label = isMe(theirs.player) ? t("Send to a friend") : t("Send it back");
  const send = button(label, () => shareChallenge(own), { kind: ahead ? "primary" : "" });
  return {
    headline,
    story: h("div", "challenge-story", h("p", "", why), bothResults(own, theirs, better)),
    answers: ahead ? [send, again] : [again, send],
    newDeal: button(t("New deal"), () => play(own.variant, signal)),
  };
}
