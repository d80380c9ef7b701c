// The HTTP routes, and the variants that the server offers.

import { language } from "../lib/language.js";
import { Topic } from "../lib/signals.js";
import { keepTrying } from "./link.js";
import { Refusal } from "./refusal.js";
import { me, token } from "./session.js";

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
      body = await response.json();
    } catch {
      throw new Refusal({ code: "offline", message: "The server didn't answer.", retry_ms: 2000 });
    }
    if (!response.ok) throw new Refusal(body);
    if (response.status === 202)
      throw new Refusal({ code: "unavailable", message: "It isn't ready yet.", retry_ms: 1000 });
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
  if (!variant) throw new Refusal({ code: "not_found", message: `There is no game called ${id}.` });
  return variant;
}

/** @param {string} id */
export function variantName(id) {
  return variants.find((one) => one.id === id)?.name ?? id;
}
