// The service worker. It stores one release whole, and sees that all of a page's files are of one
// release, since they keep their names from each to the next. The site's generator fills in RELEASE.

/**
 * @typedef {Event & { request: Request, clientId: string, resultingClientId: string, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void }} WorkerEvent
 * @typedef {{ registration: ServiceWorkerRegistration, skipWaiting(): Promise<void>, addEventListener(kind: string, listener: (event: WorkerEvent) => void): void }} Scope
 */

const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));
/** @type {{ hash: string, files: string[] }} */
const release = JSON.parse("RELEASE");
// One origin may hold several copies of the site.
const prefix = `downhill ${scope.registration.scope} `;
const addresses = release.files.map((file) => new URL(file, scope.registration.scope).href);

/** Milliseconds that the server has to answer for a page or a still. */
const PATIENCE = 3000;

/** @type {Set<string>} The pages that are of a later release than this. */
const ahead = new Set();

// addAll stores everything or nothing, and a failed install leaves the old release in place.
scope.addEventListener("install", (event) => {
  const requests = addresses.map((address) => new Request(address, { cache: "no-cache" }));
  event.waitUntil(caches.open(prefix + release.hash).then((cache) => cache.addAll(requests)).then(() => scope.skipWaiting()));
});

scope.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(prefix) && name !== prefix + release.hash;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

scope.addEventListener("fetch", (event) => {
  const asked = event.request.url.replace(/[?#].*/, "");
  // Some hosts redirect lab.html to lab. The whole module is stored in the place of each lesson's.
  const address = [asked, `${asked}.html`, `${asked}index.html`, asked.replace(/engine-[^/]+(?=\/[^/]+$)/, "engine")].find((name) => addresses.includes(name));
  // No still is stored, and a silent server would keep the page from finishing its load.
  const isStill = asked.startsWith(`${scope.registration.scope}stills/`);
  if (isStill && !ahead.has(event.clientId)) event.respondWith(fetch(event.request, { signal: AbortSignal.timeout(PATIENCE) }));
  if (!address) return;
  if (event.request.mode === "navigate") event.respondWith(page(event, address));
  else event.respondWith((ahead.has(event.clientId) ? served(event.request) : stored(event.request, address)).then(forOnce));
});

/** @param {RequestInfo} request */
const served = (request) => fetch(request, { cache: "no-cache" });

/** @param {Request} request @param {string} address */
const stored = async (request, address) => (await caches.match(address, { cacheName: prefix + release.hash })) ?? served(request);

/** The server's page if it is well, and otherwise the stored one. @param {WorkerEvent} event @param {string} address */
async function page({ request, resultingClientId }, address) {
  const asking = Promise.all([served(request), served(location.href).then((worker) => worker.text())]);
  /** @type {Promise<undefined>} */
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const [response, worker] = (await Promise.race([asking, silence]).catch(() => undefined)) ?? [];
  if (!response || response.status >= 500) return forOnce(await stored(request, address));
  if (!worker?.includes(release.hash)) ahead.add(resultingClientId);
  return response;
}

/**
 * A copy that a tab will not use again without asking. A copy has also not been redirected, which
 * the answer to a navigation must not be.
 * @param {Response} response
 */
function forOnce(response) {
  const copy = new Response(response.body, response);
  copy.headers.set("Cache-Control", "no-cache");
  return copy;
}
