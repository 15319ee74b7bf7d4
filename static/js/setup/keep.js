// Keeps a half-made form through a reload, a change of language and a visit to the deck page.
import { session } from "../storage.js";

const form = document.getElementById("form");
const key = () => `form:${form.dataset.draft}`;
const keep = () => session.set(key(), [...new FormData(form)]);
const forget = () => session.remove(key());

// Someone who opens the form anew expects it fresh, without the changes that they once walked away from.
function isReturning() {
  const from = document.referrer && new URL(document.referrer).pathname;
  const navigation = performance.getEntriesByType("navigation")[0]?.type;
  // Alone on a phone, a reload makes the frame anew.
  const isReopened = window !== top && from === top.location.pathname;
  return navigation !== "navigate" || isReopened || from === location.pathname || /\/decks\/\w+$/.test(from);
}

async function restore(saved) {
  const values = new FormData();
  for (const [name, value] of saved) values.append(name, value);
  values.set("preview", "1");
  const chosen = new URLSearchParams(location.search).get("deck");
  if (chosen) values.set("deck", chosen);
  form.inert = true;
  try {
    await htmx.ajax("post", form.getAttribute("action"), { source: document.body, target: form, swap: "morph", values });
    keep();
  } finally {
    form.inert = false;
  }
}

form.addEventListener("input", keep);
form.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) forget();
});

// htmx starts on this event too, and has then been told first.
document.addEventListener("DOMContentLoaded", () => {
  if (!isReturning()) forget();
  const saved = session.get(key());
  if (saved) restore(saved).catch(() => {});
  else keep();
  // The deck that was just saved is chosen once. After that the form's own choice counts.
  history.replaceState(null, "", form.getAttribute("action"));
});
