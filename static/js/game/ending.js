// At the ending each person on a shared phone has a sheet and a Looking back, and both bear their name.
import { showToast } from "../toast.js";
import { showSide } from "./side.js";

let whose = "";

document.addEventListener("click", ({ target }) => {
  whose = target.closest("[data-whose]")?.dataset.whose ?? whose;
  const opener = target.closest("[data-sheet]");
  if (!opener) return;
  const sheet = document.getElementById("sheet");
  sheet.replaceChildren();
  sheet.dataset.url = opener.dataset.sheet;
  document.getElementById("whose").textContent = whose;
  showSide(true);
});

document.getElementById("sheet-panel")?.addEventListener("htmx:afterSwap", ({ target, currentTarget }) => {
  if (!whose || target !== currentTarget) return;
  const name = Object.assign(document.createElement("span"), { className: "whose", textContent: whose });
  document.getElementById("sheet-panel-title").append(name);
});

// Plain HTTP has neither sharing nor a clipboard, but it copies a selection.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("#share-line");
  if (!button) return;
  const line = button.previousElementSibling;
  if (top.navigator.share) return top.navigator.share({ text: line.textContent }).catch(() => {});
  getSelection().selectAllChildren(line);
  if (document.execCommand("copy")) showToast(button.dataset.done);
});
