// QR codes, which the server draws.

import { h } from "../lib/dom.js";

/** @param {string} link */
export function qrCode(link) {
  const src = `/api/qr.svg?${new URLSearchParams({ link })}`;
  return h("img", { class: "qr", src, alt: `QR code of ${link}` });
}

/** Whether the page's address means this computer alone, so that its links fail on a phone. */
export function onlyHere() {
  return /^(localhost|127\..*|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
}
