// Showing by its field why a title was refused, as when a moderator has taken those words away.

import { render } from "../lib/dom.js";
import { Refusal } from "../net/refusal.js";

/** Gives a handler for the failure of a request with a title. It throws any other fault again. @param {HTMLInputElement} input @param {HTMLElement} problem */
export function refusedTitle(input, problem) {
  return (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal)) throw error;
    if (error.reason !== "words_taken_away" && error.field !== "title") throw error;
    render(problem, error.message);
    input.focus();
    problem.scrollIntoView({ block: "center" });
  };
}
