// The controls of the set-up and deck forms. They only change fields: the server draws what follows.
import { all, byId, onTap } from "../page.js";
import { session } from "../storage.js";

const form = byId("form");
const live = () => byId("live");
const redraw = () => live().dispatchEvent(new Event("input", { bubbles: true }));

// A step that settled an open size is taken back by the opposite one.
const settled = new Map();

function step(button) {
  const stepper = button.closest(".stepper");
  const field = stepper.querySelector("input");
  const [least, most] = field.value.split("-").map(Number);
  const by = Number(button.dataset.step);
  const last = settled.get(field.id);
  const isBack = last?.by === -by && last.value === field.value;
  const stepped = most ? (by < 0 ? least : most) : Math.max(0, Math.min(stepper.dataset.most, least + by));
  const value = isBack ? last.open : String(stepped);
  if (most) settled.set(field.id, { by, value, open: field.value });
  field.value = stepper.querySelector("output").textContent = value;
}

// The neighbour moves rather than the row itself, so that the button keeps the focus.
function move(row) {
  if (row.previousElementSibling) row.after(row.previousElementSibling);
  else if (!row.nextElementSibling.hidden) row.before(row.nextElementSibling);
}

onTap("[data-step], [data-move], [data-sizes], [data-redraw]", (button) => {
  if (button.matches("[data-step]")) step(button);
  if (button.matches("[data-move]")) move(button.closest("li"));
  if (button.dataset.sizes) for (const field of form.querySelectorAll("#seats .stepper input")) field.value = button.dataset.sizes;
  redraw();
});

// Enter in a name goes on to the next name, rather than sending a half-made form.
form.addEventListener("keydown", (event) => {
  const names = all("input:not([type])", form).filter((input) => input.offsetParent);
  if (event.key !== "Enter" || event.isComposing || event.target.type !== "text") return;
  event.preventDefault();
  event.target.blur();
  names.find((input) => event.target.compareDocumentPosition(input) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
});

// A short name must not outlive the name that it was short for.
form.addEventListener("beforeinput", ({ target }) => {
  if (target.matches("#seats li > input")) target.parentElement.querySelector(".short input").value = "";
});

// Only the latest request saw every tap and key, so an older reply would undo some. hx-sync misses a few.
let latest;
document.addEventListener("htmx:beforeSend", ({ detail }) => (latest = detail.xhr));
form.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.xhr !== latest) event.preventDefault();
});

form.addEventListener("htmx:afterSettle", () => {
  const part = form.querySelector(form.querySelector("[data-look-at]")?.dataset.lookAt);
  part?.closest("details")?.setAttribute("open", "");
  part?.scrollIntoView({ block: "start" });
  part?.focus({ preventScroll: true });
});

// Keeps a half-made form through a reload, a change of language and a visit to the deck page.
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
