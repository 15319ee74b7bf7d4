// What the pages' own requests share.

// Headers for a request that nobody is waiting for. Alone on a phone, it gives way to every other.
export const BACKGROUND = { "Casefile-Background": "yes" };

// A random id for a request. `crypto.randomUUID` is missing on plain HTTP.
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A reply's HTML as nodes. A whole document for each would weigh on a phone's memory.
export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
