// What every page has: panels and the toast.
import { showToast } from "./toast.js";

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  // A tap on the backdrop lands on the dialog itself.
  if (target.closest("[data-close]") || target.matches("dialog.panel")) target.closest("dialog")?.close();
  if (opener) {
    const dialog = document.getElementById(opener.dataset.open);
    if (!dialog.open) dialog.showModal();
  }
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "toast") showToast();
});

// Background requests opt out with data-quiet, since they try again by themselves.
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches("[data-quiet]")) showToast(document.getElementById("toast").dataset.unreachable);
  });
}
