// The choices under the board: folding trays, taps on the board, and where the focus goes next.
import { settle } from "./settle.js";
import { afterUpdate, beforeUpdate, table } from "./updates.js";

const THUMB_PX = 22;

const choice = () => table().querySelector(".choice");
let shownId = choice()?.id;
let hadFocus = false;

function unfold(kind) {
  for (const tray of table().querySelectorAll(".tray:is(.squares, .accusation)")) {
    tray.classList.toggle("folded", !tray.classList.contains(kind || "none"));
    if (tray.classList.contains("folded")) tray.reset();
  }
  markSquare();
}

function markSquare() {
  const picked = table().querySelector("[data-square]:checked")?.dataset.square;
  for (const spot of table().querySelectorAll("[data-spot]")) spot.classList.toggle("picked", spot.dataset.spot === picked);
}

/** The lit place under a tap, or else the nearest lit square that a thumb could have meant. */
function spotAt({ target, clientX, clientY }) {
  if (target.matches("[data-spot]")) return target.dataset.spot;
  const away = (square) => {
    const { x, y, width, height } = square.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const near = [...table().querySelectorAll("[data-spot]:not(.area)")].filter((square) => away(square) < THUMB_PX);
  return near.sort((a, b) => away(a) - away(b))[0]?.dataset.spot;
}

function tapBoard(event) {
  const spot = spotAt(event);
  const square = table().querySelector(`[data-square="${spot}"]`);
  if (!square) return table().querySelector(`[data-goes-to="${spot}"]`)?.click();
  square.checked = true;
  unfold("squares");
  square.scrollIntoView({ block: "nearest" });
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
  if (target.closest("[data-confirm]")) confirmAccusation(target.closest("form"));
  if (target.closest("#board")) tapBoard(event);
});
document.addEventListener("change", markSquare);

// A form in a panel has done its job once the server has taken it.
document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
  if (detail.xhr.status === 200 && target.matches(".closes")) target.closest("dialog")?.close();
});

beforeUpdate(() => (hadFocus = table().contains(document.activeElement)));

afterUpdate(() => {
  markSquare();
  if (!choice() || choice().id === shownId) return;
  shownId = choice().id;
  settle();
  // Focus that was lost with the last choice goes to the next, for those who play by keyboard.
  if (hadFocus && document.activeElement === document.body) {
    document.getElementById("dock")?.focus({ preventScroll: true });
  }
});
