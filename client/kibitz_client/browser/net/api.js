// The HTTP routes, and the variants that the server offers.

import { language, t } from "../lib/language.js";
import { Topic } from "../lib/signals.js";
import { keepTrying } from "./link.js";
import { noAnswer, Refusal, refusalOf } from "./refusal.js";
import { me, token } from "./session.js";
import { parse } from "./stand-ins.js";

/**
 * @template T
 * @param {string} path under /api
 * @param {AbortSignal} signal
 * @param {boolean} [signed] whether to send the player's token
 * @returns {Promise<T>}
 */
export function get(path, signal, signed = true) {
  return keepTrying(async () => {
    const headers = new Headers(signed && me.value ? { Authorization: `Bearer ${token()}` } : {});
    let response;
    let body;
    try {
      response = await fetch(`/api${path}`, { headers });
      body = parse(await response.text());
    } catch {
      throw noAnswer(2000);
    }
    if (!response.ok) throw await refusalOf(body);
    if (response.status === 202)
      throw new Refusal({ code: "unavailable", retry_ms: 1000 }, t("It isn't ready yet."));
    return body;
  }, signal);
}

/** Filled before any page is drawn. @type {Variant[]} */
export const variants = [];
/** The id of the variant whose daily the site leads with. It is set along with `variants`. */
export let featured = "";
/** @type {Topic<void>} */
export const variantsLoaded = new Topic();

/** @param {AbortSignal} signal */
export async function loadVariants(signal) {
  if (variants.length) return;
  /** @type {{variants: Variant[], featured: string}} */
  const page = await get(`/variants?lang=${language}`, signal, false); // No token, so as to match the preload.
  variants.push(...page.variants);
  featured = page.featured;
  variantsLoaded.emit();
}

/** @param {string} id */
export function variantOf(id) {
  const variant = variants.find((one) => one.id === id);
  if (!variant)
    throw new Refusal({ code: "not_found" }, t("There is no game called {name}.", { name: id }));
  return variant;
}

/** @param {string} id */
export function variantName(id) {
  return variants.find((one) => one.id === id)?.name ?? id;
}
