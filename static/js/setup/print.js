// The form that makes a blank sheet. In a frame too, print() takes this page alone.
import { byId, onTap } from "../page.js";

const form = byId("form");

// The server doesn't know which sections are unfolded, nor what has been typed since it was asked.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => name !== "open" && !(name === "value" && element.name === "name");

// Only the latest request saw every tap and key, and the paper waits for its reply.
let latest = null;
let isWanted = false;
form.addEventListener("htmx:beforeSend", ({ detail }) => (latest = detail.xhr));
form.addEventListener("htmx:beforeSwap", (event) => event.detail.xhr === latest || event.preventDefault());
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr !== latest) return;
  if (isWanted && detail.successful) setTimeout(() => window.print());
  [latest, isWanted] = [null, false];
});

onTap("#print", () => (latest ? (isWanted = true) : window.print()));
