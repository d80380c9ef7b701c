// A request's refusal, and how it is put to a player.

import { capital } from "../lib/format.js";

/** @typedef {{code: string, message: string, reason?: string, field?: string | null, retry_ms?: number | null}} Fault */

/** What the forms call the fields that the protocol names otherwise. @type {Record<string, string>} */
const FIELDS = { starts_at: "start", closes_at: "closing time", time_limit_ms: "time limit" };
/** For these reasons the server's explanation begins with a pronoun, which stands for the field. */
const NEEDS_SUBJECT = [
  "too_small",
  "too_big",
  "time_too_far",
  "wrong_number_of_cards",
  "wrong_stock_size",
  "too_few_piles",
];

/**
 * The server words a fault in a field for programmers: it names the field in backticks, and then
 * explains. A form shows the fault beside that field, so a player gets only the explanation.
 * @param {Fault} fault
 */
function wording({ message, reason = "", field }) {
  if (!field) return message;
  const subject = `The ${FIELDS[field] ?? field}`;
  if (reason === "time_past") return `${subject} is in the past.`;
  if (reason === "closes_before_start") return `${subject} must come after the start.`;
  const label = `\`${field}\`: `;
  if (!message.includes(label)) return message;
  const cause = message.slice(message.indexOf(label) + label.length);
  return NEEDS_SUBJECT.includes(reason) ? cause.replace(/\S+/, subject) : capital(cause);
}

/** An error from the server, or one with the code `offline` when the link was lost. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(wording(fault));
    this.code = fault.code;
    this.reason = fault.reason;
    /** The field of the request that is at fault, if there is one. */
    this.field = fault.field;
    this.retryMs = fault.retry_ms ?? 250;
    /** Whether the same request is worth sending again. */
    this.temporary = ["offline", "unavailable", "rate_limited"].includes(fault.code);
  }
}
