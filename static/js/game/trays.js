// The choices under the board: folding trays, and where the focus goes next.
import { settle } from "./settle.js";
import { afterUpdate, beforeUpdate, table } from "./updates.js";

const choice = () => table().querySelector(".choice");
let shownId = choice()?.id;
let hadFocus = false;

function unfold(kind) {
  for (const tray of table().querySelectorAll(".tray.accusation")) {
    tray.classList.toggle("folded", !tray.classList.contains(kind || "none"));
    if (tray.classList.contains("folded")) tray.reset();
  }
}

function confirmAccusation(form) {
  if (!form.reportValidity()) return;
  const names = [...form.querySelectorAll(":checked")].map((input) => input.dataset.name);
  document.getElementById("charge").textContent = names.join(" · ");
  document.getElementById("sure").showModal();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-tray]");
  if (opener) {
    unfold(opener.dataset.tray);
    table().querySelector(opener.dataset.tray ? `.${opener.dataset.tray} input:not([type=hidden])` : "[data-tray]").focus();
  }
  const peek = target.closest("[data-peek]");
  peek?.setAttribute("aria-pressed", peek.getAttribute("aria-pressed") === "false");
  if (target.closest("[data-confirm]")) confirmAccusation(target.closest("form"));
});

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
    document.getElementById("dock")?.focus({ preventScroll: true });
  }
});
