// What the pages' own requests share.

// Headers for a request that nobody is waiting for. Alone on a phone, it gives way to every other.
export const BACKGROUND = { "Casefile-Background": "yes" };

// The reply, or null if none came.
export const ask = (url, headers, options) => fetch(url, { headers: { "HX-Request": "true", ...headers }, ...options }).catch(() => null);

// Empty if it didn't come whole and sound.
export const download = (url, headers) => ask(url, headers).then((reply) => (reply?.ok ? reply.text() : "")).catch(() => "");

// A random id for a request. `crypto.randomUUID` is missing on plain HTTP.
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A reply's HTML as nodes. A whole document for each would weigh on a phone's memory.
export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
