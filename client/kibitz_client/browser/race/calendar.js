// Putting a round in the player's own calendar.

import { button } from "../ui/controls.js";

/** There is one only for a round that is still to start at a set time. @param {ListedRace} race @param {string} kind */
export function calendarButton({ id, round, state, starts_at }, kind) {
  if (!round || state !== "open" || !starts_at) return null;
  return button("Add to calendar", `/api/races/${id}/calendar.ics`, {
    icon: "calendar",
    kind,
    name: `Add to calendar: round ${round}`,
    download: `round-${round}.ics`,
  });
}
