// The cookie that brings a player back after a browser has wiped its storage, as Safari does.

import { earlier } from "./earlier.js";
import { noAnswer, Refusal } from "./refusal.js";

/** The tokens last put in the cookie. @type {string | null} */
let kept = null;

/** What the list of devices calls this one. It is stored in English, and translated as it comes back. */
export function deviceLabel() {
  /** The order matters, since a user agent also names the browsers and systems that it is based on. @param {Record<string, RegExp>} signs */
  const first = (signs) => Object.keys(signs).find((name) => signs[name].test(navigator.userAgent));
  const browser = first({
    Edge: /Edg/,
    Firefox: /Firefox|FxiOS/,
    Chrome: /Chrom|CriOS/,
    Safari: /Safari/,
  });
  const system = first({
    iPhone: /iPhone/,
    iPad: navigator.maxTouchPoints > 1 ? /iPad|Macintosh/ : /iPad/,
    Android: /Android/,
    Mac: /Macintosh/,
    Windows: /Windows/,
    ChromeOS: /CrOS/,
    Linux: /Linux/,
  });
  // Not for reading.
  return `${browser ?? "A browser"}${system ? ` on ${system}` : ""}`;
}

/** The earlier tokens, as the header for the cookie has them. */
export function earlierTokens() {
  return JSON.stringify(earlier().map((one) => one.token));
}

/** Put this token and the earlier ones in the cookie. It is done on each visit, which puts off the cookie's expiry. @param {string} token */
export async function keepCookie(token) {
  const others = earlierTokens();
  if (kept === token + others) return;
  kept = token + others;
  const response = await fetch(`/api/cookie?${new URLSearchParams({ device: deviceLabel() })}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Kibitz-Earlier": others },
    keepalive: true,
  }).catch(() => null);
  await response?.text().catch(() => {});
  if (!response?.ok) kept = null;
}

/** The cookie's tokens. With no answer it throws a temporary Refusal, so that a returning player isn't taken for a newcomer. @returns {Promise<{token: string | null, earlier: string[]}>} */
export async function readCookie() {
  const response = await fetch("/api/cookie?unchecked=true", { method: "POST" }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  if (body?.retry_ms) throw new Refusal(body);
  // A proxy may block this route for good, and then there is no cookie to wait for.
  if (response && !response.ok && response.status < 500) return { token: null, earlier: [] };
  throw noAnswer();
}
