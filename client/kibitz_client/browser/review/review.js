// A finished game's review. A win's opens on where the time went, and any other on the verdict.

import { showTime } from "./time.js";
import { showVerdict } from "./verdict.js";

/** @param {HTMLElement} root @param {GameRecord} record @param {AbortSignal} signal @param {URLSearchParams} query */
export function showReview(root, record, signal, query) {
  const part = query.get("review") || (record.game.outcome === "won" ? "time" : "verdict");
  (part === "time" ? showTime : showVerdict)(root, record, signal);
}
