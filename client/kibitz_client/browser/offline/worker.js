// The service worker. It has one job: to show the offline page when a page can't be fetched.
//
// The server sends it as /worker.js, with `OFFLINE` written above it. So the script changes whenever
// that page does, and the browser then installs it afresh. It is not a module, since Firefox has
// only lately allowed that.

/**
 * @typedef {object} Offline
 * @property {string} page the offline page's HTML
 * @property {Record<string, string>} headers that page's
 * @property {string[]} files the paths of all that it loads, each of which names its edition
 * @property {string} addresses a pattern for the paths of the site's pages
 */
/** tsc can't have the types of both a window and a worker. @typedef {Event & {request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void}} WorkerEvent */

// @ts-expect-error: The server defines it.
const { page, headers, files, addresses } = /** @type {Offline} */ (OFFLINE);
const worker =
  /** @type {{skipWaiting(): Promise<void>, addEventListener(type: string, listener: (event: WorkerEvent) => void): void}} */ (
    /** @type {unknown} */ (self)
  );

const CACHE = "kibitz-offline";
const GATEWAY_ERRORS = [502, 504];
const [LEAST_PATIENCE_MS, MOST_PATIENCE_MS] = [10_000, 80_000];
/** It doubles each time that it runs out, so that a very slow link still gets its page. */
let patienceMs = LEAST_PATIENCE_MS;

/** @param {string} path */
async function fetchFile(path) {
  const response = await fetch(path, { credentials: "omit" });
  // During an upgrade, a server of another edition answers with its own file, as not for keeping.
  if (!response.ok || !response.headers.get("Cache-Control")?.includes("immutable"))
    // Not for reading.
    throw new Error(`The server doesn't have ${path}.`);
  // A body left unread would hold its connection, and the other files would wait for ever.
  const kind = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return new Response(await response.blob(), { headers: kind });
}

/** If this fails, the worker before it stays, and the browser tries again on a later visit. */
async function install() {
  const responses = await Promise.all(files.map(fetchFile));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((path, at) => cache.put(path, responses[at])));
  await worker.skipWaiting();
}

async function dropOtherFiles() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys())
    if (!files.includes(new URL(request.url).pathname)) await cache.delete(request);
}

/** @param {Request} request @returns {Promise<Response>} */
async function pageOrOffline(request) {
  let timer = 0;
  /** @type {Promise<null>} */
  const tooLong = new Promise((resolve) => {
    timer = setTimeout(() => {
      patienceMs = Math.min(2 * patienceMs, MOST_PATIENCE_MS);
      resolve(null);
    }, patienceMs);
  });
  const response = await Promise.race([fetch(request).catch(() => null), tooLong]);
  clearTimeout(timer);
  if (!response || GATEWAY_ERRORS.includes(response.status)) return new Response(page, { headers });
  patienceMs = LEAST_PATIENCE_MS;
  return response;
}

/** The client shares some of these files. None can be stale, since its path names its edition. @param {Request} request */
async function keptFile(request) {
  const kept = await caches.match(request.url, { cacheName: CACHE }).catch(() => null);
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherFiles()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode !== "navigate") {
    if (files.includes(pathname)) event.respondWith(keptFile(request));
  } else if (new RegExp(addresses).test(pathname)) event.respondWith(pageOrOffline(request));
});
