// What each of the app's pages needs when it runs on the phone alone.
if (window === top) location.replace(location.href.replace(/\/app\/(?!.*\/app\/)/, "/#/"));

// A turn goes straight to Python. The service worker may have been stopped, and is slow to wake.
const viaServiceWorker = window.fetch;
window.fetch = async (address, options = {}) => {
  const { method = "GET", headers = {}, body = "" } = options;
  if (!headers["HX-Request"] || typeof body !== "string") return viaServiceWorker(address, options);
  const request = { url: new URL(address, location).href, method, headers: Object.fromEntries(new Headers(headers)) };
  const reply = await top.phone.answer(request, new TextEncoder().encode(body));
  return new Response(reply.status === 204 ? null : reply.body, reply);
};
