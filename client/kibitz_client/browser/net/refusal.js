// A request's refusal. Its words are in `reasons/`, which the first card does without.

import { t } from "../lib/language.js";

/** @typedef {{code: string, reason?: string, params?: Record<string, string | number>, field?: string | null, retry_ms?: number | null}} Fault */

const PATIENCE_MS = 10_000;

/** @type {typeof import("./reasons/words.js") | undefined} */
export let words;
/** Whether the words have come, or are no longer waited for. */
export let wordsSettled = false;
/** @type {Promise<void> | undefined} */
let fetching;

/** It never fails: without the words, every refusal has one general sentence. */
export function fetchWords() {
  fetching ??= new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    import("./reasons/words.js")
      .then((module) => {
        words = module;
        return module.fetchMoveWords();
      })
      .then(resolve, resolve);
  }).then(() => {
    wordsSettled = true;
  });
  return fetching;
}

/** An error from the server, or one with the code `offline` when the link was lost. */
export class Refusal extends Error {
  /** @param {Fault} fault @param {string} [message] for a refusal that isn't the server's */
  constructor(fault, message) {
    super(message ?? words?.wordingOf(fault) ?? t("That can't be done just now."));
    this.code = fault.code;
    this.reason = fault.reason;
    /** The field of the request that is at fault, if there is one. */
    this.field = fault.field;
    this.retryMs = fault.retry_ms ?? 250;
    /** Whether the same request is worth sending again. */
    this.temporary = ["offline", "unavailable", "rate_limited"].includes(fault.code);
  }
}

/** The server's refusal, once its words are here. @param {Fault} fault */
export async function refusalOf(fault) {
  await fetchWords();
  return new Refusal(fault);
}

/** @param {number} [retryMs] */
export function noAnswer(retryMs) {
  return new Refusal({ code: "offline", retry_ms: retryMs }, t("The server didn't answer."));
}
