// The service worker. With a network it stays out of the way. Without one it serves a single
// release, which it has stored whole. The site's generator fills in RELEASE.

/**
 * @typedef {Event & { request: Request, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void }} WorkerEvent
 * @typedef {{ registration: ServiceWorkerRegistration, skipWaiting(): Promise<void>, addEventListener(kind: string, listener: (event: WorkerEvent) => void): void }} Scope
 */

const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));
/** @type {{ hash: string, files: string[] }} */
const release = JSON.parse("RELEASE");
// One origin may hold several copies of the site.
const prefix = `downhill ${scope.registration.scope} `;
const addresses = release.files.map((file) => new URL(file, scope.registration.scope).href);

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
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (addresses.includes(address)) {
    // Files keep their names from one release to the next, so none is taken from the HTTP cache unchecked.
    const stored = async () => (await caches.match(address, { cacheName: prefix + release.hash })) ?? Response.error();
    event.respondWith(fetch(event.request, { cache: "no-cache" }).catch(stored));
  }
});
