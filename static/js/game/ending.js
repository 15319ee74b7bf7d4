// At the ending each person on a shared phone has a sheet and a Looking back, and both bear their name.
import { byId, element, onTap, showToast } from "../page.js";
import { showSide } from "./side.js";

let whose = "";

onTap("[data-whose]", ({ dataset }) => (whose = dataset.whose));
onTap("[data-sheet]", (opener) => {
  const sheet = byId("sheet");
  sheet.replaceChildren();
  sheet.dataset.url = opener.dataset.sheet;
  byId("whose").textContent = whose;
  showSide(true);
});

byId("sheet-panel")?.addEventListener("htmx:afterSwap", ({ target, currentTarget }) => {
  if (!whose || target !== currentTarget) return;
  const name = element("span", { className: "whose", textContent: whose });
  byId("sheet-panel-title").append(name);
});

// Plain HTTP has neither sharing nor a clipboard, but it copies a selection.
onTap("#share-line", (button) => {
  const line = button.previousElementSibling;
  if (top.navigator.share) return top.navigator.share({ text: line.textContent }).catch(() => {});
  getSelection().selectAllChildren(line);
  if (document.execCommand("copy")) showToast(button.dataset.done);
});
