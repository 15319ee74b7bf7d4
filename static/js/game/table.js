// Starts a table's page.
import "./link.js";
import "./cover.js";
import "./ending.js";
import "./going.js";
import "./motion.js";
import "./onward.js";
import "./question.js";
import "./signal.js";
import "./trays.js";
import "./unveiling.js";
import { all, byId, onTap } from "../page.js";
import { isSheetShown, side } from "./side.js";
import { afterUpdate, settle, table } from "./updates.js";

settle();

// The panels are fetched only while they are open, and again when they have fallen behind.
const TEAM_SHEET_MS = 3000;

async function refreshPanels() {
  for (const body of all("dialog[open] [data-fetch]")) {
    const dialog = body.closest("dialog");
    const wasAtEnd = dialog.scrollTop + dialog.clientHeight >= dialog.scrollHeight - 8;
    await htmx.ajax("GET", body.dataset.fetch, { source: body, target: body, swap: "morph:innerHTML" }).catch(() => {});
    if (wasAtEnd && dialog.id === "account") dialog.scrollTop = dialog.scrollHeight;
  }
}

onTap("[data-open]", () => setTimeout(refreshPanels));

// The level of help also decides what the buttons say about each card.
document.body.addEventListener("sheet:changed", () => {
  htmx.ajax("GET", byId("link").dataset.url, { source: side, target: "#table", swap: "morph" }).catch(() => {});
});

afterUpdate(refreshPanels);

// A teammate's pencil marks don't change the table's version.
setInterval(() => {
  if (table().dataset.team && isSheetShown() && !document.hidden) document.body.dispatchEvent(new Event("sheet:stale"));
}, TEAM_SHEET_MS);
