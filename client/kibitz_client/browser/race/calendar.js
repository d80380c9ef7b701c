// Putting a round in the player's own calendar.

import { t } from "../lib/language.js";
import { button } from "../ui/controls.js";

/** There is one only for a round that is still to start at a set time. @param {ListedRace} race @param {string} kind */
export function calendarButton({ id, round, state, starts_at }, kind) {
  if (!round || state !== "open" || !starts_at) return null;
  return button(t("Add to calendar"), `/api/races/${id}/calendar.ics`, {
    icon: "calendar",
    kind,
    name: t("Add to calendar: round {number}", { number: round }),
    download: `round-${round}.ics`,
  });
}
