// The sheet and the panels are fetched only while they are open, and again when they have fallen behind.
import { holdWhile } from "./link.js";
import { settle } from "./settle.js";
import { afterUpdate, table } from "./updates.js";

const TEAM_SHEET_MS = 3000;

const side = document.getElementById("side");
const toggle = () => document.getElementById("toggle-side");
const isSheetShown = () => Boolean(side?.offsetParent);
let sheetEntries;

function refreshSheet() {
  if (!isSheetShown() || sheetEntries === table().dataset.entries) return;
  sheetEntries = table().dataset.entries;
  document.body.dispatchEvent(new Event("sheet:stale"));
}

async function refreshPanels() {
  for (const body of document.querySelectorAll("dialog[open] [data-fetch]")) {
    const dialog = body.closest("dialog");
    const wasAtEnd = dialog.scrollTop + dialog.clientHeight >= dialog.scrollHeight - 8;
    await htmx.ajax("GET", body.dataset.fetch, { source: body, target: body, swap: "morph:innerHTML" }).catch(() => {});
    if (wasAtEnd && dialog.id === "account") dialog.scrollTop = dialog.scrollHeight;
  }
}

export function showSide(isOpen) {
  document.body.classList.toggle("side-open", isOpen);
  toggle().setAttribute("aria-expanded", isOpen);
  settle();
  // Opening always fetches, so that a load that failed isn't the last.
  sheetEntries = undefined;
  refreshSheet();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#toggle-side")) showSide(!document.body.classList.contains("side-open"));
  if (target.closest("[data-open]")) setTimeout(refreshPanels);
  target.closest("[data-select]")?.select();
});

// The level of help also decides what the buttons say about each card.
document.body.addEventListener("sheet:changed", () => {
  htmx.ajax("GET", document.getElementById("link").dataset.url, { source: side, target: "#table", swap: "morph" }).catch(() => {});
});

afterUpdate(() => {
  refreshSheet();
  refreshPanels();
});
addEventListener("resize", refreshSheet);
addEventListener("load", refreshSheet);
holdWhile(() => document.body.classList.contains("side-open") || document.querySelector("dialog[open]:not(#players)"));

// A teammate's pencil marks don't change the table's version.
setInterval(() => {
  if (table().dataset.team && isSheetShown() && !document.hidden) document.body.dispatchEvent(new Event("sheet:stale"));
}, TEAM_SHEET_MS);
