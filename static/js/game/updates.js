// The part of the page that the server renews, and hooks on either side of that.
import { byId } from "../page.js";
import { local } from "../storage.js";

export const table = () => byId("table");
export const find = (selector) => table().querySelector(selector);

export function beforeUpdate(listener) {
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (event.detail.target.id === "table" && event.detail.shouldSwap) listener(event);
  });
}

export function afterUpdate(listener) {
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id === "table") listener();
  });
}

// An update leaves alone what the player has typed, picked or opened.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated(name, element) {
    if (!element.closest("#table") || name === "open") return name !== "open";
    if (name === "checked") return false;
    if (name === "value") return !element.matches("input[name=name]");
    return name !== "class" || !element.matches(".tray");
  },
  beforeNodeMorphed: (element) => !element.matches?.("#table [data-local]"),
});

// Buttons that arrive by themselves, as after another player's move, wait a moment: a tap was meant for the old ones.
const SETTLE_MS = 400;

export function settle() {
  // What a tap has just brought is guarded by taps.js, and only under the thumb.
  if (window.event?.type !== "click") document.body.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
}

// What this device has watched already, so that a reload doesn't play it again.
const KEPT = 60;

/** True the first time that it is asked about an element's `data-once`. */
export function isFirstSight({ dataset: { once } }) {
  const watched = local.get("watched") ?? [];
  if (watched.includes(once)) return false;
  local.set("watched", [...watched, once].slice(-KEPT));
  return true;
}
