// Shows the page for the address, and ends the one before it.

import { byId, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { sleep, Topic } from "../lib/signals.js";
import { siteName } from "../lib/site.js";
import { toast } from "../lib/toasts.js";
import { loadVariants } from "../net/api.js";
import { fetchWordsWhenIdle, online, outdated, reachable } from "../net/link.js";
import { Refusal } from "../net/refusal.js";
import { messagePage } from "./parts.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root
 * @property {string} id the second part of the path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the page is left
 * @property {(error: unknown) => void} failed replaces the page with the reason
 */

const RETRY_MS = 1000;

/** @type {Record<string, () => Promise<(visit: Visit) => unknown>>} */
let pages = {};
let current = new AbortController();
/** Pages need to know who the player is. */
const greeted = online(new AbortController().signal);

/** A page is about to be shown. @type {Topic<void>} */
export const navigated = new Topic();

/** Aborts when the page now shown is left. */
export function pageSignal() {
  return current.signal;
}

let [pageTitle, titlePrefix, titleCount] = ["", "", 0];

/** @param {string} title */
export function setTitle(title) {
  pageTitle = title;
  const plain = title
    ? `${title} · ${siteName}`
    : t("{site} · solitaire, live", { site: siteName });
  const whole = titlePrefix ? `${titlePrefix} · ${plain}` : plain;
  document.title = titleCount ? `(${titleCount}) ${whole}` : whole;
}

/** Put a count of unread notices before every page's title. @param {number} count 0 for none */
export function setTitleCount(count) {
  titleCount = count;
  setTitle(pageTitle);
}

/** Put news before every page's title, where a tab in the background shows it. @param {string} words empty for none */
export function setTitlePrefix(words) {
  if (words === titlePrefix) return;
  titlePrefix = words;
  setTitle(pageTitle);
}

/** @param {typeof pages} byPath with `*` for the id; each fetches its page */
export function route(byPath) {
  pages = byPath;
  addEventListener("popstate", refresh);
  addEventListener(
    "unhandledrejection",
    ({ reason }) => reloadMayHelp(reason) && reload(current.signal),
  );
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

/** Whether an error means that a module couldn't be fetched, or is from another release. A browser never retries a failed import. @param {unknown} error */
export function isImportFailure(error) {
  return error instanceof SyntaxError || (error instanceof TypeError && /import/i.test(`${error}`));
}

/** Whether reloading the page may cure an error. It is tried only once, to avoid an endless loop. @param {unknown} error */
function reloadMayHelp(error) {
  return isImportFailure(error) && history.state !== "reloaded";
}

/** Wait for a module, and for a style sheet that not every page needs. @template T @param {string} sheet @param {Promise<T>} module */
export async function styled(sheet, module) {
  const { pathname: href } = new URL(`../css/${sheet}.css`, import.meta.url);
  const arrival = new Promise((resolve, reject) => {
    if ([...document.styleSheets].some((one) => one.href?.endsWith(href))) return resolve(null);
    const link = h("link", { rel: "stylesheet", href, onload: resolve });
    link.onerror = () => {
      link.remove();
      // Not for reading.
      reject(new TypeError(`Failed to import ${href}`));
    };
    document.head.append(link);
  });
  return (await Promise.all([module, arrival]))[0];
}

/** @param {string} title @param {string} words */
function explain(title, words) {
  const home = h("a", { class: "button primary", href: "/" }, t("Back to the lobby"));

  setTitle(title);
  byId("page").replaceChildren(messagePage(h("h1", "", title), h("p", "", words), home));
}

/** Load this address afresh, as soon as that can work. @param {AbortSignal} signal */
async function reload(signal) {
  while (!(await reachable(signal))) {
    if (signal.aborted) return;
    explain(t("Waiting for the server"), t("This page will open as soon as it answers."));
    await sleep(RETRY_MS, signal);
  }
  if (signal.aborted) return;
  history.replaceState("reloaded", "");
  location.reload();
}

export async function refresh() {
  current.abort();
  current = new AbortController();
  const lifetime = current;
  const { signal } = lifetime;
  const root = byId("page");
  const [, first, id, ...rest] = location.pathname.split("/");
  const page = pages[["", first, ...(id === undefined ? [] : [id && "*"]), ...rest].join("/")];
  root.replaceChildren();
  setTitle("");
  navigated.emit();

  /** @param {unknown} error */
  function failed(error) {
    if (signal.aborted) return;
    lifetime.abort();
    current = new AbortController();
    if (reloadMayHelp(error)) return reload(current.signal);
    if (error instanceof Refusal) {
      const lost = error.code === "not_found" || error.code === "bad_request";
      return explain(lost ? t("Nothing here") : t("Something went wrong"), error.message);
    }
    reportError(error);
    explain(t("Something went wrong"), t("Reload the page to try again."));
  }

  if (outdated) return reload(signal);
  if (!page) {
    explain(t("Nothing here"), t("There is no page at this address."));
    return loadVariants(signal);
  }
  try {
    const [show] = await Promise.all([page(), loadVariants(signal), greeted]);
    if (signal.aborted) return;
    await show({ root, id: id ?? "", query: new URLSearchParams(location.search), signal, failed });
    fetchWordsWhenIdle(signal);
  } catch (error) {
    failed(error);
  }
}
