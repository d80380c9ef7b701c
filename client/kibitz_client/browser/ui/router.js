// Shows the page for the address, and ends the one before it.

import { byId, h } from "../lib/dom.js";
import { loadVariants } from "../net/api.js";
import { Refusal } from "../net/link.js";
import { toast } from "./notices.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root
 * @property {string} id the second part of the path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the page is left
 * @property {(error: unknown) => void} failed replaces the page with the reason
 */

/** @type {Record<string, (visit: Visit) => unknown>} */
let pages = {};
let current = new AbortController();

/** Aborts when the page now shown is left. */
export function pageSignal() {
  return current.signal;
}

let [pageTitle, flag] = ["", ""];

/** @param {string} title */
export function entitle(title) {
  pageTitle = title;
  const plain = title ? `${title} · Kibitz` : "Kibitz · solitaire, live";
  document.title = flag ? `${flag} · ${plain}` : plain;
}

/** Put news before every page's title, where a tab in the background shows it. @param {string} words empty for none */
export function flagTitle(words) {
  if (words === flag) return;
  flag = words;
  entitle(pageTitle);
}

/** @param {typeof pages} byName the path's third part if it has one, or else its first */
export function route(byName) {
  pages = byName;
  addEventListener("popstate", refresh);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.origin !== location.origin || link.hasAttribute("download"))
      return;
    event.preventDefault();
    go(link.href);
  });
  refresh();
}

/** @param {string} address @param {"push" | "replace"} [how] */
export function go(address, how = "push") {
  const same = new URL(address, location.href).href === location.href;
  history[same || how === "replace" ? "replaceState" : "pushState"](null, "", address);
  toast("");
  refresh();
  scrollTo(0, 0);
  byId("page").focus({ preventScroll: true });
}

export async function refresh() {
  current.abort();
  current = new AbortController();
  const lifetime = current;
  const { signal } = lifetime;
  const root = byId("page");
  const [, first, id = "", view] = location.pathname.split("/");
  root.replaceChildren();
  entitle("");

  /** @param {unknown} error */
  function failed(error) {
    if (signal.aborted) return;
    lifetime.abort();
    if (!(error instanceof Refusal)) reportError(error);
    const title =
      error instanceof Refusal && error.code === "not_found"
        ? "Nothing here"
        : "Something went wrong";
    entitle(title);
    root.replaceChildren(
      h(
        "div",
        "page narrow",
        h(
          "section",
          "panel centred",
          h("h1", "", title),
          h("p", "", error instanceof Error && error.message),
          h("a", { class: "button primary", href: "/" }, "Back to the lobby"),
        ),
      ),
    );
  }

  try {
    await loadVariants(signal);
    if (signal.aborted) return;
    await (pages[view] ?? pages[first] ?? pages[""])({
      root,
      id,
      query: new URLSearchParams(location.search),
      signal,
      failed,
    });
  } catch (error) {
    failed(error);
  }
}
