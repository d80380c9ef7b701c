// Small pieces that a moderator's views share.

import { h } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { isMe } from "../net/session.js";
import { canBeUndone, sentence } from "./words.js";

const DELETED = t(
  "They can't be renamed or banned now, but their titles and results can still be taken down.",
);

/** No moderator may undo what was done about themselves. @param {Action} action */
export function mayUndo(action) {
  return canBeUndone(action) && !isMe(action.player);
}

export function deletedNote() {
  return h("p", "muted", DELETED);
}

/** @param {Player} player */
export function fileAddress({ id }) {
  return `/mod?player=${id}`;
}

/** The page of the race or the tournament that something is about. @param {{race?: string | null, tournament?: string | null}} about */
export function contestLink({ race, tournament }) {
  if (race)
    return h("a", { href: `/race/${race}?standings` }, tContext("a kind of contest", "Race"));
  return tournament && h("a", { href: `/tournament/${tournament}` }, t("Tournament"));
}

/** An action as a sentence. `bdi` keeps a right-to-left name from reordering the words around it. @param {Action} action */
export function actionWords(action) {
  return sentence(action, (words) => h("bdi", "strong", words));
}
