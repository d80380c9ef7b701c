// The site's own name and address, which the server writes into the page.

/** @param {string} name */
function meta(name) {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content");
}

export const siteName = meta("application-name") ?? "";

/** The link to show, copy, share or put in a QR code. Others may reach the site by another address than this page's. @param {string} path */
export function linkTo(path) {
  return (meta("site-address") ?? location.origin) + path;
}

/** The same, for somebody to read and type. @param {string} path */
export function shortLinkTo(path) {
  return linkTo(path).replace(/^https?:\/\//, "");
}
