// The service worker, which keeps all files of one build. The next build takes over only when no
// tab is open, so that a page never mixes two.

// scripts/build_site.py fills this in.
const BUILD = { version: "", files: ["./"] };

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share the origin, as on GitHub Pages.
const family = `fogbench ${scope.registration.scope} `;
const own = family + BUILD.version;

scope.addEventListener("install", (event) => {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(own).then((cache) => cache.addAll(requests)));
});

scope.addEventListener("activate", (event) => {
  const tidy = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== own);
    await Promise.all([...older.map((name) => caches.delete(name)), scope.clients.claim()]);
  };
  event.waitUntil(tidy());
});

scope.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: own, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
