// QR codes, which the server draws.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { siteAddress } from "../lib/site.js";

/** @param {string} link */
export function qrCode(link) {
  const src = `/api/qr.svg?${new URLSearchParams({ link })}`;
  return h("img", { class: "qr", src, alt: t("QR code of {link}", { link }) });
}

/** For a link that holds a secret, which an image's address would leave in logs. Nothing, if it can't be had. @param {string} link */
export async function secretQrCode(link) {
  const picture = await fetch("/api/qr.svg", { method: "POST", body: link })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  return picture && h("img", { class: "qr", src, alt: t("QR code of the link") });
}

/** Whether the site's links mean this computer alone, so that they fail on a phone. */
export function isLocalAddress() {
  return /^(localhost|127\..*|0\.0\.0\.0|\[::1?\])$/.test(new URL(siteAddress()).hostname);
}
