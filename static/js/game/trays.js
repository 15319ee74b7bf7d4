// The choices under the board: folding trays, and where the focus goes next.
import { all, byId, onTap } from "../page.js";
import { afterUpdate, beforeUpdate, find, settle, table } from "./updates.js";

const choice = () => find(".choice");
let shownId = choice()?.id;
let hadFocus = false;

function confirmAccusation(form) {
  if (!form.reportValidity()) return;
  const names = all(":checked", form).map((input) => input.dataset.name);
  byId("charge").textContent = names.join(" · ");
  byId("sure").showModal();
}

onTap("[data-tray]", ({ dataset: { tray: isOpening } }) => {
  const tray = find(".accusation");
  if (tray.classList.toggle("folded", !isOpening)) tray.reset();
  find(isOpening ? ".accusation input:not([type=hidden])" : "[data-tray]").focus();
});
onTap("[data-peek]", (peek) => peek.setAttribute("aria-pressed", peek.getAttribute("aria-pressed") === "false"));
onTap("[data-confirm]", ({ form }) => confirmAccusation(form));

document.addEventListener("keydown", (event) => {
  const form = event.target.closest(".accusation");
  if (!form || event.target.closest("dialog")) return;
  if (event.key === "Escape") form.querySelector("[data-tray]").click();
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  // Left alone, Enter on a card would send the accusation unconfirmed.
  event.preventDefault();
  confirmAccusation(form);
});

// A form in a panel has done its job once the server has taken it.
document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
  if (detail.xhr.status === 200 && target.matches(".closes")) target.closest("dialog")?.close();
});

beforeUpdate(() => (hadFocus = table().contains(document.activeElement)));

afterUpdate(() => {
  if (!choice() || choice().id === shownId) return;
  shownId = choice().id;
  settle();
  // Focus that was lost with the last choice goes to the next, for those who play by keyboard.
  if (hadFocus && document.activeElement === document.body) {
    byId("dock")?.focus({ preventScroll: true });
  }
});
