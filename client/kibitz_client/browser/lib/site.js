// The site's own name and address, which the server writes into the page.

import { language } from "./language.js";

/** @param {string} name */
function meta(name) {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content");
}

export const siteName = meta("application-name") ?? "";

/** The tags of the languages that the site has. */
export const siteLanguages = meta("languages")?.split(" ") ?? [];

/** What links begin with. Others may reach the site by another address than this page's. */
export function siteAddress() {
  return meta("site-address") ?? location.origin;
}

/** The link to show, copy, share or put in a QR code. It names this page's language, for a chat's preview of it. @param {string} path with no fragment */
export function linkTo(path) {
  const named = /[?&]lang=/.test(path) || language === "en";
  return (
    siteAddress() + (named ? path : `${path}${path.includes("?") ? "&" : "?"}lang=${language}`)
  );
}

/** A link for somebody to read and type. @param {string} path */
export function shortLinkTo(path) {
  return (siteAddress() + path).replace(/^https?:\/\//, "");
}
