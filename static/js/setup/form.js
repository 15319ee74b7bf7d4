// The controls of the set-up and deck forms. They only change fields: the server draws what follows.
import "./keep.js";

const form = document.getElementById("form");
const live = () => document.getElementById("live");
const redraw = () => live().dispatchEvent(new Event("input", { bubbles: true }));

// The server doesn't know which sections are unfolded.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => !(name === "open" && element.matches("details"));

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

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step], [data-move], [data-sizes], [data-redraw]");
  if (!button) return;
  if (button.matches("[data-step]")) step(button);
  if (button.matches("[data-move]")) move(button.closest("li"));
  if (button.dataset.sizes) for (const field of form.querySelectorAll("#seats .stepper input")) field.value = button.dataset.sizes;
  redraw();
});

// Enter in a name goes on to the next name, rather than sending a half-made form.
form.addEventListener("keydown", (event) => {
  const names = [...form.querySelectorAll("input:not([type])")].filter((input) => input.offsetParent);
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
