// The race whose page, or whose table, the player has open.

import { Value } from "../lib/signals.js";

/** Its id. Nothing else on the page needs to repeat what that race's own page says. */
export const raceOnShow = new Value(/** @type {string | null} */ (null));
