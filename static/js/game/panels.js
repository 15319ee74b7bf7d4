// The panels are fetched only while they are open, and again when they have fallen behind.
import { holdWhile } from "./link.js";
import { isSheetShown, side } from "./side.js";
import { afterUpdate, table } from "./updates.js";

const TEAM_SHEET_MS = 3000;

async function refreshPanels() {
  for (const body of document.querySelectorAll("dialog[open] [data-fetch]")) {
    const dialog = body.closest("dialog");
    const wasAtEnd = dialog.scrollTop + dialog.clientHeight >= dialog.scrollHeight - 8;
    await htmx.ajax("GET", body.dataset.fetch, { source: body, target: body, swap: "morph:innerHTML" }).catch(() => {});
    if (wasAtEnd && dialog.id === "account") dialog.scrollTop = dialog.scrollHeight;
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-open]")) setTimeout(refreshPanels);
  target.closest("[data-select]")?.select();
});

// The level of help also decides what the buttons say about each card.
document.body.addEventListener("sheet:changed", () => {
  htmx.ajax("GET", document.getElementById("link").dataset.url, { source: side, target: "#table", swap: "morph" }).catch(() => {});
});

afterUpdate(refreshPanels);
holdWhile(() => document.body.classList.contains("side-open") || document.querySelector("dialog[open]:not(#players)"));

// A teammate's pencil marks don't change the table's version.
setInterval(() => {
  if (table().dataset.team && isSheetShown() && !document.hidden) document.body.dispatchEvent(new Event("sheet:stale"));
}, TEAM_SHEET_MS);
