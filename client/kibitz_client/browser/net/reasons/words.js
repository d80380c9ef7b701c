// The player's words for what the server says as data. Its own English is never shown.

import { t } from "../../lib/language.js";
import { CONTESTS } from "./contests.js";
import { deviceWords } from "./devices.js";
import { FORMS } from "./forms.js";
import { GAMES } from "./games.js";
import { moveWording } from "./moves.js";
import { PLAYERS } from "./players.js";
import { SERVER } from "./server.js";

export { fetchMoveWords } from "./moves.js";

/** @typedef {Record<string, string | number>} Params */

/** @type {Map<string, import("./games.js").Wording>} */
const WORDINGS = new Map([CONTESTS, FORMS, GAMES, PLAYERS, SERVER].flatMap(Object.entries));

/** Only a faulty program meets these, so they share a sentence. */
const FAULTS = new Set(
  // Not for reading.
  `bad_shape bad_value binary_frame body_too_long hello_needed history_without_deal
  late_needs_sealed missing_field moves_need_deal nested_too_deep no_id no_route no_type
  not_a_boolean not_a_choice not_a_flag not_a_handshake not_a_move not_a_move_in_line not_a_string
  not_a_whole_number not_an_id not_an_object not_bearer not_both not_http not_json not_own_page
  other_player round_audience several_credentials since_too_late token_taken unknown_field
  unknown_type window_needs_sealed wrong_form wrong_method`.split(/\s+/),
);

/** The refusal of one move in a line, which has that move's own under names that begin `cause_`. @param {Params} params */
function inLine(params) {
  const own = Object.keys(params).filter((name) => name.startsWith("cause_"));
  const cause = wordingOf({
    reason: String(params.cause_reason),
    params: Object.fromEntries(own.map((name) => [name.slice("cause_".length), params[name]])),
  });
  return `${t("Move {place} can't be played.", { place: params.place })} ${cause ?? ""}`.trim();
}

/**
 * Gives nothing for a reason, or a value, that this page doesn't know.
 * @param {{code?: string, reason?: string, params?: Params, field?: string | null}} fault
 * @returns {string | undefined}
 */
export function wordingOf({ code, reason = "", params = {}, field }) {
  const wording = WORDINGS.get(reason);
  if (wording) return typeof wording === "string" ? wording : wording(params, field ?? "");
  if (FAULTS.has(reason))
    return t("The server couldn't take that request. Reload the page to try again.");
  if (reason === "illegal_move_in_line") return inLine(params);
  const general = code === "illegal_move" ? t("That move isn't allowed.") : undefined;
  return moveWording(reason, params) ?? general;
}

/** Put the labels that programs gave their devices into the page's language. @param {Device[]} devices */
export function translateLabels(devices) {
  for (const device of devices) device.label &&= deviceWords(device.label);
}
