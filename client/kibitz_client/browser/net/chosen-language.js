// The language that the visitor has chosen. The server holds it, so that it follows the player, and
// a cookie tells the server which language to send this browser's pages in.

import { language } from "../lib/language.js";
import { send, state } from "./link.js";

export const AUTOMATIC = "auto";
const YEAR_SECONDS = 365 * 24 * 3600;

function inCookie() {
  return /(?:^|; )kibitz_language=([\w-]+)/.exec(document.cookie)?.[1] ?? AUTOMATIC;
}

/** The choice that this page was sent under. */
export const chosenLanguage = inCookie();

/** Load the page again in this language, if it isn't in it. Gives false if the browser keeps no cookies. @param {string} chosen */
export function showIn(chosen) {
  const age = chosen === AUTOMATIC ? 0 : YEAR_SECONDS;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15 has no cookie store.
  document.cookie = `kibitz_language=${chosen}; Max-Age=${age}; Path=/; SameSite=Lax`;
  const kept = inCookie() === chosen;
  if (kept && chosen !== chosenLanguage && chosen !== language) location.reload();
  return kept;
}

/** A player's choice rules this browser. One who has never chosen takes over the visitor's. @param {Replies["hello"]} greeting */
export async function adoptLanguage({ preferences }) {
  if (preferences.language) showIn(preferences.language);
  else if (inCookie() === language) await send("preferences", { language });
}

// Another tab may have changed the language while this one was out of view.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && state.value === "online") showIn(inCookie());
});
