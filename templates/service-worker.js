// Keeps this release's static files and the last notebook's page, for when the server can't be reached.
const STAMP = {{ stamp | tojson }};
const FILES = {{ files | tojson }};
const UNREACHABLE = {{ unreachable | tojson }};
const LAST_NOTEBOOK = "last-notebook";
const PATIENCE_MS = 4000;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(STAMP).then((cache) => cache.addAll(FILES)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.filter((name) => ![STAMP, LAST_NOTEBOOK].includes(name)).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => self.clients.claim()));
});

// A notebook's page sends its own path when it opens.
self.addEventListener("message", (event) => event.waitUntil(keep(event.data).catch(() => {})));

async function keep(path) {
  const page = await fetch(path);
  if (!page.ok || page.redirected) return;
  const cache = await caches.open(LAST_NOTEBOOK);
  await cache.put(path, page);
  for (const other of await cache.keys()) if (other.url !== page.url) await cache.delete(other, { ignoreVary: true });
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (path.startsWith("/static/")) event.respondWith(file(request, path));
  else if (request.mode === "navigate") event.respondWith(page(request, path));
});

async function file(request, path) {
  const kept = (name) => caches.match(name, { cacheName: STAMP, ignoreVary: true });
  // The kept page may be from the release before, and ask for files under that one's stamp.
  return (await kept(path)) ?? fetch(request).catch(async () => (await kept(path.replace(/v-[0-9a-f]+/, STAMP))) ?? Response.error());
}

// Set when the home page has just given up, so that the notebook doesn't wait all over again.
let gaveUpAt = 0;

async function page(request, path) {
  const fresh = fetch(request).catch(() => null);
  const cache = await caches.open(LAST_NOTEBOOK);
  const [last] = await cache.keys();
  const lastPath = last && new URL(last.url).pathname;
  if (!last || ![lastPath, "/"].includes(path)) {
    const reply = await fresh;
    return reply && ![502, 504].includes(reply.status) ? reply : unreachable();
  }
  const patience = Date.now() - gaveUpAt < 1000 ? 0 : PATIENCE_MS;
  const reply = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, patience))]);
  if (reply?.status === 404) await cache.delete(last, { ignoreVary: true });
  if (reply && reply.status < 500) return reply;
  if (path === lastPath) return cache.match(last, { ignoreVary: true });
  gaveUpAt = Date.now();
  return Response.redirect(last.url);
}

// An installed app has no reload button, so it needs a page with one.
function unreachable() {
  return new Response(UNREACHABLE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}
