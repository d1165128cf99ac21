/**
 * Keeps three pages for when the server cannot be reached: the table, the rules, and a notice.
 *
 * Every page is asked of the server first, and none that it gives is ever stored. The three are
 * the same for everyone, so no player's page can reach another. The script that imports this one
 * names the release, so each release installs afresh and deletes what the last one kept.
 */

/**
 * The parts of a service worker's scope that are used here. TypeScript cannot have its types and a
 * page's in one project.
 * @typedef {Event & {waitUntil(work: Promise<unknown>): void}} LastingEvent
 * @typedef {LastingEvent & {request: Request, preloadResponse?: Promise<Response | undefined>,
 *   respondWith(response: Promise<Response>): void}} FetchEvent
 * @typedef {object} Scope
 * @property {{version: string, pages: Record<string, string>, hasHashedFiles: boolean}} release
 * @property {ServiceWorkerRegistration} registration
 * @property {() => Promise<void>} skipWaiting
 * @property {{claim(): Promise<void>}} clients
 * @property {(type: string, listener: (event: FetchEvent) => void) => void} addEventListener
 */

const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));
const { version, pages, hasHashedFiles } = scope.release;
const CACHE = `fricelle:${version}`;
const FILE = /^\/(static|i18n)\//;
// On a train the signal is more often useless than gone.
const PATIENCE_MS = 5000;
// What a proxy says while the server is away, and the server while its storage is.
const AWAY = [502, 503, 504];

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(openPage(event, pathname));
  else if (FILE.test(pathname)) event.respondWith(loadFile(event.request));
});

/** Store the pages and the files that they name. If one fails, the last release stays in use. */
async function install() {
  const cache = await caches.open(CACHE);
  const addresses = Object.values(pages);
  await cache.addAll(addresses);
  const texts = await Promise.all(
    addresses.map(async (address) => (await stored(address))?.text()),
  );
  const named = [...texts.join().matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
  await cache.addAll([...new Set(named.filter((path) => FILE.test(path)))]);
  // An open page has all its files already, so it loses nothing when a newer worker takes over.
  await scope.skipWaiting();
}

async function activate() {
  await scope.registration.navigationPreload?.enable();
  const earlier = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function openPage(event, path) {
  const live = (async () => (await event.preloadResponse) ?? fetch(event.request))();
  const standIn = standInFor(path);
  if (!standIn) return live.catch(async () => (await stored(pages.notice)) ?? live);
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([live.catch(() => null), timeout]);
  if (response && !AWAY.includes(response.status)) return response;
  return (await stored(standIn)) ?? live;
}

/**
 * Return the stored page that can do what this one does, if there is any.
 * @param {string} path
 */
function standInFor(path) {
  if (/^\/(deal\/[^/]+\/?)?$/.test(path)) return pages.table;
  return /^\/rules\/?$/.test(path) ? pages.rules : null;
}

/**
 * A file whose name has its hash never changes. In development, any other may have.
 * @param {Request} request
 */
async function loadFile(request) {
  const kept = await stored(request.url);
  if (kept && hasHashedFiles) return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}

/** @param {string} address */
const stored = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

export {};
