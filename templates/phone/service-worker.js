// The site's service worker. It keeps one release's files, and hands the app's requests to the page that runs Python.
// The browser may stop it at any time, so it holds no state.
{{ unpacker | safe }}
const { XzReadableStream } = self["xz-decompress"];
// Each has its SHA-256 and its size. One that ends in .xz is kept unpacked, and asked for without that ending.
const FILES = {{ files | tojson }};
// In here, so that it always belongs to this release, whatever a host adds to its pages.
const PAGE = {{ page | tojson }};
const SITE = self.registration.scope;
const CACHE = `casefile ${SITE}`;
const AT_ONCE = 6;
// They give the page shared memory, through which a tap interrupts slow work.
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const TYPES = { js: "text/javascript", css: "text/css", wasm: "application/wasm", svg: "image/svg+xml", png: "image/png", txt: "text/plain; charset=utf-8", webmanifest: "application/manifest+json" };

const keyOf = (name) => `${SITE}${name}?${FILES[name][0]}`;
const isShell = (url) => [SITE, `${SITE}index.html`].includes(url.split(/[?#]/)[0]);
// WebKit drops a frame's redirect that lacks these headers, and `Response.redirect` can't carry them.
const redirect = (url, status) => new Response(null, { status, headers: { ...ISOLATION, Location: url } });

async function shells() {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  return windows.filter(({ url }) => isShell(url));
}

async function tell(message) {
  for (const shell of await shells()) shell.postMessage(message);
}

// A release is installed only once every file is here and sound. Until then the old one stays in charge.
self.addEventListener("install", (event) => event.waitUntil(downloadAll()));

async function downloadAll() {
  const cache = await caches.open(CACHE);
  const names = Object.keys(FILES);
  const total = names.reduce((sum, name) => sum + FILES[name][1], 0);
  let done = 0;
  function count(bytes) {
    const before = Math.floor((100 * done) / total);
    done += bytes;
    if (Math.floor((100 * done) / total) > before) tell({ progress: done / total });
  }
  async function work() {
    for (let name; (name = names.shift()); ) {
      if (await cache.match(keyOf(name))) count(FILES[name][1]);
      else await cache.put(keyOf(name), await download(name, count));
    }
  }
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  } catch (error) {
    await tell({ failure: error.name });
    throw error;
  }
}

async function download(name, count) {
  const reader = (await fetch(SITE + name, { cache: "no-store" })).body.getReader();
  const parts = [];
  for (let part; !(part = await reader.read()).done; count(part.value.length)) parts.push(part.value);
  const content = await new Blob(parts).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== FILES[name][0]) throw new Error(`${name} is damaged`);
  const type = TYPES[name.replace(/\.xz$/, "").split(".").pop()] ?? "application/octet-stream";
  const body = name.endsWith(".xz") ? await new Response(new XzReadableStream(new Response(content).body)).blob() : content;
  // If it could be stale, Chromium would load the whole sprite again, as a new document, for each icon that appears.
  return new Response(body, { headers: { ...ISOLATION, "Content-Type": type, "Cache-Control": "max-age=31536000" } });
}

self.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));

async function dropOldFiles() {
  // A still newer release may be counting on them.
  if (self.registration.installing || self.registration.waiting) return;
  const cache = await caches.open(CACHE);
  const needed = new Set(Object.keys(FILES).map(keyOf));
  for (const { url } of await cache.keys()) if (!needed.has(url)) await cache.delete(url);
}

// Otherwise a new release waits until the app has been closed.
self.addEventListener("message", ({ data }) => data === "update" && self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { url } = event.request;
  const name = url.slice(SITE.length).split(/[?#]/)[0];
  if (!url.startsWith(SITE)) return;
  if (isShell(url)) event.respondWith(new Response(PAGE, { headers: { ...ISOLATION, "Content-Type": "text/html; charset=utf-8" } }));
  else if (Object.hasOwn(FILES, name)) event.respondWith(file(name, event));
  else if (Object.hasOwn(FILES, `${name}.xz`)) event.respondWith(file(`${name}.xz`, event));
  else if (name.startsWith("app/")) event.respondWith(relay(event.request));
});

// The browser has dropped a file, so all the others are seen to while there is a connection.
let refilling;

async function file(name, event) {
  const kept = await caches.match(keyOf(name), { cacheName: CACHE });
  if (kept) return kept;
  refilling ??= downloadAll().catch(() => {}).finally(() => (refilling = null));
  event.waitUntil(refilling);
  const fresh = await download(name, () => {});
  await (await caches.open(CACHE)).put(keyOf(name), fresh.clone()).catch(() => {});
  return fresh;
}

async function relay(request) {
  const { url, method, referrer } = request;
  // A link that was opened outside the frame. It is only ever read, so another site can't post through it.
  if (request.destination === "document") return redirect(`${SITE}#${url.slice(`${SITE}app`.length)}`, 303);
  const [listeners, body] = await Promise.all([shells(), request.arrayBuffer()]);
  if (!listeners.length) return Response.error();
  const headers = { ...Object.fromEntries(request.headers), referer: referrer, origin: referrer ? new URL(referrer).origin : "null" };
  // Of several tabs, only the one in charge answers.
  const reply = await new Promise((resolve) => {
    for (const shell of listeners) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      shell.postMessage({ request: { url, method, headers, isPage: request.mode === "navigate" }, body }, [port2]);
    }
  });
  const { status } = reply;
  const replyHeaders = new Headers([...reply.headers, ...Object.entries(ISOLATION)]);
  if (replyHeaders.has("Location")) return redirect(new URL(replyHeaders.get("Location"), url), status);
  return new Response([204, 304].includes(status) ? null : reply.body, { status, headers: replyHeaders });
}
